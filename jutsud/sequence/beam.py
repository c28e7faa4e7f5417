"""The beam search: every way in which the recent frames may be the start of a jutsu."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from jutsud.sequence.evidence import FRAME_S, Evidence, Scale
from jutsud.sequence.holds import PASSING_S, SignHold
from jutsud.sequence.model import LOOK_ALIKES, TIE_COST, CostModel
from jutsud.sequence.swipes import DECIDED_WITHIN_S, Swipe
from jutsud.sequence.trie import TrieNode
from jutsud.signs import SEALS, SWIPES

_WIDTH = 16  # paths kept, of the sound and of the faulty each
SIGN_REWARD = 3.5  # for ranking: a sign that costs less is likelier made than not
_NOTICED_S = 0.3  # a stray sign shown for so long is named in a miss
_SURE_ONSET = 0.5
_PATIENCE = 3  # how many max_gaps a faulty path waits


@dataclass(frozen=True, slots=True)
class Fault:
    """Why a path can no longer fire. It goes on only to explain a miss."""

    reason: Literal["wrong_sign", "too_slow", "profile"]
    read: str | None = None
    wanted: str | None = None  # None until the signs that follow show which jutsu was meant


@dataclass(eq=False, slots=True)
class Path:
    """Its last sign is forming until that has a cost, then held, then let go."""

    node: TrieNode
    hold: SignHold
    parent: "Path | None" = None
    earlier_cost: float = 0.0  # all but that of its last sign
    fault: Fault | None = None
    turns_from: Evidence | None = None  # the last sign at its best, if no release came between
    stray: str | None = None  # the first other sign noticed since its last
    overtaken: bool = False  # a longer jutsu has gone on, so the one that ends here is off

    @property
    def formed(self) -> bool:
        return self.hold.cost < math.inf

    @property
    def depth(self) -> int:
        return self.node.depth - (not self.formed)

    @property
    def cost(self) -> float:
        return self.earlier_cost + (self.hold.cost if self.formed and self.node.depth else 0)

    @property
    def score(self) -> float:
        return SIGN_REWARD * self.depth - self.cost

    @property
    def credible(self) -> bool:
        """Whether it rests on more than a faint sign or two."""
        return self.depth > 0 and self.cost <= max(self.node.worth, TIE_COST * self.depth)

    @property
    def complete(self) -> bool:
        ends = self.node.jutsu is not None and self.formed and not self.overtaken
        return ends and self.cost <= self.node.allowance

    @property
    def last_seen_t(self) -> float:
        """When its last formed sign was last seen."""
        return (self if self.formed or not self.parent else self.parent).hold.seen.t

    def holds(self) -> Iterator[SignHold]:
        """From the last sign back."""
        path: Path | None = self
        while path and path.node.depth:
            yield path.hold
            path = path.parent

    def time_left_s(self, next_began_t: float) -> float:
        """For its next sign to begin. Rounded, so that a pause of just max_gap is not over it."""
        allowed_s = self.node.max_gap_s * (_PATIENCE if self.is_open else 1)
        return round(allowed_s - max(next_began_t - self.hold.seen.t - FRAME_S, 0), 6)

    def can_go_on(self, t: float) -> bool:
        next_began_t = t + FRAME_S - (DECIDED_WITHIN_S if self.node.awaits_swipe else 0)
        return not self.formed or (bool(self.node.after) and self.time_left_s(next_began_t) >= 0)

    @property
    def is_open(self) -> bool:
        """Whether it failed at its first sign, and waits to learn which jutsu was meant."""
        return bool(self.fault and self.fault.reason != "profile" and not self.fault.wanted)


class Beam:
    def __init__(
        self, model: CostModel, scale: Scale, roots: Iterable[tuple[TrieNode, Fault | None]]
    ):
        self.paths: list[Path] = []
        self._model, self._scale, self._roots = model, scale, list(roots)

    def step(self, frame: Evidence, spent: SignHold, sure_since_t: float) -> list[Path]:
        """Returns the paths that end. No cast may begin with more of the `spent` hold."""
        paths, ended = [], []
        for path in self.paths + self._entries(frame, spent):
            if self._carry(path, frame, sure_since_t):
                paths.append(path)
            elif path.formed:
                ended.append(path)
        self.paths = paths if len(paths) <= _WIDTH else _pruned(paths)
        return ended

    def swipe(self, swipe: Swipe, hold: SignHold) -> None:
        """A sign that is over as it is recognised."""
        for parent in self._parents(swipe.began_t, hold):
            for node, fault in _next_nodes(parent, swipe.sign, is_clear=False):
                self.paths.append(Path(node, hold, parent, parent.cost, fault))

    def suspect_first_sign(self, read: SignHold) -> None:
        """That sign may have been made in place of a jutsu's first."""
        wrong = Fault("wrong_sign", read.sign)
        # At a cost, so that a path which does have the first sign is preferred.
        self.paths += [Path(root, read, None, 1, wrong) for root, fault in self._roots if not fault]

    def _parents(self, t: float, spent: SignHold) -> list[Path]:
        """The paths whose next sign may begin at that time, and the empty ones."""
        waiting = [p for p in self.paths if p.node.after and p.formed and p.time_left_s(t) >= 0]
        return waiting + [Path(root, spent, fault=fault) for root, fault in self._roots]

    def _entries(self, frame: Evidence, spent: SignHold) -> list[Path]:
        """The paths on which this frame is the first of a sign."""
        if not frame.costs:
            return []
        # Of two ways into one showing of a sign, the cheaper serves for both.
        cheapest: dict[tuple[TrieNode, bool], float] = {}
        for path in self.paths:
            if frame.follows(path.hold.seen):
                key = path.node, path.fault is None
                cheapest[key] = min(path.earlier_cost, cheapest.get(key, math.inf))
        entries = []
        for parent in self._parents(frame.t, spent):
            before, cost = parent.hold, parent.cost
            for sign, sign_cost in frame.costs.items():
                for node, fault in _next_nodes(parent, sign, sign_cost <= TIE_COST):
                    key = node, fault is None
                    if cost < cheapest.get(key, math.inf) and cost <= node.most_allowance:
                        path = Path(
                            node, SignHold(sign, frame, node.min_hold_s), parent, cost, fault
                        )
                        if self._begins(path, before, frame):
                            cheapest[key] = cost
                            entries.append(path)
        return entries

    def _begins(self, path: Path, before: SignHold, frame: Evidence) -> bool:
        """A sign begins after a release, or with a turn away from the sign before.

        Else one long tiger would pass for ram and then tiger.
        """
        if before.was_let_go(frame):
            return True
        if path.node.sign == before.sign:
            return False
        if frame.onset < _SURE_ONSET and before.sign not in SWIPES:
            path.turns_from = before.best
        return self._has_turned(path, frame)

    def _has_turned(self, path: Path, frame: Evidence) -> bool:
        if not (path.turns_from and path.parent) or path.parent.hold.was_let_go(frame):
            return True
        turn = frame.turn_from(path.turns_from, path.parent.hold.sign, path.node.sign)
        return turn >= self._model.least_turn

    def _carry(self, path: Path, frame: Evidence, sure_since_t: float) -> bool:
        """Takes the path through the frame. False if it ends there."""
        hold, node = path.hold, path.node
        if not path.formed:
            is_held = self._has_turned(path, frame) and hold.see(frame, self._scale)
            return is_held or not frame.has_lost(hold.seen)
        is_held = hold.see(frame, self._scale)
        if frame.sure and frame.sure not in (hold.sign, hold.best.sure if is_held else None):
            if frame.covers(sure_since_t, _NOTICED_S):
                path.stray = path.stray or frame.sure
        elif is_held:
            path.stray = None
        if is_held:
            return True
        is_paid_for = path.fault is not None and frame.sure == path.fault.read
        if frame.sure and not is_paid_for and (frame.sure in SEALS or not node.awaits_swipe):
            passing_s = max(PASSING_S, node.min_hold_s)
            stray_s = frame.interval_s * PASSING_S / passing_s
            if sure_since_t < frame.t:  # a flicker of one frame is free
                path.earlier_cost += self._model.stray_cost_per_s * stray_s
            since_t = max(sure_since_t, hold.seen.t + frame.interval_s)
            if frame.covers(since_t, passing_s) or path.cost > node.most_allowance:
                return False
        return path.can_go_on(frame.t) or path.complete or not frame.has_lost(hold.seen)


