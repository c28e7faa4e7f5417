"""One jutsu, practised sign by sign. Pure: time comes in with the signs."""

from collections.abc import Sequence

from jutsud.signs import CONFUSABLE

_READING_S = 0.3  # a sign is begun about this long before it is recognised


class Drill:
    """Unlike a real cast it waits for the player, and notes what would have ended one."""

    def __init__(self, signs: Sequence[str], max_gap_s: float) -> None:
        self.signs = tuple(signs)
        self._max_gap_s = max_gap_s
        self.restart()

    def restart(self) -> None:
        self.done = 0
        self.misread: str | None = None  # what was last read in place of the next sign
        self.flaw: tuple[str, str | None] | None = None  # at which sign; what was read, or late
        self._began_t = self._now_t = self._held_t = 0.0

    @property
    def finished(self) -> bool:
        return self.done == len(self.signs)

    @property
    def next_sign(self) -> str:
        return self.signs[0 if self.finished else self.done]

    @property
    def elapsed_s(self) -> float:
        """From the first sign to now, or to the last."""
        return self._now_t - self._began_t

    def frame(self, t: float, likeliest: str | None) -> None:
        if not self.done or self.finished:
            return
        if t < self._now_t:  # another source, with a clock of its own
            self.restart()
            return
        self._now_t = t
        if likeliest == self.signs[self.done - 1]:
            self._held_t = t

    def sign(self, t: float, sign: str) -> None:
        under_way = self.done and not self.finished
        if under_way and sign == self.next_sign:
            if t - self._held_t > self._max_gap_s + _READING_S:
                self.flaw = self.flaw or (sign, None)
        elif under_way and sign == self.signs[self.done - 1] and self.done > 1:
            return  # the last sign, lost for a moment and found again
        elif sign == self.signs[0] and not (under_way and {sign, self.next_sign} in CONFUSABLE):
            self.restart()
            self._began_t = t
        else:
            if under_way:
                self.flaw = self.flaw or (self.next_sign, sign)
            if not self.finished:
                self.misread = sign
            return
        self.done += 1
        self.misread = None
        self._now_t = self._held_t = t

    def cast(self, t: float) -> None:
        """The daemon's word overrules ours: it forgives passing poses and settles near ties."""
        if self.done:
            self._now_t = self._now_t if self.finished else t
            self.done, self.misread, self.flaw = len(self.signs), None, None
