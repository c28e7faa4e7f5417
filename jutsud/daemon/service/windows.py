"""Two shortcuts: one in the Startup folder, one in the Start menu."""

import ctypes
import subprocess
import sys
import uuid
from collections.abc import Sequence
from pathlib import Path

from jutsud.daemon.service.files import DESCRIPTION, remove_all

assert sys.platform == "win32"

_CSIDL_STARTUP, _CSIDL_PROGRAMS, _CSIDL_FLAG_CREATE = 7, 2, 0x8000
_CLSCTX_INPROC_SERVER = 1
_SHELL_LINK = uuid.UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK = uuid.UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = uuid.UUID("0000010b-0000-0000-c000-000000000046").bytes_le
# Places in the interfaces' tables of methods.
_QUERY_INTERFACE, _RELEASE, _SAVE = 0, 2, 6
_SET_DESCRIPTION, _SET_WORKING_DIRECTORY, _SET_ARGUMENTS, _SET_PATH = 7, 9, 11, 20


def _files() -> list[Path]:
    files = []
    for folder in (_CSIDL_STARTUP, _CSIDL_PROGRAMS):
        name = ctypes.create_unicode_buffer(260)
        ctypes.oledll.shell32.SHGetFolderPathW(None, folder | _CSIDL_FLAG_CREATE, None, 0, name)
        files.append(Path(name.value, "jutsud.lnk"))
    return files


def install(command: Sequence[str]) -> list[Path]:
    link, file = ctypes.c_void_p(), ctypes.c_void_p()
    ctypes.oledll.ole32.CoInitialize(None)
    ctypes.oledll.ole32.CoCreateInstance(
        _SHELL_LINK, None, _CLSCTX_INPROC_SERVER, _I_SHELL_LINK, ctypes.byref(link)
    )
    _call(link, _SET_PATH, command[0])
    _call(link, _SET_ARGUMENTS, subprocess.list2cmdline(command[1:]))
    _call(link, _SET_WORKING_DIRECTORY, str(Path.home()))
    _call(link, _SET_DESCRIPTION, DESCRIPTION)
    _call(link, _QUERY_INTERFACE, _I_PERSIST_FILE, ctypes.byref(file))
    shortcuts = _files()
    for shortcut in shortcuts:
        _call(file, _SAVE, str(shortcut), 1)
    _call(file, _RELEASE)
    _call(link, _RELEASE)
    return shortcuts


def uninstall() -> list[Path]:
    return remove_all(_files())


def _call(interface: ctypes.c_void_p, place: int, *arguments: object) -> None:
    """Raises OSError if the method fails."""
    prototype = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[ctypes.c_void_p] * len(arguments))
    prototype(place, "method")(interface, *arguments)
