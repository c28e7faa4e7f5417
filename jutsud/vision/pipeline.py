"""Frame to observation, doing no more work than the frame needs."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from jutsud import paths
from jutsud.capture.frame import FPS, Frame, Image
from jutsud.signs import CLASSES, HELD_SIGNS
from jutsud.vision.adapter import Adapter
from jutsud.vision.change import Thumbnail
from jutsud.vision.detector import Detection, Detector, shrink
from jutsud.vision.embedding import embed
from jutsud.vision.imaging import HandCrop, cut
from jutsud.vision.observation import Floats, Hand, Observation
from jutsud.vision.player import FAINT, Player, overlap
from jutsud.vision.reader import CropReading, Reader

_SURE = 0.8
_SURELY_HANDS = 0.35  # below this detector score, the signs' scores shrink with it
_REUSE_S = 1.0
_HARDLY_MOVED = 0.6  # overlap of two frames' boxes
# The detector's guess that hands make a sign, below which a video's crop is not read.
_WORTH_A_READ, _WORTH_A_SECOND_READ = 0.05, 0.12
_DOZE_AFTER_S = 3.0  # with no hand up for so long, every other frame is skipped
_DOZE_S = 1.5 / FPS


@dataclass(frozen=True, slots=True)
class _Sighting:
    found: Detection
    crop: HandCrop | None = None  # None: not worth reading
    reading: CropReading | None = None
    scores: dict[str, float] | None = None

    @property
    def confidence(self) -> float:
        return max(self.scores.values()) if self.scores else 0.0

    @property
    def awaits_landmarks(self) -> bool:
        return self.reading is not None and self.reading.awaits_pose


@dataclass(frozen=True, slots=True)
class _Read:
    """The last frame that went through the networks."""

    thumbnail: Thumbnail
    sighting: _Sighting | None
    observation: Observation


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
        if self._last and _is_unchanged(self._last, frame.t, thumbnail):
            return replace(self._last.observation, t=frame.t)
        before = self._last.sighting if self._last else None
        found = self._detector.find(small, FAINT)
        mine = self._player.choose(frame.t, found, before.found.box if before else None)
        sighting = self._sight(frame.image, mine, before, in_video=True)
        if self._raised_t is None or (sighting and sighting.reading):
            self._raised_t = frame.t
        if sighting and sighting.confidence > _SURE:
            self._player.signed(frame.t, sighting.found.box)
        observation = _observation(frame, thumbnail, sighting)
        self._last = _Read(thumbnail, sighting, observation)
        return observation

    def observe_picture(self, image: Image) -> Observation:
        """A picture on its own."""
        small = shrink(image)
        return _observation(Frame(0, image), Thumbnail(small), self._sight_alone(image, small))

    def cut_hands(self, image: Image) -> HandCrop | None:
        """The crop that `observe_picture` would score, if it is surely of hands."""
        sighting = self._sight_alone(image, shrink(image))
        return sighting.crop if sighting and sighting.found.score > _SURELY_HANDS else None

    def read_crop(self, crop: Image) -> CropReading:
        """By the shipped models alone, whatever the adapter."""
        return self._reader.read(crop)

    def describe_crop(self, crop: Image) -> Floats:
        """Its features alone, which is several times quicker."""
        return self._reader.crop_network(crop)[1]

    def _dozes(self, last: _Read, t: float) -> bool:
        read_t = last.observation.t
        return 0 <= t - read_t < _DOZE_S and read_t - (self._raised_t or 0) > _DOZE_AFTER_S

    def _sight_alone(self, image: Image, small: Image) -> _Sighting | None:
        mine = Player().choose(0, self._detector.find(small, FAINT), None)
        return self._sight(image, mine, None, in_video=False)

    def _sight(
        self, image: Image, mine: list[Detection], before: _Sighting | None, in_video: bool
    ) -> _Sighting | None:
        taught = self.adapter.signs if self.adapter else ()
        best = _Sighting(mine[0]) if mine else None
        for one, worth in zip(mine, (_WORTH_A_READ, _WORTH_A_SECOND_READ), strict=False):
            # The detector takes a taught sign for no sign, so those alone are still looked for.
            signs = taught if in_video and one.signing * one.score < worth else self.signs
            if not signs or (best and best.confidence > _SURE):
                continue
            crop = cut(image, one.box)
            if in_video:
                still = before and overlap(one.box, before.found.box) > _HARDLY_MOVED
                reading = self._reader.follow(
                    crop.image, before.reading if before and still else None
                )
            else:
                reading = self._reader.read(crop.image)
            sighting = _Sighting(one, crop, reading, self._scores(reading, one, signs))
            if not (best and best.reading) or sighting.confidence > max(best.confidence, 1 - _SURE):
                best = sighting
        return best

    def _scores(
        self, reading: CropReading, found: Detection, signs: tuple[str, ...]
    ) -> dict[str, float]:
        if self.adapter:
            names, values = CLASSES + self.adapter.signs, self.adapter.adjust(reading)
        else:
            names, values = CLASSES, reading.scores
        belief = min(found.score / _SURELY_HANDS, 1)
        scores = dict(zip(names, (belief * values).tolist(), strict=True))
        return {sign: scores[sign] for sign in signs}


def _is_unchanged(last: _Read, t: float, thumbnail: Thumbnail) -> bool:
    if last.sighting and last.sighting.awaits_landmarks:
        return False
    # While a sign is held, only its own corner of the picture matters.
    held = last.observation.box if last.sighting and last.sighting.confidence > _SURE else None
    return 0 <= t - last.observation.t < _REUSE_S and not thumbnail.moved_since(
        last.thumbnail, held
    )


def _observation(frame: Frame, thumbnail: Thumbnail, sighting: _Sighting | None) -> Observation:
    height, width = frame.image.shape[:2]
    seen = Observation(frame.t, brightness=thumbnail.brightness, aspect=width / height)
    if sighting is None:
        return seen
    seen = replace(seen, box=sighting.found.box, scores=sighting.scores or {})
    if not (sighting.crop and sighting.reading):
        return seen
    place, hands = sighting.crop.to_frame, sighting.reading.hands
    return replace(seen, hands=tuple(Hand(place(points), embed(points)) for points in hands))
