"""Frames to casts: which path through the table has won, and when."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from jutsud.sequence.beam import Beam, Fault, Path
from jutsud.sequence.events import Candidate, Cast, Event, Miss, PartialCast, Release, Sign
from jutsud.sequence.evidence import FRAME_S, NO_FRAME, Beliefs, Scale
from jutsud.sequence.holds import NO_HOLD, SignHold, SureSigns
from jutsud.sequence.misses import Misses
from jutsud.sequence.model import TIE_COST, CostModel
from jutsud.sequence.swipes import SwipeDetector
from jutsud.sequence.trie import NEAREST, build_tries
from jutsud.signs import SWIPES
from jutsud.table.model import Jutsu, Settings
from jutsud.vision.observation import Observation

MARGIN = 0.3  # by which one reading must beat another
_HANDS_DROPPED_S = 0.65  # hands in flight between two signs are out of sight for less
_UNDECIDED_S = 1.0  # a tie between two jutsus has this long to resolve
_DORMANT_WORTH = 2.0  # a jutsu worth less is made by idle hands too often to remark on


@dataclass(frozen=True, slots=True)
class Task:
    """What the decoder is to look for."""

    settings: Settings
    jutsus: Sequence[Jutsu]
    dormant: Sequence[Jutsu] = ()  # of profiles not in force: making one is a miss
    calibrated: Collection[str] = ()
    in_drill: bool = False


class Decoder:
    def __init__(self, task: Task, model: CostModel) -> None:
        self.frame = NO_FRAME  # the newest
        self._sure = SureSigns()
        self._spent = NO_HOLD  # the last sign of the last cast
        self._unreleased: Jutsu | None = None
        self._hands_seen_t = NO_FRAME.t
        self.use(task, model)

    def use(self, task: Task, model: CostModel) -> list[Event]:
        settings = self._settings = task.settings
        dormant = [j for j in task.dormant if sum(map(model.worth, j.signs)) >= _DORMANT_WORTH]
        roots = [
            (root, fault)
            for jutsus, fault in ((task.jutsus, None), (dormant, Fault("profile")))
            for root in build_tries(jutsus, settings, model)
        ]
        self._scale = Scale(model, settings.confidence, task.calibrated)
        self._beam = Beam(model, self._scale, roots)
        self._misses = Misses(model, task.in_drill)
        used = {sign for jutsu in (*task.jutsus, *dormant) for sign in jutsu.signs}
        self._swipes_in_use = used.intersection(SWIPES)
        return self.interrupt(self.frame.t)

    def interrupt(self, t: float) -> list[Event]:
        """Drops the cast under way, firing nothing. A sign still held does not count again."""
        self._swipes = SwipeDetector(self._settings.mirrored)
        sign = self._sure.held or self.frame.sure
        if sign and self.frame.has_lost(self._spent.seen):
            self._spent = SignHold(sign, self.frame, 0, cost=0)
        self._clear()
        return self._release(t)

    def step(self, observation: Observation, beliefs: Beliefs) -> list[Event]:
        frame = self.frame = self._scale.weigh(observation, beliefs, self.frame)
        t, sure, beam = frame.t, self._sure, self._beam
        if observation.box or observation.scores:
            self._hands_seen_t = t
        sign = sure.step(frame, self._scale, self._settings.min_hold_s)
        ended = beam.step(frame, self._spent, sure.sure_since_t)
        if frame.follows(self._spent.seen):
            self._spent.see(frame, self._scale)
        events = self._release(t) if frame.has_lost(self._spent.firm) else []
        if sign and not any(path.depth > 1 for path in beam.paths):
            beam.suspect_first_sign(SignHold(sign, frame, 0, cost=0))
        events += [Sign(t, sign)] if sign else self._settled_sign()
        events += self._swipe(observation)
        if beam.paths:
            events += self._decide(hands_dropped=t - self._hands_seen_t >= _HANDS_DROPPED_S)
        if any(isinstance(event, Cast | Miss) for event in events):
            return events
        return events + self._misses.step(frame, beam, ended, is_last=False)

    def finish(self) -> list[Event]:
        """The video has ended, which is as if the hands dropped."""
        events = self._decide(hands_dropped=True)
        events += self._misses.step(self.frame, self._beam, [], is_last=True)
        return events + self.interrupt(self.frame.t)

    def progress(self) -> PartialCast:
        t = self.frame.t
        paths = [p for p in self._sound() if p.formed and p.credible and p.can_go_on(t)]
        if not paths:
            return PartialCast()
        lead = max(paths, key=lambda path: path.score)
        depth = lead.depth
        signs = lead.node.nearest.signs[:depth]
        alike = [p for p in self._sound() if p.formed and p.node.nearest.signs[: p.depth] == signs]
        waiting = {path.node.nearest.name: path.node.nearest for path in alike if path.complete}
        paths = [path for path in alike if path.can_go_on(t)]
        onward = {jutsu.name: jutsu for path in paths for jutsu in path.node.onward}
        nearest = sorted(onward.values(), key=lambda jutsu: len(jutsu.signs))[:NEAREST]
        return PartialCast(
            signs,
            time_left_s=max(0, *(path.time_left_s(t + FRAME_S) for path in paths)),
            max_gap_s=max(path.node.max_gap_s for path in paths),
            candidates=(
                *(Candidate(jutsu, None) for jutsu in waiting.values()),
                *(Candidate(jutsu, jutsu.signs[depth]) for jutsu in nearest),
            ),
        )

    def _sound(self) -> list[Path]:
        return [path for path in self._beam.paths if path.fault is None]

    def _settled_sign(self) -> list[Event]:
        """A doubtful sign is told once it has taken a cast further."""
        if self._sure.held or self.frame.sure or not self._beam.paths:
            return []
        lead = max(self._sound(), key=lambda path: path.score, default=None)
        if lead is None or lead.depth < 2 or lead.hold.formed_t != self.frame.t:
            return []
        self._sure.adopt(lead.node.sign, self.frame)
        return [Sign(self.frame.t, lead.node.sign)]

    def _swipe(self, observation: Observation) -> list[Event]:
        swipe = self._swipes.step(observation) if self._swipes_in_use else None
        if swipe is None or swipe.sign not in self._swipes_in_use:
            return []
        hold = SignHold(swipe.sign, self.frame, 0, cost=0)
        hold.see(self.frame, self._scale)
        self._beam.swipe(swipe, hold)
        return [Sign(self.frame.t, swipe.sign)]

    def _decide(self, hands_dropped: bool) -> list[Event]:
        frame, sound = self.frame, self._sound()
        complete = [path for path in sound if path.complete]
        for path in complete:
            path.overtaken = any(_overtakes(other, path) for other in sound)
        complete = [path for path in complete if not path.overtaken]
        if not complete:
            return []
        best = max(complete, key=lambda path: path.score)
        hold, jutsu = best.hold, best.node.nearest
        is_let_go = hands_dropped or frame.has_lost(hold.firm)
        blockers = [p for p in sound if p.can_go_on(frame.t) and _blocks(p, best)]
        if blockers and best.depth == 1 and is_let_go:
            # A lone sign that none of them took was a passing pose.
            best.overtaken = all(p.last_seen_t < hold.first.t for p in blockers)
        if best.overtaken or (blockers and not hands_dropped):
            return []
        for rival in complete:
            if rival.node is not best.node and rival.score > best.score - MARGIN:
                if not is_let_go and not frame.covers(hold.first.t, _UNDECIDED_S):
                    return []
                miss = Miss(frame.t, jutsu, "ambiguous", rival=rival.node.nearest.name)
                return [*self._spend(hold), miss]
        events = [*self._spend(hold), Cast(frame.t, jutsu)]
        self._unreleased = jutsu
        return events + (self._release(frame.t) if is_let_go or best.node.sign in SWIPES else [])

    def _spend(self, hold: SignHold) -> list[Event]:
        self._spent = hold
        self._clear()
        return self._release(self.frame.t)

    def _clear(self) -> None:
        self._beam.paths = []
        self._misses.forget()

    def _release(self, t: float) -> list[Event]:
        jutsu, self._unreleased = self._unreleased, None
        return [Release(t, jutsu)] if jutsu else []


def _blocks(path: Path, complete: Path) -> bool:
    """Whether another jutsu under way explains the frames as well, or as its passing poses."""
    if all(jutsu is complete.node.jutsu for jutsu in (path.node.nearest, *path.node.onward)):
        return False
    is_as_long = path.depth >= complete.depth
    if is_as_long and path.credible and path.last_seen_t < min(h.first.t for h in complete.holds()):
        return True
    is_rival = is_as_long or path.last_seen_t >= complete.hold.formed_t
    # Waiting costs less than the wrong jutsu, so a longer one may be a look-alike behind.
    margin = TIE_COST if is_as_long and complete.depth > 2 else MARGIN
    return is_rival and path.score >= complete.score - margin


def _overtakes(path: Path, complete: Path) -> bool:
    went_on = path.formed and path.hold.first.t > complete.hold.first.t
    return went_on and path.score > complete.score + MARGIN
