"""An Xbox 360 pad on the ViGEmBus driver, through the optional vgamepad package."""

from typing import Any

from jutsud.actions.finding import UnavailableError
from jutsud.actions.pad import PadReport

_BUTTONS = {  # XInput's bits
    "pad_up": 0x1, "pad_down": 0x2, "pad_left": 0x4, "pad_right": 0x8, "pad_start": 0x10,
    "pad_back": 0x20, "pad_left_stick": 0x40, "pad_right_stick": 0x80, "pad_lb": 0x100,
    "pad_rb": 0x200, "pad_guide": 0x400, "pad_a": 0x1000, "pad_b": 0x2000, "pad_x": 0x4000,
    "pad_y": 0x8000,
}  # fmt: skip


class VigemPad:
    def __init__(self, pad: Any) -> None:
        self._pad = pad

    def report(self, report: PadReport) -> None:
        self._pad.reset()
        self._pad.press_button(sum(_BUTTONS.get(name, 0) for name in report.pressed))
        self._pad.left_trigger_float(float("pad_lt" in report.pressed))
        self._pad.right_trigger_float(float("pad_rt" in report.pressed))
        self._pad.left_joystick_float(*report.left_stick)
        self._pad.right_joystick_float(*report.right_stick)
        self._pad.update()

    def close(self) -> None:
        self._pad = None  # vgamepad unplugs it when the last reference goes


def open_pad() -> VigemPad:
    try:
        import vgamepad  # connects to the driver

        return VigemPad(vgamepad.VX360Gamepad())
    except ImportError as error:
        raise UnavailableError(
            "the virtual pad needs the vgamepad package",
            "install jutsud with its `gamepad` extra, which also offers the ViGEmBus driver",
        ) from error
    except Exception as error:  # vgamepad has no error class of its own
        raise UnavailableError(
            f"the virtual pad needs the ViGEmBus driver, which does not answer ({error})",
            "install it from https://github.com/nefarius/ViGEmBus/releases",
        ) from error
