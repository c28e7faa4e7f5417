"""Frame to observation, doing no more work than the frame needs."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from jutsud import paths
from jutsud.capture.frame import Frame, Image
from jutsud.signs import CLASSES, HELD_SIGNS, NO_SIGN
from jutsud.vision.adapter import Adapter
from jutsud.vision.change import Thumbnail
from jutsud.vision.detector import Detection, Detector, shrink
from jutsud.vision.embedding import embed
from jutsud.vision.imaging import HandCrop, cut
from jutsud.vision.observation import Floats, Hand, Observation
from jutsud.vision.player import FAINT, Player, overlap
from jutsud.vision.reader import CropReading, Reader

_SURE = 0.8
_REUSE_S = 1.0
_HARDLY_MOVED = 0.6  # overlap of two frames' boxes
_WORTH_A_SECOND_READ = 0.05  # the detector's guess that the other hand makes a sign


@dataclass(frozen=True, slots=True)
class _Sighting:
    crop: HandCrop
    reading: CropReading
    scores: dict[str, float]

    @property
    def confidence(self) -> float:
        return max(self.scores.values())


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

    def observe(self, frame: Frame) -> Observation:
        """The next frame of a video."""
        small = shrink(frame.image)
        thumbnail = Thumbnail(small)
        if self._last and thumbnail.is_cut_from(self._last.thumbnail):
            self.reset()
        last = self._last
        before = last.sighting if last else None
        if last and 0 <= frame.t - last.observation.t < _REUSE_S:
            # While a sign is held, only its own corner of the picture matters.
            held = before.crop.box if before and before.confidence > _SURE else None
            if not thumbnail.moved_since(last.thumbnail, held):
                return replace(last.observation, t=frame.t)
        found = self._detector.find(small, FAINT)
        mine = self._player.choose(frame.t, found, before.crop.box if before else None)
        sighting = self._sight(frame.image, mine, before)
        if sighting and sighting.confidence > _SURE:
            self._player.signed(frame.t, sighting.crop.box)
        observation = _observation(frame, thumbnail, sighting)
        self._last = _Read(thumbnail, sighting, observation)
        return observation

    def observe_picture(self, image: Image) -> Observation:
        """A picture on its own."""
        small = shrink(image)
        return _observation(Frame(0, image), Thumbnail(small), self._sight_alone(image, small))

    def cut_hands(self, image: Image) -> HandCrop | None:
        """The crop that `observe_picture` would score."""
        sighting = self._sight_alone(image, shrink(image))
        return sighting.crop if sighting else None

    def read_crop(self, crop: Image) -> CropReading:
        """By the shipped models alone, whatever the adapter."""
        return self._reader.read(crop)

    def describe_crop(self, crop: Image) -> Floats:
        """Its features alone, which is several times quicker."""
        return self._reader.crop_network(crop)[1]

    def _sight_alone(self, image: Image, small: Image) -> _Sighting | None:
        return self._sight(image, Player().choose(0, self._detector.find(small, FAINT), None), None)

    def _sight(
        self, image: Image, mine: list[Detection], before: _Sighting | None
    ) -> _Sighting | None:
        best: _Sighting | None = None
        for one in mine:
            if best and (best.confidence > _SURE or one.signing < _WORTH_A_SECOND_READ):
                break
            crop = cut(image, one.box)
            still = before and overlap(one.box, before.crop.box) > _HARDLY_MOVED
            reading = self._reader.read(crop.image, before.reading if before and still else None)
            sighting = _Sighting(crop, reading, self._scores(reading))
            if best is None or sighting.confidence > max(best.confidence, 1 - _SURE):
                best = sighting
        return best

    def _scores(self, reading: CropReading) -> dict[str, float]:
        if self.adapter:
            names, values = CLASSES + self.adapter.signs, self.adapter.adjust(reading)
        else:
            names, values = CLASSES, reading.scores
        scores = dict(zip(names, values.tolist(), strict=True))
        del scores[NO_SIGN]
        return scores


def _observation(frame: Frame, thumbnail: Thumbnail, sighting: _Sighting | None) -> Observation:
    height, width = frame.image.shape[:2]
    empty = Observation(frame.t, brightness=thumbnail.brightness, aspect=width / height)
    if sighting is None:
        return empty
    crop = sighting.crop
    hands = tuple(Hand(crop.to_frame(points), embed(points)) for points in sighting.reading.hands)
    return replace(empty, box=crop.box, hands=hands, scores=sighting.scores)
