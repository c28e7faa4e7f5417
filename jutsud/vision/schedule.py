"""What work a frame may skip. Nothing here decides what is seen, only when to look."""

import math
from collections.abc import Callable, Sequence

from jutsud.vision import tuning
from jutsud.vision.boxes import size
from jutsud.vision.change import Thumbnail
from jutsud.vision.detector import CLOSER, GLANCES, TRAINED_PX, USUAL, Detection
from jutsud.vision.leader import holds_seal
from jutsud.vision.reader import CropReading
from jutsud.vision.sighting import may_be_far
from jutsud.vision.tracker import Track


class Schedule:
    """Skips nothing: every network runs on every frame."""

    def sleeps(self, t: float) -> bool:
        """Whether the frame is not looked at at all."""
        return False

    def zooms(self, t: float, thumbnail: Thumbnail, leader: Track | None) -> tuple[float, ...]:
        """The detector's looks, to be tried in turn until one will do."""
        return USUAL, CLOSER

    def reads(self, t: float, track: Track, found: Detection, leader: Track | None) -> bool:
        """Whether the crop network runs on one of a track's boxes."""
        return True

    def has_changed(self, t: float, thumbnail: Thumbnail, track: Track) -> bool:
        """If not, what was last read of the track still stands."""
        return True

    def finds_landmarks(self, reading: CropReading, before: CropReading | None) -> bool:
        return True

    def note(self, t: float, thumbnail: Thumbnail, zoom: float, tracks: Sequence[Track]) -> None:
        """Told of each frame in which the detector ran, and of the look that it ended on."""


class FrugalSchedule(Schedule):
    def __init__(self, has_taught_signs: Callable[[], bool]) -> None:
        self._has_taught_signs = has_taught_signs
        self._looked: tuple[float, Thumbnail, float] | None = None  # when, at what, how closely
        self._full_look_t = -math.inf
        self._raised_t = math.inf  # when a hand was last up to something

    def sleeps(self, t: float) -> bool:
        if self._looked is None:
            return False
        looked_t = self._looked[0]
        return t - looked_t < tuning.DOZE_PERIOD_S and self._is_idle(looked_t)

    def zooms(self, t: float, thumbnail: Thumbnail, leader: Track | None) -> tuple[float, ...]:
        if self._looked is None:
            return (USUAL,)
        looked_t, before, zoom = self._looked
        sighting = leader.sighting if leader and leader.in_view else None
        # While a seal is held, only its own corner of the picture matters.
        near = leader.box if leader and holds_seal(leader) else None
        if t - looked_t < tuning.REFRESH_S and not thumbnail.has_changed(before, near):
            # Someone who keeps still may be holding a sign too far off for the usual look.
            if zoom != CLOSER and may_be_far(sighting) and not self._is_idle(t):
                return (CLOSER,)
            if not (sighting and sighting.reading and _is_undecided(sighting.reading)):
                return ()
        if leader is None or sighting is None:
            return (USUAL,)
        if zoom == CLOSER and sighting.confidence > tuning.LIKELY_SIGN:
            return (CLOSER,)
        if t - self._full_look_t < tuning.FULL_LOOK_EVERY_S or holds_seal(leader):
            for glance in GLANCES:
                if glance * TRAINED_PX * size(leader.box) >= tuning.GLANCE_HAND_PX:
                    return glance, USUAL
        return (USUAL,)

    def reads(self, t: float, track: Track, found: Detection, leader: Track | None) -> bool:
        is_first = found is track.candidates[0]
        if leader and leader is not track and holds_seal(leader):
            return False
        if is_first and track.sighting.confidence > tuning.POSSIBLE_SIGN:
            return True
        is_main = is_first and (leader is None or leader is track or not leader.is_hands)
        if found.sign_prior < (tuning.WORTH_READING if is_main else tuning.WORTH_READING_OTHER):
            is_held = track.settled_t < t and found.score > tuning.PLAIN_HANDS_SCORE
            # The detector takes a taught sign for no sign.
            if not (is_first and is_held and self._has_taught_signs()):
                return False
        # The longer a hand has lain idle, the less likely it is to make a sign where it lies.
        if track.last_read is None or not is_first:
            return True
        read_t, was = track.last_read.t, track.last_read.sighting.found
        looks_likelier = found.signing > was.signing + tuning.POSSIBLE_SIGN
        wait_s = min(tuning.READ_BACK_OFF * (read_t - track.settled_t), 2 * tuning.REFRESH_S)
        return looks_likelier or t - read_t >= wait_s

    def has_changed(self, t: float, thumbnail: Thumbnail, track: Track) -> bool:
        read = track.last_read
        if read is None or t - read.t >= 2 * tuning.REFRESH_S:
            return True
        reading = read.sighting.reading
        is_undecided = reading is not None and _is_undecided(reading)
        return is_undecided or thumbnail.has_changed(read.thumbnail, read.sighting.found.box)

    def finds_landmarks(self, reading: CropReading, before: CropReading | None) -> bool:
        """They cost more than all the rest, so only for a sign in doubt in its second frame."""
        return before is not None and _is_undecided(reading) and _is_undecided(before)

    def note(self, t: float, thumbnail: Thumbnail, zoom: float, tracks: Sequence[Track]) -> None:
        self._looked = t, thumbnail, zoom
        if zoom >= USUAL:
            self._full_look_t = t
        if t < self._raised_t or any(_is_raised(t, track) for track in tracks):
            self._raised_t = t

    def _is_idle(self, t: float) -> bool:
        return t - self._raised_t > tuning.DOZE_AFTER_S


def _is_undecided(reading: CropReading) -> bool:
    least, most = tuning.LANDMARKS_BETWEEN
    return reading.pose is None and least <= reading.scores[:-1].max() < most


def _is_raised(t: float, track: Track) -> bool:
    """Whether the hand is up to something: a sign, or a quick move."""
    if track.confidence > tuning.POSSIBLE_SIGN:
        return True
    has_come = track.first_t == t and track.sighting.found.score > tuning.PLAIN_HANDS_SCORE
    return track.is_hands and (has_come or track.speed > tuning.SWIPING_SIZES_PER_S)
