"""Why a cast did not fire: the best failed path is the explanation."""

import math

from jutsud.sequence.beam import SIGN_REWARD, Beam, Fault, Path
from jutsud.sequence.events import Miss
from jutsud.sequence.evidence import Evidence
from jutsud.sequence.holds import PASSING_S
from jutsud.sequence.model import Model

_PLAIN_PROOF = 3.5  # worth beyond cost that idle hands do not reach: about two seals
_SIGN_S = 1.0  # a slow player's time for one sign


class Misses:
    def __init__(self, model: Model, in_drill: bool) -> None:
        """In a drill the jutsu is known, so one sign shows that the player is into it."""
        self._model, self._in_drill = model, in_drill
        self._best: tuple[float, Path, Fault] | None = None
        self._signs_to_come: set[str] = set()  # of the jutsu last told of
        self._told_t = -math.inf  # when its last sign was seen

    def forget(self) -> None:
        self._best = None

    def step(self, frame: Evidence, beam: Beam, ended: list[Path], is_last: bool) -> list[Miss]:
        """Tells the best failure so far, once no other path may yet explain the frames."""
        for path in ended + [p for p in beam.paths if is_last and p.formed and p.stray]:
            if path.fault is None and not path.overtaken:
                self._fail(path, frame, beam)
        for path in beam.paths:
            if path.fault and path.fault.reason == "profile" and path.complete:
                path.overtaken = True
                self._offer(path, path.fault)
            elif path.fault and path.fault.wanted and path.formed and self._is_plain(path):
                self._offer(path, path.fault)
        if self._best is None:
            return []
        score, path, fault = self._best
        going = [] if is_last else [p for p in beam.paths if _may_explain(p, path, frame)]
        is_beaten = any(p.fault is None and p.score > score + 1e-9 for p in going)
        if going and not is_beaten:
            return []
        self._best = None
        beam.paths = [p for p in beam.paths if p.fault is None or p.fault.reason == "profile"]
        return [] if is_beaten else [self._tell(frame.t, path, fault)]

    def _fail(self, path: Path, frame: Evidence, beam: Beam) -> None:
        node = path.node
        if any(p.parent is path and p.fault is None and p.hold.cost <= 1 for p in beam.paths):
            return  # what ended it was its next sign
        if (
            not node.after or path.earlier_cost <= node.allowance < path.cost
        ):  # all made, too weakly
            weakest = max(path.holds(), key=lambda hold: hold.cost)
            fault = Fault("wrong_sign", weakest.best.sure, weakest.sign)
            if path.cost > node.allowance and weakest.cost > 1 and self._is_plain(path):
                self._offer(path, fault)
            return
        is_late = not path.stray and not path.can_go_on(frame.t)
        fault = Fault("too_slow") if is_late else Fault("wrong_sign", path.stray or frame.sure)
        if self._is_plain(path):
            self._offer(path, Fault(fault.reason, fault.read, node.onward[0].signs[node.depth]))
        elif node.depth == 1 and path.hold.cost <= self._model.worth(node.sign):
            beam.paths.append(Path(node, path.hold, path.parent, 0, fault))

    def _is_plain(self, path: Path) -> bool:
        """Whether the player surely meant a jutsu: by rare signs, or by common ones held."""
        holds = list(path.holds())
        if self._in_drill:
            return path.credible or any(hold.cost <= 1 for hold in holds)
        if len(holds) < (3 if path.fault and not path.node.jutsu else 2):
            return False
        if sum(self._model.worth(hold.sign) - hold.cost for hold in holds) >= _PLAIN_PROOF:
            return True
        held = sum(h.cost <= 1 and h.seen.covers(h.first.t, PASSING_S) for h in holds)
        return held >= (3 if path.fault else 2)

    def _offer(self, path: Path, fault: Fault) -> None:
        holds = list(path.holds())
        is_the_rest = {hold.sign for hold in holds} <= self._signs_to_come
        quiet_s = _SIGN_S * len(self._signs_to_come) if is_the_rest else 0
        if holds[-1].first.t <= self._told_t + quiet_s:
            return
        # Without the stray signs that ended it, which its rivals have yet to pay for.
        cost = path.hold.cost + (path.parent.cost if path.parent else 0)
        score = SIGN_REWARD * len(holds) - cost
        if self._best is None or score > self._best[0]:
            self._best = score, path, fault

    def _tell(self, t: float, path: Path, fault: Fault) -> Miss:
        node = path.node
        jutsu = node.onward[0] if node.onward and not (path.fault and node.jutsu) else node.nearest
        self._signs_to_come = set(jutsu.signs[node.depth :])
        self._told_t = path.hold.seen.t
        read = fault.read if fault.read != fault.wanted else None
        return Miss(t, jutsu, fault.reason, fault.wanted, read)


def _may_explain(path: Path, failed: Path, frame: Evidence) -> bool:
    """Whether a path that is still under way has some of the failed one's frames."""
    if path is failed or not (path.can_go_on(frame.t) or path.complete):
        return False
    holds = [hold for hold in path.holds() if hold.cost < math.inf]
    return len(holds) >= 2 and holds[-1].first.t <= failed.hold.seen.t
