"""Leads the player through signs in front of the camera. Time comes in with the frames."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, dataclass

from jutsud.capture.errors import CameraError
from jutsud.capture.frame import Frame
from jutsud.capture.thumbnail import thumbnail_base64
from jutsud.learn.steps import Caution, Countdown, Picture, Sign, Tell
from jutsud.sign_guide import DESCRIPTIONS
from jutsud.signs import NO_SIGN
from jutsud.vision.observation import Box

COUNTDOWN_S = 3

_AT_REST = "Sit as you do when you play, and make no sign. Scratch your chin, reach for a drink."
_NEW_SIGN = "Hold the sign up, the way you will when you play."


@dataclass(frozen=True, slots=True)
class Guide:
    frames: Iterator[Frame]
    tell: Tell
    preview: bool = False

    def lead(self, signs: Sequence[str], take: Callable[[str], None]) -> None:
        """`take` may add to `signs`. If the frames stop, the signs taken so far still count."""
        for number, sign in enumerate(signs, 1):
            description = _AT_REST if sign == NO_SIGN else DESCRIPTIONS.get(sign, _NEW_SIGN)
            self.tell(Sign(sign, number, len(signs), description))
            try:
                take(sign)
            except (CameraError, EOFError) as error:
                if number == 1 and isinstance(error, CameraError):
                    raise
                self.tell(Caution(f"Stopped at {sign}. {error}"))
                return

    def next_frame(self) -> Frame:
        if (frame := next(self.frames, None)) is None:
            raise EOFError("The video has ended.")
        return frame

    def show(self, frame: Frame, box: Box | None = None) -> None:
        if self.preview:
            parts = [float(part) for part in astuple(box)] if box else None
            self.tell(Picture(thumbnail_base64(frame.image), parts))

    def frames_for(self, duration_s: float) -> Iterator[tuple[Frame, float]]:
        """Each with the time left. The one that ends the span is taken, but not given."""
        frame = self.next_frame()
        end = frame.t + duration_s
        while (left_s := round(end - frame.t, 3)) > 0:
            yield frame, left_s
            frame = self.next_frame()

    def count_down(self, sign: str) -> Iterator[Frame]:
        told = None
        for frame, left_s in self.frames_for(COUNTDOWN_S):
            if math.ceil(left_s) != told:
                self.tell(Countdown(sign, told := math.ceil(left_s)))
            yield frame

    def wait(self, sign: str) -> None:
        """A countdown whose frames are only shown."""
        for frame in self.count_down(sign):
            self.show(frame)