def _next_nodes(parent: Path, sign: str, is_clear: bool) -> list[tuple[TrieNode, Fault | None]]:
    """Where that sign leads.

    To explain a fault among a jutsu's first two signs, a clear one may also lead past a sign.
    """
    node, fault = parent.node, parent.fault
    if node.depth > 1 or not (parent.is_open or (node.depth and sign not in node.after)):
        return [(child, fault) for child in node.after.get(sign, ())]
    found: list[tuple[TrieNode, Fault | None]] = []
    if fault and node.depth:
        found += [(child, replace(fault, wanted=sign)) for child in node.after.get(sign, ())]
    if is_clear and (fault is None or (parent.is_open and fault.reason == "wrong_sign")):
        read = fault.read if fault else parent.stray or sign
        if read == LOOK_ALIKES.get(node.sign, (None,))[0]:
            return found  # one sign's reading may flicker between the two
        found += [
            (next_but_one, Fault("wrong_sign", read, wanted))
            for wanted, children in node.after.items()
            if wanted != read
            for child in children
            for next_but_one in child.after.get(sign, ())
        ]
    return found


def _pruned(paths: list[Path]) -> list[Path]:
    """Keeps the best of the sound paths and of the faulty, ties too, and every new start."""
    kept = [path for path in paths if path.depth < 2]
    for is_sound in (True, False):
        rivals = [(p.score, p) for p in paths if p.depth >= 2 and (p.fault is None) == is_sound]
        least = min(sorted((score for score, _ in rivals), reverse=True)[:_WIDTH], default=0)
        kept += [path for score, path in rivals if score >= least]
    return kept
