"""Holds to casts, by the rules in docs/matching.md."""

from collections.abc import Iterable
from dataclasses import replace

from jutsud.sequence.attempt import Attempt
from jutsud.sequence.events import Candidate, Cast, Event, Progress, Release, Sign
from jutsud.sequence.holds import FAINT_DOUBT, FRAME_S, Hold
from jutsud.sequence.trie import build_trie
from jutsud.signs import SWIPES
from jutsud.table.model import Jutsu


def _rank(attempt: Attempt) -> tuple[int, float, int]:
    return attempt.node.depth, -attempt.doubt, attempt.poses_left


class Matcher:
    """Follows every reading of the recent signs at once.

    What a hold means can change while it lasts: a tie resolves, a passing pose is kept up.
    So each frame works the attempts out anew from those that stood when the hold began.
    """

    def __init__(self, jutsus: Iterable[Jutsu], max_gap_s: float) -> None:
        self._max_gap_s = max_gap_s
        self._root = build_trie(jutsus, max_gap_s)
        self._attempts: list[Attempt] = []
        self._before_hold: list[Attempt] = []
        self._hold: Hold | None = None
        self._hold_is_spent = False
        self._announced: str | None = None
        self._unreleased: Jutsu | None = None
        self._cast_t: dict[tuple[str, tuple[str, ...]], float] = {}

    def step(self, t: float, hold: Hold | None, quiet_until_t: float) -> list[Event]:
        """One frame. With no hold, the next one begins no sooner than quiet_until_t."""
        events: list[Event] = []
        is_new = hold is not None and (self._hold is None or self._hold.began_t != hold.began_t)
        if hold is None or is_new:
            events += self._release(t)
            events += self._expire(t, hold.began_t if hold else quiet_until_t)
            self._before_hold, self._hold_is_spent, self._announced = self._attempts, False, None
        self._hold = hold
        if hold and not self._hold_is_spent:
            events += self._read(t, hold)
        return events

    def swipe(self, t: float, sign: str, began_t: float) -> list[Event]:
        """A sign that is over as it is recognised. The hand's shape meanwhile counts no further."""
        hold, self._hold = self._hold, None
        events = self.step(t, Hold({sign: 0.0}, began_t, t, passing=True), t)
        self._hold, self._hold_is_spent = hold, True
        return events + self._release(t)

    def awaits(self, seal: str) -> bool:
        """Whether that seal, if faint, would take a cast further, or start one and end none."""
        hold = Hold({seal: FAINT_DOUBT}, 0, 0, passing=False)
        attempts = [a for a in self._attempts if a.sure] or [Attempt(self._root, 0, 0)]
        return any(any(attempt.advanced(hold)) for attempt in attempts)

    def hands_dropped(self, t: float) -> list[Event]:
        return self._give_up(t, self._attempts)

    def forget(self, t: float) -> list[Event]:
        """Drop the cast under way, firing nothing. A sign still held does not count again."""
        self._attempts, self._hold_is_spent = [], True
        return self._release(t)

    def use(self, t: float, jutsus: Iterable[Jutsu]) -> list[Event]:
        self._root = build_trie(jutsus, self._max_gap_s)
        return self.forget(t)

    def progress(self, t: float) -> Progress:
        holding = (self._hold.sign or self._announced) if self._hold else None
        lead = max((a for a in self._attempts if a.sure or not a.faint), key=_rank, default=None)
        if lead is None:
            return Progress(holding=holding)
        node, pause_s = lead.node, lead.pause_s(t + FRAME_S)
        candidates = [Candidate(lead.waiting, None)] if lead.waiting else []
        candidates += [
            Candidate(jutsu, jutsu.signs[node.depth])
            for jutsu in node.onward
            if max(pause_s, lead.widest_gap_s) <= (jutsu.max_gap_s or self._max_gap_s)
        ]
        return Progress(
            signs=node.onward[0].signs[: node.depth],
            time_left_s=max(0.0, node.onward_gap_s - pause_s),
            max_gap_s=node.onward_gap_s,
            candidates=tuple(c for c in candidates if not self._is_cooling(t, c.jutsu)),
            holding=holding,
        )

    def _read(self, t: float, hold: Hold) -> list[Event]:
        advanced = list(Attempt(self._root, hold.began_t, hold.began_t).advanced(hold))
        excused = []
        for attempt in self._before_hold:
            further = list(attempt.advanced(hold))
            advanced += further
            if kept := attempt.excused(hold):
                # Once the longer jutsu has gone on, it was not given up at the shorter one.
                excused.append(replace(kept, waiting=None) if further else kept)
        events = self._announce(t, hold, advanced)
        under_way = [attempt for attempt in advanced if attempt.can_go_on(hold.seen_t)]
        if (done := _sole_longest(advanced)) and (jutsu := done.completed):
            if any(attempt.began_t <= done.began_t for attempt in under_way):
                under_way = [
                    replace(attempt, waiting=jutsu) if attempt.began_t <= done.began_t else attempt
                    for attempt in under_way
                ]
            elif not _may_be_passing(hold, done, excused):
                self._hold_is_spent = True
                return events + self._fire(t, jutsu)
        # Of those that stand at the same point since the same time, the best serves for all.
        ranked = sorted(under_way + excused, key=_rank)
        self._attempts = list({(a.node, a.ended_t, a.needs_swipe): a for a in ranked}.values())
        return events

    def _announce(self, t: float, hold: Hold, advanced: list[Attempt]) -> list[Event]:
        sign = hold.sign
        if sign is None and self._announced is None:
            settled = [attempt for attempt in advanced if attempt.sure]
            sign = max(settled, key=_rank).node.sign if settled else None
        if sign is None or sign == self._announced:
            return []
        self._announced = sign
        return [Sign(t, sign)]

    def _expire(self, t: float, next_began_t: float) -> list[Event]:
        before = self._attempts
        self._attempts = [attempt for attempt in before if attempt.can_go_on(next_began_t)]
        return [] if any(a.waiting for a in self._attempts) else self._give_up(t, before)

    def _give_up(self, t: float, attempts: list[Attempt]) -> list[Event]:
        jutsu = next((attempt.waiting for attempt in attempts if attempt.waiting), None)
        if jutsu is None:
            return []
        self._hold_is_spent = True
        return self._fire(t, jutsu) + self._release(t)

    def _is_cooling(self, t: float, jutsu: Jutsu) -> bool:
        cast_t = self._cast_t.get((jutsu.name, jutsu.signs), float("-inf"))
        # A cast in the future was timed by another source's clock.
        return 0 <= round(t - cast_t, 6) < jutsu.cooldown_s

    def _fire(self, t: float, jutsu: Jutsu) -> list[Event]:
        self._attempts = []
        if self._is_cooling(t, jutsu):
            return []
        self._cast_t[jutsu.name, jutsu.signs] = t
        self._unreleased = jutsu
        return [Cast(t, jutsu)]

    def _release(self, t: float) -> list[Event]:
        jutsu, self._unreleased = self._unreleased, None
        return [Release(t, jutsu)] if jutsu else []


def _sole_longest(attempts: list[Attempt]) -> Attempt | None:
    """The longest complete attempt; none if a tie completes two jutsus of that length."""
    complete = [attempt for attempt in attempts if attempt.completed]
    best = max(complete, key=_rank, default=None)
    if best and any(a.node.depth == best.node.depth and a.node is not best.node for a in complete):
        return None
    return best


def _may_be_passing(hold: Hold, done: Attempt, excused: list[Attempt]) -> bool:
    """Whether all of `done` may be passing poses between two signs of an earlier attempt."""
    return (
        hold.passing
        and hold.sign not in SWIPES
        and any(a.ended_t < done.began_t and a.node.depth >= done.node.depth for a in excused)
    )
