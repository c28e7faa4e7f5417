"""The `steer` action: a hand's movement as a mouse, a pointer, a stick or a wheel.

Places and movements are complex numbers: the real part is to the player's right, and the
imaginary part is down. It never sleeps: its owner calls `tick` when that is due.
"""

from jutsud.actions.steering.aiming import Aiming, Mouse, Pointer
from jutsud.actions.steering.hand import HandPath
from jutsud.actions.steering.output import Output
from jutsud.actions.steering.tilting import Stick, Tilting, Wheel
from jutsud.table.model import Settings, Steer
from jutsud.vision.observation import Observation


class Steering:
    def __init__(self, step: Steer, settings: Settings, out: Output) -> None:
        self._hand = HandPath(settings.mirrored)
        self._control = _control(step, out)

    def see(self, observation: Observation, now: float) -> None:
        if state := self._hand.follow(observation):
            self._control.follow(state, now)

    def tick(self, now: float) -> float | None:
        """Sends what is due. Returns when more will be; None for not before the next frame."""
        return self._control.tick(now)

    def end(self) -> None:
        """The sign was let go."""
        self._control.end()

    def abort(self) -> None:
        """Moves nothing but a stick, back to its centre."""
        self._control.abort()


def _control(step: Steer, out: Output) -> Aiming | Tilting:
    match step.output:
        case "mouse":
            return Aiming(Mouse(out), step.speed)
        case "pointer":
            return Aiming(Pointer(out), step.speed)
        case "scroll":
            return Tilting(Wheel(out, step.speed), speed=1)
        case stick:
            return Tilting(Stick(out, stick), step.speed)
