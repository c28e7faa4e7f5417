"""What work a frame may skip. Nothing here decides what is seen, only when to look."""

import math
from collections.abc import Callable

from jutsud.vision import tuning
from jutsud.vision.boxes import shift, size
from jutsud.vision.change import Thumbnail
from jutsud.vision.detector import Detection
from jutsud.vision.leader import holds_seal
from jutsud.vision.looks import CLOSER, COARSE, FINE, Look, SearchWindow
from jutsud.vision.reader import CropReading
from jutsud.vision.sighting import may_be_far
from jutsud.vision.tracker import Track, Tracker


class Schedule:
    """Skips nothing: every network runs on every frame."""

    def __init__(self, tracker: Tracker, has_taught_signs: Callable[[], bool]) -> None:
        self._tracker, self._has_taught_signs = tracker, has_taught_signs

    def sleeps(self, t: float, thumbnail: Thumbnail) -> bool:
        """Whether what was seen in the frame before stands for this one too."""
        return False

    def looks(self, t: float, thumbnail: Thumbnail, leader: Track | None) -> list[Look]:
        """The detector's looks, to be tried in turn until one will do."""
        return [1, CLOSER]

    def reads(self, t: float, track: Track, found: Detection) -> bool:
        """Whether the crop network runs on one of a track's boxes."""
        return True

    def has_changed(self, t: float, thumbnail: Thumbnail, track: Track) -> bool:
        """If not, what was last read of the track still stands."""
        return True

    def finds_landmarks(self, reading: CropReading, before: CropReading | None) -> bool:
        return True

    def note(self, t: float, thumbnail: Thumbnail, look: Look) -> None:
        """Told of each frame in which the detector ran, and of the look that it ended on."""


