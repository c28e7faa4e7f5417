"""The 1 euro filter (Casiez, Roussel and Vogel, 2012), in the plane.

It is a low-pass filter whose cutoff rises with speed: steady at rest, and prompt in motion.
"""

import math
from dataclasses import dataclass


@dataclass(slots=True)
class OneEuro:
    rest_cutoff_hz: float
    hz_per_speed: float
    velocity_cutoff_hz: float
    value: complex = 0
    velocity: complex = 0
    _measured: complex = 0

    def update(self, measured: complex, elapsed_s: float) -> None:
        velocity, self._measured = (measured - self._measured) / elapsed_s, measured
        self.velocity += _weight(self.velocity_cutoff_hz, elapsed_s) * (velocity - self.velocity)
        cutoff_hz = self.rest_cutoff_hz + self.hz_per_speed * abs(self.velocity)
        self.value += _weight(cutoff_hz, elapsed_s) * (measured - self.value)


def _weight(cutoff_hz: float, elapsed_s: float) -> float:
    return elapsed_s / (elapsed_s + 1 / (math.tau * cutoff_hz))
