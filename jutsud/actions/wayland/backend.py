"""A virtual keyboard and mouse, which every compositor and game takes for real ones."""

from collections.abc import Iterator

from evdev import ecodes

from jutsud.actions.backend import Switch, Switches
from jutsud.actions.wayland.connection import BUTTONS, create_device
from jutsud.actions.wayland.layout import WaylandLayout


class WaylandBackend:
    name = "wayland"

    def __init__(self) -> None:
        self._device = create_device()
        self._layout = WaylandLayout()

    def find(self, key: str) -> Switches:
        return self._layout.find(key)

    def spell(self, text: str) -> Iterator[Switches]:
        for character in text:
            if stroke := self._layout.writing(character):
                yield stroke
                continue
            # A keyboard cannot say more than its layout. GTK, IBus and Fcitx take a number.
            yield (*self.find("ctrl"), *self.find("shift"), *self.find("u"))
            for digit in f"{ord(character):x} ":
                yield self._layout.writing(digit) or self.find(digit)

    def send(self, switch: Switch, down: bool) -> None:
        code = BUTTONS[str(switch.code)] if switch.kind == "button" else int(switch.code)
        self._device.write(ecodes.EV_KEY, code, int(down))
        self._device.syn()

    def scroll(self, up_notches: int) -> None:
        self._device.write(ecodes.EV_REL, ecodes.REL_WHEEL, up_notches)
        self._device.syn()

    def move(self, right_px: int, down_px: int) -> None:
        self._device.write(ecodes.EV_REL, ecodes.REL_X, right_px)
        self._device.write(ecodes.EV_REL, ecodes.REL_Y, down_px)
        self._device.syn()

    def close(self) -> None:
        self._device.close()
        self._layout.close()


def open_backend() -> WaylandBackend:
    return WaylandBackend()
