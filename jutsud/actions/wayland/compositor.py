"""What the compositor does to our virtual device: its keymap, and whether it swaps buttons."""

import json
import os
import socket
import struct
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

DEVICE_NAME = "jutsud"
_TIMEOUT_S = 0.5
_DISPLAY, _REGISTRY = 1, 2  # object ids; each new one is the next number
_HAS_KEYBOARD = 2


class _Wire:
    """Enough of Wayland's protocol to be sent a keymap, which needs no window."""

    def __init__(self, connection: socket.socket) -> None:
        self.descriptors: list[int] = []
        self._connection = connection
        self._last_id = _DISPLAY

    def create(self, parent: int, opcode: int, arguments: bytes = b"") -> int:
        """Sends a request whose last argument is a new object."""
        self._last_id += 1
        header = struct.pack("IHH", parent, opcode, 12 + len(arguments))
        self._connection.sendall(header + arguments + struct.pack("I", self._last_id))
        return self._last_id

    def events(self, source: int) -> list[bytes]:
        """The arguments of an object's events of the first kind, until the compositor is done."""
        done, found = self.create(_DISPLAY, 0), []
        for sender, opcode, arguments in self._read():
            if sender == done:
                break
            if (sender, opcode) == (source, 0):
                found.append(arguments)
        return found

    def _read(self) -> Iterator[tuple[int, int, bytes]]:
        while True:
            sender, opcode, size = struct.unpack("IHH", self._take(8))
            yield sender, opcode, self._take(size - 8)

    def _take(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            more, descriptors, *_ = socket.recv_fds(self._connection, size - len(data), 8)
            self.descriptors += descriptors
            if not more:
                raise ConnectionResetError
            data += more
        return data


def read_keymap() -> bytes | None:
    """In XKB's text format. None if there is no compositor, or it has no keyboard."""
    name = os.environ.get("WAYLAND_DISPLAY", "wayland-0")
    with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(_TIMEOUT_S)
        connection.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", "")) / name))
        wire = _Wire(connection)
        try:
            return _ask_for_keymap(wire)
        finally:
            for descriptor in wire.descriptors:
                os.close(descriptor)
    return None


def _ask_for_keymap(wire: _Wire) -> bytes | None:
    seat_interface = struct.pack("I", 8) + b"wl_seat\0"
    offered = wire.events(wire.create(_DISPLAY, 1))
    for name in (offer[:4] for offer in offered if offer[4:16] == seat_interface):
        seat = wire.create(_REGISTRY, 0, name + seat_interface + struct.pack("I", 1))
        if any(struct.unpack("I", has)[0] & _HAS_KEYBOARD for has in wire.events(seat)):
            for keymap in wire.events(wire.create(seat, 1))[:1]:
                _, size = struct.unpack("II", keymap)
                return os.pread(wire.descriptors[0], size, 0).rstrip(b"\0") or None
    return None


def is_left_handed() -> bool:
    """KDE sets that for each mouse by itself, and so never for ours."""
    desktop = os.environ.get("XDG_CURRENT_DESKTOP", "").casefold()
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        if "SWAYSOCK" in os.environ:
            devices = json.loads(_output("swaymsg", "--raw", "--type", "get_inputs"))
            ours = [
                device.get("libinput", {}) for device in devices if device["name"] == DEVICE_NAME
            ]
            return any(settings.get("left_handed") == "enabled" for settings in ours)
        if "hyprland" in desktop:
            return bool(
                json.loads(_output("hyprctl", "-j", "getoption", "input:left_handed")).get("int")
            )
        if "gnome" in desktop:
            schema = "org.gnome.desktop.peripherals.mouse"
            return _output("gsettings", "get", schema, "left-handed").strip() == b"true"
    return False


def _output(*command: str) -> bytes:
    return subprocess.run(command, capture_output=True, check=True, timeout=_TIMEOUT_S).stdout
