"""What the player could change, so that their hands are read better. `doctor` uses it: no Qt."""

from collections import Counter, deque

from jutsud.daemon.protocol import Preview, Status

_DARK = 0.15
_GLARING = 0.88
_SMALLEST_BOX = 0.14  # the longer side, as a fraction of the frame
_LARGEST_BOX = 0.9

STATE_WORDS = {
    "starting": "Starting",
    "watching": "Watching",
    "paused": "Paused: the camera is off",
    "paused_by_jutsu": "Paused by a jutsu: still watching",
    "lent": "The camera is lent for recording",
    "trouble": "In trouble",
}


def why_no_picture(status: Status) -> str | None:
    if status.state in ("watching", "paused_by_jutsu"):
        return None
    return status.trouble or STATE_WORDS[status.state]


def light_hint(brightness: float) -> str:
    """Empty when the light will do."""
    if brightness < _DARK:
        return "Too dark: put a light in front of you"
    if brightness > _GLARING:
        return "Too bright: turn the camera away from the light"
    return ""


def hint(frame: Preview) -> str:
    """Empty when all is well."""
    if about_light := light_hint(frame.brightness):
        return about_light
    if frame.box is None:
        return "No hands in view: raise them in front of your chest"
    cx, cy, w, h = frame.box
    if max(w, h) < _SMALLEST_BOX:
        return "Too far: come closer to the camera"
    if max(w, h) > _LARGEST_BOX:
        return "Too close: move your hands back"
    # Wrists at the bottom edge are normal; fingers beyond the others are not.
    if min(cx - w / 2, 1 - cx - w / 2, cy - h / 2) < 0.005 or cy > 0.9:
        return "At the edge: bring your hands to the middle"
    return ""


class SteadyHint:
    """The commonest hint of the last second, so that one odd frame does not flicker."""

    def __init__(self) -> None:
        self._recent: deque[str] = deque(maxlen=9)

    def after(self, frame: Preview) -> str:
        self._recent.append(hint(frame))
        return Counter(self._recent).most_common(1)[0][0]
