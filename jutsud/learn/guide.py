"""Leads the player through signs in front of the camera. Time comes in with the frames."""

import base64
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, dataclass

import cv2

from jutsud.capture.errors import CameraError
from jutsud.capture.frame import FPS, Frame
from jutsud.learn.readings import Cut, as_jpeg
from jutsud.learn.steps import Caution, Countdown, Picture, Progress, Sign, Tell
from jutsud.sign_guide import DESCRIPTIONS
from jutsud.signs import CLASSES, NO_SIGN
from jutsud.vision.observation import Box

COUNTDOWN_S = 3
FRAMES_TO_CALIBRATE = 20
FRAMES_TO_TEACH = 50
REST_S = 3.0
PATIENCE_S = 8.0  # with no hands in view, before a sign is passed over

_DARK = 0.15
_PREVIEW_PX = 640
_AT_REST = "Sit as you do when you play, and make no sign. Scratch your chin, reach for a drink."
_SHIFT = "Hold it, and shift a little: left, right, nearer, further."
_NEW_SIGN = "Hold the sign up, the way you will when you play."


@dataclass(frozen=True, slots=True)
class Guide:
    frames: Iterator[Frame]
    tell: Tell
    preview: bool = False

    def lead(self, signs: Sequence[str], take: Callable[[str], None]) -> None:
        """If the frames stop after the first sign, the signs taken so far still count."""
        for number, sign in enumerate(signs, 1):
            description = _AT_REST if sign == NO_SIGN else DESCRIPTIONS.get(sign, _NEW_SIGN)
            self.tell(Sign(sign, number, len(signs), description))
            try:
                self._count_down(sign)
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
            scale = min(1.0, _PREVIEW_PX / max(frame.image.shape))
            small = cv2.resize(frame.image, None, fx=scale, fy=scale)
            jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 70])[1].tobytes()
            parts = [float(part) for part in astuple(box)] if box else None
            self.tell(Picture(base64.b64encode(jpeg).decode(), parts))

    def frames_for(self, duration_s: float) -> Iterator[tuple[Frame, float]]:
        """Each with the time left. The one that ends the span is taken, but not given."""
        frame = self.next_frame()
        end = frame.t + duration_s
        while (left_s := round(end - frame.t, 3)) > 0:
            yield frame, left_s
            frame = self.next_frame()

    def _count_down(self, sign: str) -> None:
        told = None
        for frame, left_s in self.frames_for(COUNTDOWN_S):
            if math.ceil(left_s) != told:
                self.tell(Countdown(sign, told := math.ceil(left_s)))
            self.show(frame)


def cut_signs(guide: Guide, cut: Cut, signs: Sequence[str]) -> dict[str, list[bytes]]:
    """JPEGs of the hands, for each sign that was reached."""
    jpegs: dict[str, list[bytes]] = {}

    def keep(frame: Frame, kept: list[bytes]) -> bool:
        crop = cut(frame.image)
        guide.show(frame, crop.box if crop else None)
        if crop:
            kept.append(as_jpeg(crop.image))
        return crop is not None

    def take_rest(kept: list[bytes]) -> None:
        """Hands out of view are a fine way to rest, so this goes by the clock."""
        for frame, left_s in guide.frames_for(REST_S):
            keep(frame, kept)
            guide.tell(Progress(NO_SIGN, round((REST_S - left_s) * FPS) + 1, round(REST_S * FPS)))

    def take_sign(sign: str, kept: list[bytes]) -> None:
        wanted = FRAMES_TO_CALIBRATE if sign in CLASSES else FRAMES_TO_TEACH
        rejected, last_seen = 0, None
        while len(kept) < wanted:
            frame, hint = guide.next_frame(), _SHIFT
            if keep(frame, kept):
                last_seen = frame.t
            else:
                rejected, hint = rejected + 1, _hint(frame)
                last_seen = frame.t if last_seen is None else last_seen
            guide.tell(Progress(sign, len(kept), wanted, rejected, hint))
            if frame.t - last_seen >= PATIENCE_S:
                return

    def take(sign: str) -> None:
        kept = jpegs[sign] = []
        take_rest(kept) if sign == NO_SIGN else take_sign(sign, kept)

    guide.lead(signs, take)
    return jpegs


def _hint(frame: Frame) -> str:
    if frame.image[::8, ::8].mean() < 255 * _DARK:
        return "Too dark: turn on a light."
    return "No hands in view: hold them up in front of your chest."
