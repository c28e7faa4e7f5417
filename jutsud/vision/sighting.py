"""One box of a frame with all that was read in it, and the observation that it becomes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from jutsud.capture.frame import Frame
from jutsud.signs import TWINS
from jutsud.vision.change import Thumbnail
from jutsud.vision.detector import Detection
from jutsud.vision.embedding import embed
from jutsud.vision.imaging import HandCrop
from jutsud.vision.observation import Hand, Observation
from jutsud.vision.player import overlap
from jutsud.vision.reader import CropReading

NOTHING, UNSURE, SURE = 0.08, 0.5, 0.8  # confidence in a sign
SURELY_HANDS = 0.35  # below this detector score, the signs' scores shrink with it


@dataclass(frozen=True, slots=True)
class Sighting:
    found: Detection
    crop: HandCrop | None = None  # None: not worth reading
    reading: CropReading | None = None
    scores: dict[str, float] | None = None

    @property
    def confidence(self) -> float:
        """In a sign, even if only the table can tell which of the twins it is."""
        scores = self.scores or {}
        return max([*scores.values(), sum(scores.get(twin, 0.0) for twin in TWINS)])

    def is_raised(self, before: "Sighting | None") -> bool:
        """Whether the hands are up to something: a sign, or a move."""
        moved = before is None or overlap(before.found.box, self.found.box) < 0.5
        return self.confidence > NOTHING or (moved and self.found.score > UNSURE)

    @property
    def merit(self) -> float:
        """A sign counts most; failing that, the surer hands."""
        return max(self.confidence, (1 - SURE) * self.found.score)

    @property
    def awaits_landmarks(self) -> bool:
        return self.reading is not None and self.reading.awaits_pose


def best_of(sightings: Iterator[Sighting]) -> Sighting | None:
    """The first, unless a later one shows a surer sign. None is asked for after a sure one."""
    best = next(sightings, None)
    while best and best.confidence <= SURE and (other := next(sightings, None)):
        if other.confidence > max(best.confidence, 1 - SURE):
            best = other
    return best


def may_be_far(sighting: Sighting | None) -> bool:
    if sighting is None:
        return True
    found = sighting.found
    is_near = found.score > SURELY_HANDS and found.is_near
    return sighting.confidence < UNSURE and not is_near


def observation_of(frame: Frame, thumbnail: Thumbnail, sighting: Sighting | None) -> Observation:
    height, width = frame.image.shape[:2]
    seen = Observation(frame.t, brightness=thumbnail.brightness, aspect=width / height)
    if sighting is None:
        return seen
    seen = replace(seen, box=sighting.found.box, scores=sighting.scores or {})
    if not (sighting.crop and sighting.reading):
        return seen
    place, hands = sighting.crop.to_frame, sighting.reading.hands
    return replace(seen, hands=tuple(Hand(place(points), embed(points)) for points in hands))
