"""Why a cast did not fire: the best failed path is the explanation.

A path that fails after two signs is reason enough. One that fails at its first says too little,
so it goes on with its fault, until more signs show which jutsu was meant.
"""

import math
from dataclasses import dataclass, replace

from jutsud.sequence.beam import SIGN_REWARD, Beam, Fault, Path
from jutsud.sequence.events import Miss
from jutsud.sequence.evidence import Evidence
from jutsud.sequence.holds import PASSING_S
from jutsud.sequence.model import CostModel

_PLAIN_RARITY = 6.0  # how unlikely by chance, in factors of e, a failed cast must be: two seals
_SIGN_S = 1.0  # a slow player's time for one sign


@dataclass(frozen=True, slots=True)
class _Failure:
    path: Path
    fault: Fault
    score: float


class Misses:
    def __init__(self, model: CostModel, in_drill: bool) -> None:
        """In a drill the jutsu is known, so one sign shows that the player is into it."""
        self._model, self._in_drill = model, in_drill
        self._best: _Failure | None = None
        # Of the last miss told. The player may go on to the end of that jutsu, unaware.
        self._told_t = -math.inf
        self._signs_to_come: set[str] = set()

    def forget(self) -> None:
        self._best = None

    def step(self, frame: Evidence, beam: Beam, ended: list[Path], is_last: bool) -> list[Miss]:
        """Tells the best failure so far, once no other path may yet explain its frames."""
        for path in ended + [p for p in beam.paths if is_last and p.formed and p.stray]:
            went_on = (p.parent is path and not p.fault and p.hold.cost <= 1 for p in beam.paths)
            if not (path.fault or path.overtaken or any(went_on)):
                self._fail(path, frame, beam)
        for path in beam.paths:
            if path.fault and path.fault.reason == "profile" and path.complete:
                path.overtaken = True
                self._offer(path, path.fault)
            elif path.fault and path.fault.wanted and path.formed and self._is_plain(path):
                self._offer(path, path.fault)
        if (best := self._best) is None:
            return []
        rivals = [] if is_last else [p for p in beam.paths if _may_explain(p, best.path, frame)]
        is_beaten = any(not p.fault and p.score > best.score + 1e-9 for p in rivals)
        if rivals and not is_beaten:
            return []
        self._best = None
        beam.paths = [p for p in beam.paths if not p.fault or p.fault.reason == "profile"]
        return [] if is_beaten else [self._tell(frame.t, best)]

    def _fail(self, path: Path, frame: Evidence, beam: Beam) -> None:
        """For a path that has just ended."""
        node, weakest = path.node, max(path.holds(), key=lambda hold: hold.cost)
        if node.jutsu and path.cost > node.allowance and weakest.cost > 1:  # whole, but too weak
            fault = Fault("wrong_sign", weakest.best.sure, weakest.sign)
        elif not node.after:
            return
        elif path.stray or path.can_go_on(frame.t):
            fault = Fault("wrong_sign", path.stray or frame.sure, node.onward[0].signs[node.depth])
        else:
            fault = Fault("too_slow", None, node.onward[0].signs[node.depth])
        if self._is_plain(path, fault.read):
            self._offer(path, fault)
        elif node.depth == 1 and path.credible:
            beam.paths.append(Path(node, path.hold, path.parent, 0, replace(fault, wanted=None)))

    def _is_plain(self, path: Path, ended_by: str | None = None) -> bool:
        """Whether the player surely meant a jutsu: by rare signs, or by three common ones held."""
        holds, model = list(path.holds()), self._model
        if self._in_drill:
            return path.credible or any(hold.cost <= 1 for hold in holds)
        if len(holds) < (3 if path.fault and not path.node.jutsu else 2):
            return False
        proof = sum(model.worth(hold.sign) - hold.cost for hold in holds)
        held = {h.sign for h in holds if h.cost <= 1 and h.seen.covers(h.first.t, PASSING_S)}
        return proof >= _PLAIN_RARITY * model.rarity_weight or len(held | {ended_by} - {None}) >= 3

    def _offer(self, path: Path, fault: Fault) -> None:
        holds = list(path.holds())
        is_the_rest = {hold.sign for hold in holds} <= self._signs_to_come
        quiet_s = _SIGN_S * len(self._signs_to_come) if is_the_rest else 0
        # Without the stray signs that ended it, which its rivals have yet to pay for.
        score = SIGN_REWARD * len(holds) - path.hold.cost - (path.parent.cost if path.parent else 0)
        is_new = holds[-1].first.t > self._told_t + quiet_s
        if is_new and (self._best is None or score > self._best.score):
            self._best = _Failure(path, fault, score)

    def _tell(self, t: float, failure: _Failure) -> Miss:
        node, fault = failure.path.node, failure.fault
        lacks_next = not failure.path.fault and fault.wanted in node.after
        jutsu = node.onward[0] if lacks_next else node.nearest
        self._told_t, self._signs_to_come = failure.path.hold.seen.t, set(jutsu.signs[node.depth :])
        read = fault.read if fault.read != fault.wanted else None
        return Miss(t, jutsu, fault.reason, fault.wanted, read)


def _may_explain(path: Path, failed: Path, frame: Evidence) -> bool:
    """Whether a path that is still under way has some of the failed one's frames."""
    if path is failed or not (path.can_go_on(frame.t) or path.complete):
        return False
    holds = [hold for hold in path.holds() if hold.cost < math.inf]
    return len(holds) >= 2 and holds[-1].first.t <= failed.hold.seen.t
