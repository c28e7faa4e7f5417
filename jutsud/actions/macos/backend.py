"""Keys and mouse on macOS. Text carries no modifiers there, so no held key has to be lifted."""

from collections.abc import Collection, Iterator

import Quartz

from jutsud.actions.backend import Backend, Switch, Switches
from jutsud.actions.finding import Finding
from jutsud.actions.macos.connection import is_trusted, not_allowed, require_accessibility
from jutsud.actions.macos.layout import MacLayout
from jutsud.actions.macos.sender import MacSender, pointer_position

# Quartz numbers buttons by what they do, so a left-handed mouse changes nothing.
_BUTTONS = {"mouse_left": 0, "mouse_right": 1, "mouse_middle": 2, "mouse4": 3, "mouse5": 4}
_MAX_DISPLAYS = 16


class MacBackend(Backend):
    name = "macos"
    shares_keys = True

    def __init__(self) -> None:
        self._layout = MacLayout()
        self._sender = MacSender()

    def find(self, key: str) -> Switches:
        return (Switch("button", _BUTTONS[key]),) if key in _BUTTONS else self._layout.find(key)

    def spell(self, text: str) -> Iterator[Switches]:
        return ((Switch("character", character),) for character in text)

    def send(self, switch: Switch, down: bool) -> None:
        if down:
            require_accessibility()  # it can be given, or taken away, while jutsud runs
        self._sender.send(switch, down)

    def scroll(self, up_notches: int) -> None:
        require_accessibility()
        line = Quartz.kCGScrollEventUnitLine  # games count lines, not a trackpad's pixels
        self._sender.post(Quartz.CGEventCreateScrollWheelEvent(None, line, 1, up_notches))

    def move(self, right_px: int, down_px: int) -> None:
        require_accessibility()
        (x, y), (left, top, width, height) = pointer_position(), _desktop()
        to = (
            min(max(x + right_px, left), left + width - 1),
            min(max(y + down_px, top), top + height - 1),
        )
        self._sender.move(to, right_px, down_px)

    def point(self, x: float, y: float) -> None:
        require_accessibility()
        (from_x, from_y), (left, top, width, height) = pointer_position(), _desktop()
        to = left + x * (width - 1), top + y * (height - 1)
        self._sender.move(to, round(to[0] - from_x), round(to[1] - from_y))

    def pointer(self) -> tuple[float, float]:
        (x, y), (left, top, width, height) = pointer_position(), _desktop()
        return (x - left) / (width - 1), (y - top) / (height - 1)

    def size_px(self) -> tuple[int, int]:
        *_, width, height = _desktop()
        return round(width), round(height)

    def down_among(self, switches: Collection[Switch]) -> set[Switch]:
        asks = {"key": Quartz.CGEventSourceKeyState, "button": Quartz.CGEventSourceButtonState}
        state = Quartz.kCGEventSourceStateHIDSystemState
        return {s for s in switches if s.kind in asks and asks[s.kind](state, s.code)}

    def follow_layout(self) -> None:
        self._layout.follow()


def _desktop() -> tuple[float, float, float, float]:
    """Left, top, width and height, around all displays."""
    _, displays, _ = Quartz.CGGetActiveDisplayList(_MAX_DISPLAYS, None, None)
    bounds = [Quartz.CGDisplayBounds(display) for display in displays or [Quartz.CGMainDisplayID()]]
    left, top = (min(origin[axis] for origin, _ in bounds) for axis in (0, 1))
    right, bottom = (max(origin[axis] + size[axis] for origin, size in bounds) for axis in (0, 1))
    return left, top, right - left, bottom - top


def open_backend() -> MacBackend:
    return MacBackend()


def remarks() -> list[Finding]:
    error = not_allowed("send keys", "Accessibility")
    return [] if is_trusted() else [Finding("input", "fail", error.cause, error.fix)]
