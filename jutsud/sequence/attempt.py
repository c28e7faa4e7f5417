"""One reading of the signs so far as the start of a jutsu, and what the next hold makes of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from jutsud.sequence.holds import FRAME_S, Hold
from jutsud.sequence.trie import Node
from jutsud.signs import SEALS, SWIPES
from jutsud.table.model import Jutsu

_MOST_PASSING_POSES = 2  # in a row; each right sign earns one back
_MOST_DOUBT = 0.35  # two close ties, or one loose one
_SIGNS_PER_ALLOWANCE = 8  # a long cast gets that much doubt again for each so many signs
_STUTTER_S = 0.35


@dataclass(frozen=True, slots=True)
class Attempt:
    node: Node
    began_t: float
    ended_t: float  # the last frame of its last sign
    widest_gap_s: float = 0.0
    doubt: float = 0.0
    sure: int = 0  # how many of its signs were read with confidence
    faint: bool = False  # whether any was a faint seal
    poses_left: int = _MOST_PASSING_POSES
    needs_swipe: bool = False
    waiting: Jutsu | None = None  # a shorter one, to fire if this is given up right here

    @property
    def completed(self) -> Jutsu | None:
        fits = self.sure >= (2 if self.faint else 1) and self.widest_gap_s <= self.node.own_gap_s
        return self.node.jutsu if fits else None

    def pause_s(self, next_began_t: float) -> float:
        # Rounded, so that a pause of exactly max_gap is not over it by a float's error.
        return max(0.0, round(next_began_t - self.ended_t - FRAME_S, 6))

    def can_go_on(self, next_began_t: float) -> bool:
        return max(self.widest_gap_s, self.pause_s(next_began_t)) <= self.node.onward_gap_s

    def advanced(self, hold: Hold) -> Iterator["Attempt"]:
        """With the hold as its next sign."""
        allowed = _MOST_DOUBT * (1 + self.node.depth // _SIGNS_PER_ALLOWANCE)
        for sign, doubt in hold.doubts.items():
            node = self.node.after.get(sign)
            if node and self.doubt + doubt <= allowed and (sign in SWIPES or not self.needs_swipe):
                yield Attempt(
                    node,
                    self.began_t,
                    hold.seen_t,
                    max(self.widest_gap_s, self.pause_s(hold.began_t)),
                    self.doubt + doubt,
                    self.sure + (hold.sign is not None),
                    self.faint or hold.is_faint,
                    min(self.poses_left + 1, _MOST_PASSING_POSES),
                )

    def excused(self, hold: Hold) -> "Attempt | None":
        """With the hold as no sign of the cast, if it can be taken for harmless."""
        one_handed = hold.doubts.keys().isdisjoint((*SEALS, *SWIPES))
        lingers = self.node.sign in hold.doubts or (self.node.sign in SWIPES and one_handed)
        if lingers and self.poses_left and self.pause_s(hold.began_t) <= _STUTTER_S:
            # Vision lost the last sign for a moment, or the hand that swiped is still up.
            return replace(self, ended_t=hold.seen_t, poses_left=self.poses_left - 1)
        if hold.passing and self.poses_left:
            return replace(self, poses_left=self.poses_left - 1)
        if one_handed and any(swipe in self.node.after for swipe in SWIPES):
            # A hand about to swipe has some shape.
            return replace(self, needs_swipe=True, waiting=None)
        return None
