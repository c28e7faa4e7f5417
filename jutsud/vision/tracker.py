"""Which hands there are: a track for each hand or joined pair, from frame to frame."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from jutsud.vision import tuning
from jutsud.vision.boxes import is_inside, shift
from jutsud.vision.change import Thumbnail
from jutsud.vision.detector import Detection
from jutsud.vision.observation import Box
from jutsud.vision.sighting import Sighting


@dataclass(frozen=True, slots=True)
class LastRead:
    t: float
    thumbnail: Thumbnail
    box: Box  # the detector's first choice then
    sighting: Sighting


@dataclass(eq=False, slots=True)
class Track:
    id: int
    # Where the detector last saw it, best first: a pair may come with a box for one of its hands.
    candidates: Sequence[Detection]
    sighting: Sighting  # what stands for it now
    seen_t: float
    idle_t: float  # since when it has made no sign and no quick move
    in_view: bool = True  # at the detector's last look
    speed: float = 0.0  # in hand sizes a second
    # When it proved to be no furniture: by a sign, or by a plain box where the picture changed.
    proven_t: float | None = None
    last_read: LastRead | None = None
    sign: str | None = None  # the last that it made
    began_t: float = -math.inf  # when it changed to that sign
    signed_t: float = -math.inf  # when it last made it

    @property
    def box(self) -> Box:
        return self.sighting.found.box

    @property
    def confidence(self) -> float:
        return self.sighting.confidence if self.in_view else 0.0

    @property
    def is_hands(self) -> bool:
        is_sure = self.proven_t is not None and self.sighting.found.score > tuning.SURE_HANDS_SCORE
        return self.in_view and (is_sure or self.confidence > tuning.NO_SIGN_BELOW)

    def found_at(self, t: float, candidates: Sequence[Detection]) -> None:
        box = candidates[0].box
        self.speed = shift(box, self.candidates[0].box) / max(t - self.seen_t, 1e-3)
        if self.speed > tuning.SWIPING_SIZES_PER_S:
            self.idle_t = t
        self.candidates, self.seen_t, self.in_view = candidates, t, True

    def prove(self, t: float) -> None:
        if self.proven_t is None:
            self.proven_t = t

    def through_blur(self, sighting: Sighting) -> Sighting:
        """A hand in a quick move is taken to keep its sign, whatever the blur reads as."""
        was = self.sighting
        if self.speed < tuning.SWIPING_SIZES_PER_S or was.confidence < tuning.LIKELY_SIGN:
            return sighting
        return replace(sighting, scores=was.scores, sign=was.sign, confidence=was.confidence)

    def shows(self, t: float, sighting: Sighting) -> None:
        self.sighting = sighting
        if sighting.confidence > tuning.NO_SIGN_BELOW:
            self.idle_t = t
        if sighting.confidence > tuning.LIKELY_SIGN:
            self.prove(t)
            if sighting.sign != self.sign:
                self.sign, self.began_t = sighting.sign, t
            self.signed_t = t


def grouped(found: Sequence[Detection]) -> list[list[Detection]]:
    """Boxes of the same hands together, and the likeliest to hold a sign first."""
    groups: list[list[Detection]] = []
    for one in sorted(found, key=lambda one: -one.rank):
        for group in groups:
            if is_inside(one.box, group[0].box) or is_inside(group[0].box, one.box):
                group.append(one)
                break
        else:
            groups.append([one])
    return groups


class Tracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self._ids = count(1)

    def update(
        self, t: float, found: Sequence[Detection], searched: Box | None = None
    ) -> list[Track]:
        """Pairs tracks with boxes, the likeliest first, and gives the tracks that got one.

        Furniture and weak boxes stay in place. Tracks outside `searched` stay as they are.
        """
        groups = grouped(found)[: tuning.MAX_TRACKS]
        alive = [track for track in self.tracks if track.in_view or not _is_lost(track, t)]
        waiting = [track for track in alive if not searched or is_inside(track.box, searched)]
        elsewhere = [track for track in alive if track not in waiting]
        pairs = [(shift(track.box, g[0].box), track, g) for track in waiting for g in groups]
        self.tracks = []
        for away, track, group in sorted(pairs, key=_unlikeness):
            can_travel = track.proven_t is not None and group[0].score > tuning.START_TRACK_SCORE
            reach = tuning.SAME_HAND_SIZES if can_travel else 2 * tuning.IN_PLACE_SIZES
            if away < reach and track in waiting and group in groups:
                waiting.remove(track)
                groups.remove(group)
                track.found_at(t, group)
                self.tracks.append(track)
        for group in groups:
            if (first := group[0]).score >= tuning.START_TRACK_SCORE:
                track = Track(next(self._ids), group, Sighting(first), t, t)
                self.tracks.append(track)
        self.tracks.sort(key=lambda track: -track.candidates[0].rank)
        for track in waiting:
            track.in_view = False
        seen = self.tracks.copy()
        boxes = [track.candidates[0].box for track in seen]
        # A hand that has joined the other is now part of that one's track.
        self.tracks += [one for one in waiting if not any(is_inside(one.box, b) for b in boxes)]
        self.tracks += elsewhere
        return seen

    def keep(self, t: float) -> None:
        """For a frame that the detector skips: every hand is taken to be where it was."""
        for track in self.tracks:
            if track.in_view:
                track.speed = 0.0
                track.shows(t, track.sighting)


def _unlikeness(pair: tuple[float, Track, list[Detection]]) -> float:
    """By distance alone, a quick hand would swap tracks with some faint box along its way."""
    away_sizes, track, group = pair
    return away_sizes + tuning.SIZES_PER_SCORE * abs(track.candidates[0].score - group[0].score)


def _is_lost(track: Track, t: float) -> bool:
    return t - track.seen_t > tuning.LOST_AFTER_S
