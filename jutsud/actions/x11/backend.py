"""Keys and mouse on X11.

Keys go by key code. pynput only takes symbols, looks them up in the layout of the moment it
started, and sends the rest with XSendEvent, which games ignore.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress

from jutsud.actions.backend import Backend, Switch, Switches
from jutsud.actions.x11.connection import connect, disconnect
from jutsud.actions.x11.layout import X11Layout
from jutsud.actions.x11.sender import X11Sender
from jutsud.actions.x11.spare_keys import SpareKeys
from jutsud.errors import JutsudError

_BUTTONS = {"mouse_left": 1, "mouse_middle": 2, "mouse_right": 3, "mouse4": 8, "mouse5": 9}
_WHEEL_UP, _WHEEL_DOWN = 4, 5
_NO_KEY = Switch("key", 8)  # the one code that never has a symbol


class X11Backend(Backend):
    name = "x11"
    shares_keys = True

    def __init__(self) -> None:
        self._sender = X11Sender()
        self._layout = X11Layout()
        self._display = connect()
        self._root = self._display.screen().root
        self._spare_keys = SpareKeys(self._display)
        self._layout.writing("a")  # the first cast must not wait for the map

    def find(self, key: str) -> Switches:
        return (self._button(_BUTTONS[key]),) if key in _BUTTONS else self._layout.find(key)

    def spell(self, text: str) -> Iterator[Switches]:
        for character in text:
            stroke = self._layout.writing(character)
            # A key that is held stays so: a spare one writes its character.
            if stroke and not self.down_among(stroke[-1:]):
                yield stroke
            else:
                yield (Switch("character", self._spare_keys.borrow(character)),)

    def send(self, switch: Switch, down: bool) -> None:
        self._sender.send(switch, down)

    def scroll(self, up_notches: int) -> None:
        button = self._button(_WHEEL_UP if up_notches > 0 else _WHEEL_DOWN)
        for _ in range(abs(up_notches)):
            self.send(button, True)
            self.send(button, False)

    def move(self, right_px: int, down_px: int) -> None:
        self._sender.move(right_px, down_px, relative=True)

    def point(self, x: float, y: float) -> None:
        width, height = self.size_px()
        self._sender.move(round(x * (width - 1)), round(y * (height - 1)), relative=False)

    def pointer(self) -> tuple[float, float]:
        (width, height), at = self.size_px(), self._root.query_pointer()
        return at.root_x / (width - 1), at.root_y / (height - 1)

    def size_px(self) -> tuple[int, int]:
        geometry = self._root.get_geometry()
        return geometry.width, geometry.height

    def modifiers(self) -> Switches:
        return self._layout.modifiers()

    def down_among(self, switches: Collection[Switch]) -> set[Switch]:
        """Of keys alone: the server keeps a button down until every mouse has let go."""
        down = int.from_bytes(bytes(self._display.query_keymap()), "little")
        while self._display.pending_events():  # layout changes come to every connection
            self._display.next_event()
        return {
            switch for switch in switches if switch.kind == "key" and down >> int(switch.code) & 1
        }

    def mask(self, modifier: Switch) -> None:
        for name in ("alt", "cmd_l", "cmd_r"):
            with suppress(JutsudError):
                if (modifier,) == self._layout.find(name):
                    self.send(_NO_KEY, True)
                    self.send(_NO_KEY, False)

    def close(self) -> None:
        self._spare_keys.give_back()
        disconnect(self._display)
        self._layout.close()
        self._sender.close()

    def _button(self, number: int) -> Switch:
        """The button that programs receive as this one. A left-handed player swaps two."""
        core = self._display.get_pointer_mapping()
        for physical, mapped in enumerate(self._sender.button_map(), 1):
            if 0 < mapped <= len(core) and core[mapped - 1] == number:
                return Switch("button", physical)
        raise JutsudError(f"the mouse's button {number} is switched off in its button map")


def open_backend() -> X11Backend:
    return X11Backend()
