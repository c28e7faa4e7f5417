"""The virtual device, and what it takes to be allowed one."""

import evdev
from evdev import ecodes

from jutsud.actions.finding import UnavailableError

DEVICE_NAME = "jutsud"
UDEV_RULE = 'KERNEL=="uinput", SUBSYSTEM=="misc", TAG+="uaccess", OPTIONS+="static_node=uinput"'
_FIX = (
    f"run: echo '{UDEV_RULE}' | sudo tee /etc/udev/rules.d/60-jutsud.rules"
    " && echo uinput | sudo tee /etc/modules-load.d/jutsud.conf, then restart the computer"
)
BUTTONS = {"left": ecodes.BTN_LEFT, "right": ecodes.BTN_RIGHT, "middle": ecodes.BTN_MIDDLE}
# Nothing more: a device with joystick buttons would show up in games as a controller.
_EVENTS = {
    ecodes.EV_KEY: [*range(ecodes.KEY_ESC, ecodes.KEY_MICMUTE), *BUTTONS.values()],
    ecodes.EV_REL: [ecodes.REL_X, ecodes.REL_Y, ecodes.REL_WHEEL],
}


def create_device() -> evdev.UInput:
    class WriteOnly(evdev.UInput):
        def _find_device(self, fd: int) -> None:  # type: ignore[override]
            """evdev would try for two seconds to read the device back, which few users may."""

    try:
        return WriteOnly(dict(_EVENTS), name=DEVICE_NAME)
    except (evdev.UInputError, OSError) as error:
        raise UnavailableError(f"Wayland needs /dev/uinput to send keys: {error}", _FIX) from error
