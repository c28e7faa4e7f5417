"""One jutsu, practised sign by sign. The daemon's rules judge it; this keeps the player's place."""

from collections.abc import Sequence

from jutsud.daemon.protocol import Event, JutsuCast, JutsuMissed, Preview, Progress, SignSeen


class DrillProgress:
    """Takes the events of a daemon that watches for this jutsu alone.

    Once the rules have given an attempt up, the player may still go through the rest of its
    signs, at their own pace. Such a run is finished, but not cast.
    """

    def __init__(self, name: str, signs: Sequence[str]) -> None:
        self._name = name
        self.signs = tuple(signs)
        self._now_t = 0.0
        self._made = 0  # of the rules' attempt
        self._is_given_up = False  # the player's run is no longer that attempt
        self._attempt_t: float | None = None  # when that began, if its first sign was seen
        self.misread: str | None  # what was last read in place of the next sign
        self.miss: JutsuMissed | None  # the first of this run
        self._restart()

    @property
    def finished(self) -> bool:
        return self.done == len(self.signs)

    @property
    def next_sign(self) -> str:
        return self.signs[0 if self.finished else self.done]

    @property
    def elapsed_s(self) -> float:
        """From the first sign to now, or to the last."""
        until_t = self._ended_t if self.finished else self._now_t
        return max(0.0, until_t - self._began_t) if self.done else 0.0

    def take(self, event: Event) -> None:
        if isinstance(event, Preview | SignSeen | JutsuCast | JutsuMissed):
            self._now_t = event.t
        match event:
            case SignSeen():
                self._see(event.sign)
            case Progress():
                is_this = self._name in event.next_signs or tuple(event.signs) == self.signs
                self._follow(len(event.signs) if is_this else 0)
            case JutsuMissed() | JutsuCast() if event.jutsu != self._name:
                pass  # from just before the daemon was told of the drill
            case JutsuMissed() if self.done and not self.finished:
                self._is_given_up = True
                self.miss = self.miss or event
                self.misread = event.read if event.wanted == self.next_sign else self.misread
            case JutsuCast():
                self._join(len(self.signs))
                self._made, self._attempt_t, self.is_cast = 0, None, True

    def _restart(self) -> None:
        self.done = 0
        self.is_cast = self._is_given_up = False
        self.misread = self.miss = None
        self._began_t = self._ended_t = self._now_t

    def _reach(self, done: int) -> None:
        self.done, self.misread, self._ended_t = done, None, self._now_t

    def _join(self, done: int) -> None:
        """An attempt whose start was not seen takes no time, and so sets no record."""
        self._restart()
        self._began_t = self._now_t if self._attempt_t is None else self._attempt_t
        self._reach(done)

    def _follow(self, made: int) -> None:
        before, self._made = self._made, made
        if not made:
            self._attempt_t = None
            self._is_given_up |= bool(self.done) and not self.finished
        elif made != before:
            if not 0 < before < made:
                self._attempt_t = self._now_t if made == 1 else None
            # A later sign may be the first again, or look like it, and begin an attempt unmeant.
            if made > 1 or not self._is_given_up:
                self._join(min(made, len(self.signs) - 1))

    def _see(self, sign: str) -> None:
        if self._is_given_up and sign == self.next_sign and not self.finished:
            self._reach(self.done + 1)
        elif self._is_given_up and sign == self.signs[0]:
            self._join(1)
        elif not self.finished and sign not in self.signs[max(0, self.done - 1) : self.done + 1]:
            self.misread = sign
