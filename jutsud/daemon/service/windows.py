"""Two shortcuts: one in the Startup folder, one in the Start menu."""

import ctypes
import subprocess
import sys
import uuid
from collections.abc import Sequence
from pathlib import Path

from jutsud import paths
from jutsud.daemon.launch import OPEN_WINDOW, RUN_DAEMON
from jutsud.daemon.service.files import DESCRIPTION, remove_all

assert sys.platform == "win32"

_CSIDL_STARTUP, _CSIDL_PROGRAMS, _CSIDL_FLAG_CREATE = 7, 2, 0x8000
_CLSCTX_INPROC_SERVER = 1
_SHELL_LINK = uuid.UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK = uuid.UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = uuid.UUID("0000010b-0000-0000-c000-000000000046").bytes_le
# Places in the interfaces' tables of methods.
_QUERY_INTERFACE, _RELEASE, _SAVE = 0, 2, 6
_SET_DESCRIPTION, _SET_WORKING_DIRECTORY, _SET_ARGUMENTS, _SET_ICON, _SET_PATH = 7, 9, 11, 17, 20


def add_login(jutsud: Sequence[str]) -> list[Path]:
    return [_write(_shortcut(_CSIDL_STARTUP), [*jutsud, *RUN_DAEMON])]


def remove_login() -> list[Path]:
    return remove_all([_shortcut(_CSIDL_STARTUP)])


def starts_at_login() -> bool:
    return _shortcut(_CSIDL_STARTUP).exists()


def add_launcher(jutsud: Sequence[str]) -> list[Path]:
    return [_write(_shortcut(_CSIDL_PROGRAMS), [*jutsud, *OPEN_WINDOW])]


def remove_launcher() -> list[Path]:
    return remove_all([_shortcut(_CSIDL_PROGRAMS)])


def _shortcut(folder: int) -> Path:
    name = ctypes.create_unicode_buffer(260)
    ctypes.oledll.shell32.SHGetFolderPathW(None, folder | _CSIDL_FLAG_CREATE, None, 0, name)
    return Path(name.value, "jutsud.lnk")


def _write(shortcut: Path, command: Sequence[str]) -> Path:
    link, file = ctypes.c_void_p(), ctypes.c_void_p()
    ctypes.windll.ole32.CoInitialize(None)  # fails harmlessly where Qt or OpenCV came first
    ctypes.oledll.ole32.CoCreateInstance(
        _SHELL_LINK, None, _CLSCTX_INPROC_SERVER, _I_SHELL_LINK, ctypes.byref(link)
    )
    _call(link, _SET_PATH, command[0])
    _call(link, _SET_ARGUMENTS, subprocess.list2cmdline(command[1:]))
    _call(link, _SET_WORKING_DIRECTORY, str(Path.home()))
    _call(link, _SET_DESCRIPTION, DESCRIPTION)
    _call(link, _SET_ICON, str(paths.DATA / "icon.ico"), 0)
    _call(link, _QUERY_INTERFACE, _I_PERSIST_FILE, ctypes.byref(file))
    _call(file, _SAVE, str(shortcut), 1)
    _call(file, _RELEASE)
    _call(link, _RELEASE)
    return shortcut


def _call(interface: ctypes.c_void_p, place: int, *arguments: object) -> None:
    """Raises OSError if the method fails."""
    prototype = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[ctypes.c_void_p] * len(arguments))
    prototype(place, "method")(interface, *arguments)
