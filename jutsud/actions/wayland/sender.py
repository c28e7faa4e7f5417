"""Writes events to an open uinput device. evdev would double the watchdog's memory."""

import os
import struct

from jutsud.actions.backend import Switch

_EVENT = struct.Struct("llHHi")  # a time, which the kernel fills in; type, code and value
_EV_SYN, _EV_KEY = 0, 1


class UinputSender:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def send(self, switch: Switch, down: bool) -> None:
        self.write(_EV_KEY, {int(switch.code): down})

    def write(self, kind: int, values: dict[int, int]) -> None:
        events = [(kind, code, value) for code, value in values.items()] + [(_EV_SYN, 0, 0)]
        os.write(self._descriptor, b"".join(_EVENT.pack(0, 0, *event) for event in events))

    def close(self) -> None: ...


def open_sender(descriptor: int) -> UinputSender:
    return UinputSender(descriptor)
