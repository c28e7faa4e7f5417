"""A wired Xbox 360 pad, laid out as the kernel's xpad driver does it, so that games know it."""

from evdev import ecodes

from jutsud.actions.linux.uinput import axis, create_device
from jutsud.actions.pad import PadReport, direction

_BUTTONS = {
    "pad_a": ecodes.BTN_A, "pad_b": ecodes.BTN_B, "pad_x": ecodes.BTN_X, "pad_y": ecodes.BTN_Y,
    "pad_lb": ecodes.BTN_TL, "pad_rb": ecodes.BTN_TR, "pad_back": ecodes.BTN_SELECT,
    "pad_start": ecodes.BTN_START, "pad_guide": ecodes.BTN_MODE,
    "pad_left_stick": ecodes.BTN_THUMBL, "pad_right_stick": ecodes.BTN_THUMBR,
}  # fmt: skip
_TRIGGERS = {"pad_lt": ecodes.ABS_Z, "pad_rt": ecodes.ABS_RZ}
_LEFT_STICK, _RIGHT_STICK = (ecodes.ABS_X, ecodes.ABS_Y), (ecodes.ABS_RX, ecodes.ABS_RY)
_HAT = ecodes.ABS_HAT0X, ecodes.ABS_HAT0Y
_FULL_TILT, _FULL_TRIGGER = 32767, 255


class UinputPad:
    def __init__(self) -> None:
        axes = [
            *(axis(code, -_FULL_TILT - 1, _FULL_TILT) for code in _LEFT_STICK + _RIGHT_STICK),
            *(axis(code, 0, _FULL_TRIGGER) for code in _TRIGGERS.values()),
            *(axis(code, -1, 1) for code in _HAT),
        ]
        self._device = create_device(
            "the virtual pad",
            {ecodes.EV_KEY: list(_BUTTONS.values()), ecodes.EV_ABS: axes},
            name="Microsoft X-Box 360 pad (jutsud)",
            bustype=ecodes.BUS_USB,
            vendor=0x045E,
            product=0x028E,
            version=0x0114,
            max_effects=0,
        )

    def report(self, report: PadReport) -> None:
        """The kernel passes on only what has changed."""
        write = self._device.write
        for name, code in _BUTTONS.items():
            write(ecodes.EV_KEY, code, int(name in report.pressed))
        for name, code in _TRIGGERS.items():
            write(ecodes.EV_ABS, code, _FULL_TRIGGER * (name in report.pressed))
        for (x_code, y_code), (right, up), full in [
            (_LEFT_STICK, report.left_stick, _FULL_TILT),
            (_RIGHT_STICK, report.right_stick, _FULL_TILT),
            (_HAT, direction(report.pressed, "pad"), 1),
        ]:
            write(ecodes.EV_ABS, x_code, round(right * full))
            write(ecodes.EV_ABS, y_code, round(-up * full))
        self._device.syn()

    def close(self) -> None:
        self._device.close()


def open_pad() -> UinputPad:
    return UinputPad()
