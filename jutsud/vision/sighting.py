"""One box of a frame, with all that was read in it."""

from dataclasses import dataclass, field
from functools import cached_property

from jutsud.signs import CLASSES, SEALS, TWINS
from jutsud.vision import tuning
from jutsud.vision.adapter import Adapter
from jutsud.vision.detector import Detection
from jutsud.vision.embedding import embed
from jutsud.vision.imaging import HandCrop
from jutsud.vision.observation import Hand
from jutsud.vision.reader import CropReading


@dataclass(frozen=True)
class Sighting:
    found: Detection
    crop: HandCrop | None = None  # None: not read
    reading: CropReading | None = None
    scores: dict[str, float] = field(default_factory=dict)
    sign: str | None = None  # the likeliest; the twins both go by the first one's name
    confidence: float = 0.0  # in that sign

    @property
    def is_possible(self) -> bool:
        return self.confidence > tuning.POSSIBLE_SIGN

    @cached_property
    def hands(self) -> tuple[Hand, ...]:
        """None for hands that make no sign: their joints are seldom guessed well."""
        if not (self.crop and self.reading and (self.reading.pose or self.is_possible)):
            return ()
        place = self.crop.to_frame
        return tuple(Hand(place(points), embed(points)) for points in self.reading.hands)


def scored(
    found: Detection, crop: HandCrop, reading: CropReading, adapter: Adapter | None
) -> Sighting:
    if adapter:
        names, values = CLASSES + adapter.signs, adapter.adjust(reading)
    else:
        names, values = CLASSES, reading.scores
    belief = min(found.score / tuning.SURE_HANDS_SCORE, 1)
    scores = dict(zip(names, (belief * values).tolist(), strict=True))
    del scores[CLASSES[-1]]
    if found.lone:
        scores |= {seal: tuning.ONE_HANDED_SEAL * scores[seal] for seal in SEALS}
    pooled = scores | {TWINS[0]: sum(scores[twin] for twin in TWINS)}
    sign = max(pooled, key=pooled.__getitem__)
    sign = TWINS[0] if sign in TWINS else sign
    return Sighting(found, crop, reading, scores, sign, pooled[sign])


def surer(first: Sighting, second: Sighting) -> Sighting:
    """The first, unless the second shows more of a sign."""
    return second if second.confidence > max(first.confidence, tuning.POSSIBLE_SIGN) else first


def may_be_far(sighting: Sighting | None) -> bool:
    """Whether a closer look might find a sign that this one has missed."""
    if sighting is None:
        return True
    is_near = sighting.found.score > tuning.SURE_HANDS_SCORE and sighting.found.is_near
    return sighting.confidence < tuning.LIKELY_SIGN and not is_near