class FrugalSchedule(Schedule):
    def __init__(self, tracker: Tracker, has_taught_signs: Callable[[], bool]) -> None:
        super().__init__(tracker, has_taught_signs)
        self._signed_t = self._closer_t = -math.inf
        self._looked: tuple[float, Thumbnail] | None = None  # when, and at what
        self._whole_t, self._zoom = -math.inf, 1.0  # of the last look at the whole frame
        self._waking_share = tuning.WAKING_SHARE
        self._raised_t = math.inf  # when a hand was last up to something

    def sleeps(self, t: float, thumbnail: Thumbnail) -> bool:
        if self._looked is None:
            return False
        looked_t, before = self._looked
        is_dozing = t - looked_t < tuning.DOZE_PERIOD_S and self._is_idle(looked_t)
        return is_dozing and thumbnail.share_changed(before) < self._waking_share

    def looks(self, t: float, thumbnail: Thumbnail, leader: Track | None) -> list[Look]:
        if self._looked is None:
            return [1]
        looked_t, before = self._looked
        sighting = leader.sighting if leader and leader.in_view else None
        # While a seal is held, only its own corner of the picture matters.
        near = leader.box if leader and holds_seal(leader) else None
        if t - looked_t < tuning.REFRESH_S and not thumbnail.has_changed(before, near):
            # Someone who keeps still may be holding a sign too far off for the usual look.
            if self._zoom != CLOSER and may_be_far(sighting) and not self._is_idle(t):
                self._closer_t = t
                return [CLOSER]
            if not (sighting and _is_undecided(sighting.reading)):
                return []
        zoom = self._zoom if sighting and sighting.confidence > tuning.LIKELY_SIGN else 1
        window = self._window(t, thumbnail, before, leader) if leader else None
        if window is None:
            return [zoom]
        is_held = all(_keeps_shape(t, thumbnail, one) for one in self._followed())
        return [] if is_held else [window, zoom]

    def _followed(self) -> list[Track]:
        return [one for one in self._tracker.tracks if _can_be_followed(one)]

    def _window(
        self, t: float, thumbnail: Thumbnail, before: Thumbnail, leader: Track
    ) -> SearchWindow | None:
        hands = self._followed()
        if leader not in hands or t - self._whole_t > tuning.REFRESH_S:
            return None
        if any(one.speed > tuning.BLURRED_SIZES_PER_S for one in hands):
            return None
        boxes = [one.candidates[0].box for one in hands]
        window = SearchWindow.around(boxes, thumbnail.aspect, COARSE if self._is_idle(t) else FINE)
        if window is None or len(hands) > 1 or holds_seal(leader):
            return window
        is_due = t - self._whole_t > tuning.OTHER_HAND_EVERY_S
        has_come = thumbnail.share_changed(before, window.area) > tuning.ARM_SHARE
        return None if is_due or has_come else window

    def reads(self, t: float, track: Track, found: Detection) -> bool:
        others = [one for one in self._tracker.tracks if one is not track and one.in_view]
        if any(holds_seal(one) and one.signed_t == t for one in others):
            return False
        is_first = found is track.candidates[0]
        if is_first and track.sighting.is_possible:
            return True
        if not self._is_promising(track, found, others):
            return False
        if track.last_read is None or self._closer_t == t:
            return True
        read_t, was = track.last_read.t, track.last_read.sighting.found
        if not is_first:
            return read_t == t and found.score > tuning.CREDIBLE_BOX * track.candidates[0].score
        if found.signing > was.signing + tuning.LOOKS_LIKELIER:
            return True
        wait_s = 0.0
        has_joined = size(found.box) > tuning.JOINED_SIZES * size(was.box)
        may_slide = self._is_idle(t) and not has_joined  # on the mouse, say
        if shift(found.box, was.box) < tuning.IN_PLACE_SIZES * (1 + may_slide):
            # The longer a hand has lain idle, the less likely it is to make a sign where it lies.
            wait_s = min(tuning.READ_BACK_OFF * (read_t - track.idle_t), tuning.REREAD_S)
        is_casting = t - self._signed_t < tuning.BETWEEN_SIGNS_S
        if not (is_casting or has_joined) and track.confidence < tuning.NO_SIGN_BELOW:
            wait_s = max(wait_s, tuning.DOZE_PERIOD_S)
        return t - read_t >= wait_s

    def _is_promising(self, track: Track, found: Detection, others: list[Track]) -> bool:
        """By the detector's word."""
        surer = sum(one.candidates[0].rank > found.rank for one in others)
        is_plain = found.score > tuning.PLAIN_HANDS_SCORE
        if (
            not is_plain
            and sum(one.candidates[0].score > tuning.PLAIN_HANDS_SCORE for one in others) > 1
        ):
            return False  # a third hand
        if track.speed > tuning.BLURRED_SIZES_PER_S and found.signing < tuning.LIKELY_SIGN:
            return False
        is_main = not surer and found is track.candidates[0]
        if found.sign_prior >= (tuning.WORTH_READING if is_main else tuning.WORTH_READING_OTHER):
            return True
        # The detector takes a taught sign for no sign.
        return is_plain and track.speed < tuning.SWIPING_SIZES_PER_S and self._has_taught_signs()

    def has_changed(self, t: float, thumbnail: Thumbnail, track: Track) -> bool:
        read = track.last_read
        if read is None or t - read.t >= tuning.REREAD_S:
            return True
        if shift(track.candidates[0].box, read.box) > tuning.SAME_CROP_SIZES:
            return True
        if _is_undecided(read.sighting.reading):
            return True
        has_moved = thumbnail.has_changed(read.thumbnail, read.sighting.found.box)
        return has_moved and not _keeps_shape(t, thumbnail, track)

    def finds_landmarks(self, reading: CropReading, before: CropReading | None) -> bool:
        """They cost more than all the rest, so only for a sign in doubt in its second frame."""
        return _is_undecided(reading) and _is_undecided(before)

    def note(self, t: float, thumbnail: Thumbnail, look: Look) -> None:
        if self._looked and self._is_idle(t):
            usual = thumbnail.share_changed(self._looked[1])
            self._waking_share = max(tuning.WAKING_SHARE, tuning.SUDDEN_CHANGE * usual)
        self._looked = t, thumbnail
        if not isinstance(look, SearchWindow):
            self._whole_t, self._zoom = t, look
        self._signed_t = max([self._signed_t, *(one.signed_t for one in self._tracker.tracks)])
        if t < self._raised_t or any(_is_raised(t, track) for track in self._tracker.tracks):
            self._raised_t = t

    def _is_idle(self, t: float) -> bool:
        return t - self._raised_t > tuning.DOZE_AFTER_S


def _can_be_followed(track: Track) -> bool:
    """In a window. A hand that the frame's lower edge cuts off comes and goes."""
    found = track.candidates[0]
    is_plain = found.score > tuning.PLAIN_HANDS_SCORE and found.box.cy + found.box.h / 3 < 1
    return track.is_hands and is_plain


def _keeps_shape(t: float, thumbnail: Thumbnail, track: Track) -> bool:
    """Whether a sign that was read beyond doubt is still there."""
    read = track.last_read
    if read is None or t - read.t > tuning.REFRESH_S or track.speed > tuning.SWIPING_SIZES_PER_S:
        return False
    was = read.sighting
    if was.confidence < tuning.SURE_SIGN or _is_undecided(was.reading):
        return False
    return thumbnail.reshaping(read.thumbnail, was.found.box) < tuning.RESHAPED


def _is_undecided(reading: CropReading | None) -> bool:
    """Whether landmarks have yet to give a second opinion that could matter."""
    least, most = tuning.LANDMARKS_BETWEEN
    return (
        reading is not None and reading.pose is None and least <= reading.scores[:-1].max() < most
    )


def _is_raised(t: float, track: Track) -> bool:
    """Whether the hand is up to something: a sign, or a quick move."""
    if track.confidence > tuning.POSSIBLE_SIGN:
        return True
    has_moved = track.proven_t == t or track.speed > tuning.SWIPING_SIZES_PER_S
    return track.is_hands and has_moved and track.box.cy < tuning.HANDS_DOWN_BELOW
