"""Frame to observation, doing no more work than the frame needs."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from jutsud import paths
from jutsud.capture.frame import FPS, Frame, Image
from jutsud.signs import CLASSES, HELD_SIGNS, SEALS
from jutsud.vision.adapter import Adapter
from jutsud.vision.change import Dismissed, Thumbnail
from jutsud.vision.detector import Detection, Detector, shrink
from jutsud.vision.imaging import HandCrop, cut
from jutsud.vision.observation import Floats, Observation
from jutsud.vision.player import FAINT, Player, overlap
from jutsud.vision.reader import CropReading, Reader
from jutsud.vision.sighting import (
    NOTHING,
    SURE,
    SURELY_HANDS,
    UNSURE,
    Sighting,
    best_of,
    may_be_far,
    observation_of,
)

_REUSE_S = 1.0
_HARDLY_MOVED = 0.6  # overlap of two frames' boxes
# The detector's guess that hands make a sign, below which a video's first and second box go unread.
_WORTH_A_READ = 0.02, 0.15
_SEAL_OF_ONE_HAND = 0.5  # a seal takes both; not zero, as the other may be a neighbour's
_DOZE_AFTER_S = 3.0  # with no hand up for so long, every other frame is skipped
_DOZE_S = 1.5 / FPS


@dataclass(frozen=True, slots=True)
class _Read:
    """The last frame that went through the networks."""

    thumbnail: Thumbnail
    sighting: Sighting | None
    observation: Observation
    closer: bool


class Vision:
    def __init__(self, models: Path = paths.MODELS, adapter: Adapter | None = None) -> None:
        self._detector = Detector(models)
        self._reader = Reader(models)
        self.adapter = adapter
        self.reset()

    @property
    def signs(self) -> tuple[str, ...]:
        return HELD_SIGNS + (self.adapter.signs if self.adapter else ())

    @cached_property
    def model_id(self) -> str:
        """Changes when the meaning of `CropReading.features` does."""
        return hashlib.sha256(self._reader.crop_network.network.content).hexdigest()[:16]

    def reset(self) -> None:
        self._player = Player()
        self._dismissed = Dismissed()
        self._last: _Read | None = None
        self._raised_t: float | None = None  # when a hand was last up

    def observe(self, frame: Frame) -> Observation:
        """The next frame of a video."""
        if self._last and self._dozes(self._last, frame.t):
            return replace(self._last.observation, t=frame.t)
        small = shrink(frame.image)
        thumbnail = Thumbnail(small)
        if self._last and thumbnail.is_cut_from(self._last.thumbnail):
            self.reset()
        last = self._last
        before = last.sighting if last else None
        closer = bool(last and last.closer and before and before.confidence > UNSURE)
        if last and _is_unchanged(last, frame.t, thumbnail):
            # Someone who keeps still may be holding a sign too far off for the usual look.
            if last.closer or self._is_idle(frame.t) or not may_be_far(before):
                return replace(last.observation, t=frame.t)
            closer = True
        found = self._detector.find(shrink(frame.image, closer) if closer else small, FAINT)
        mine = self._player.choose(frame.t, found, before.found.box if before else None)
        self._dismissed.see(frame.t, thumbnail)
        sighting = best_of(
            self._follow(frame.image, one, worth, before)
            for one, worth in zip(mine, _WORTH_A_READ, strict=False)
        )
        believed = sighting if sighting and _is_hands(sighting, last, thumbnail) else None
        if self._raised_t is None or (believed and believed.is_raised(before)):
            self._raised_t = frame.t
        if sighting and sighting.confidence > SURE:
            self._player.signed(frame.t, sighting.found.box)
        observation = observation_of(frame, thumbnail, believed)
        self._last = _Read(thumbnail, sighting, observation, closer)
        return observation

    def observe_picture(self, image: Image) -> Observation:
        """A picture on its own."""
        small = shrink(image)
        return observation_of(Frame(0, image), Thumbnail(small), self._sight_alone(image, small))

    def cut_hands(self, image: Image) -> HandCrop | None:
        """The crop that `observe_picture` would score, if it is surely of hands."""
        sighting = self._sight_alone(image, shrink(image))
        return sighting.crop if sighting and sighting.found.score > SURELY_HANDS else None

    def read_crop(self, crop: Image) -> CropReading:
        """By the shipped models alone, whatever the adapter."""
        return self._reader.read(crop)

    def describe_crop(self, crop: Image) -> Floats:
        """Its features alone, which is several times quicker."""
        return self._reader.crop_network(crop)[1]

    def _dozes(self, last: _Read, t: float) -> bool:
        read_t = last.observation.t
        return 0 <= t - read_t < _DOZE_S and self._is_idle(read_t)

    def _is_idle(self, t: float) -> bool:
        return t - (self._raised_t or 0) > _DOZE_AFTER_S

    def _sight_alone(self, image: Image, small: Image) -> Sighting | None:
        def read(one: Detection) -> Sighting:
            crop = cut(image, one.box)
            return self._scored(one, crop, self._reader.read(crop.image), self.signs)

        def look(shrunk: Image) -> Sighting | None:
            return best_of(map(read, Player().choose(0, self._detector.find(shrunk, FAINT), None)))

        first = look(small)
        second = look(shrink(image, closer=True)) if may_be_far(first) else None
        return max(filter(None, (first, second)), key=lambda one: one.merit, default=None)

    def _follow(
        self, image: Image, one: Detection, worth: float, before: Sighting | None
    ) -> Sighting:
        """A box in a video, left unread where that would surely find nothing."""
        taught = self.adapter.signs if self.adapter else ()
        # The detector takes a taught sign for no sign, so those alone are still looked for.
        signs = taught if one.promise < worth else self.signs
        if not signs or one.box in self._dismissed:
            return Sighting(one)
        crop = cut(image, one.box)
        still = before and overlap(one.box, before.found.box) > _HARDLY_MOVED
        reading = self._reader.follow(crop.image, before.reading if before and still else None)
        sighting = self._scored(one, crop, reading, signs)
        if sighting.confidence < NOTHING:
            self._dismissed.add(one.box)
        return sighting

    def _scored(
        self, found: Detection, crop: HandCrop, reading: CropReading, signs: tuple[str, ...]
    ) -> Sighting:
        if self.adapter:
            names, values = CLASSES + self.adapter.signs, self.adapter.adjust(reading)
        else:
            names, values = CLASSES, reading.scores
        belief = min(found.score / SURELY_HANDS, 1)
        scores = dict(zip(names, (belief * values).tolist(), strict=True))
        if found.lone:
            scores |= {seal: _SEAL_OF_ONE_HAND * scores[seal] for seal in SEALS}
        return Sighting(found, crop, reading, {sign: scores[sign] for sign in signs})


def _is_hands(sighting: Sighting, last: _Read | None, thumbnail: Thumbnail) -> bool:
    """With no sign in it, a box that is faint, or that came with no movement, is furniture."""
    if sighting.confidence > NOTHING:
        return True
    box, was = sighting.found.box, last.observation.box if last else None
    came = last is None or thumbnail.moved_since(last.thumbnail, box) or (was and overlap(box, was))
    return sighting.found.score > SURELY_HANDS and bool(came)


def _is_unchanged(last: _Read, t: float, thumbnail: Thumbnail) -> bool:
    if last.sighting and last.sighting.awaits_landmarks:
        return False
    # While a sign is held, only its own corner of the picture matters.
    held = last.observation.box if last.sighting and last.sighting.confidence > SURE else None
    return 0 <= t - last.observation.t < _REUSE_S and not thumbnail.moved_since(
        last.thumbnail, held
    )
