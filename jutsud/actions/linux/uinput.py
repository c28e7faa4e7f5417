"""Virtual devices of the kernel's, and what it takes to be allowed one."""

from typing import Any

import evdev

from jutsud.actions.finding import UnavailableError

UDEV_RULE = 'KERNEL=="uinput", SUBSYSTEM=="misc", TAG+="uaccess", OPTIONS+="static_node=uinput"'
_FIX = (
    f"run `echo '{UDEV_RULE}' | sudo tee /etc/udev/rules.d/60-jutsud.rules"
    " && echo uinput | sudo tee /etc/modules-load.d/jutsud.conf`, then restart the computer"
)


def create_device(purpose: str, events: dict[int, Any], **identity: Any) -> evdev.UInput:
    class WriteOnly(evdev.UInput):
        def _find_device(self, fd: int) -> None:  # type: ignore[override]
            """evdev would try for two seconds to read the device back, which few users may."""

    try:
        return WriteOnly(events, **identity)
    except (evdev.UInputError, OSError) as error:
        raise UnavailableError(f"{purpose} needs /dev/uinput: {error}", _FIX) from error


def axis(code: int, low: int, high: int) -> tuple[int, evdev.AbsInfo]:
    return code, evdev.AbsInfo(value=0, min=low, max=high, fuzz=0, flat=0, resolution=0)
