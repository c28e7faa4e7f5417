"""The Win32 calls in use. Those with handles need their types, or ctypes cuts them to 32 bits."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import wintypes as w
from typing import Any


def _library(name: str, **signatures: tuple[Any, ...]) -> Any:
    library = ctypes.WinDLL(name)  # type: ignore[attr-defined, unused-ignore]
    for function, (result, *arguments) in signatures.items():
        getattr(library, function).restype = result
        getattr(library, function).argtypes = arguments
    return library


_INT = ctypes.c_int
user32 = _library(
    "user32",
    CloseDesktop=(w.BOOL, w.HANDLE),
    CreateWindowExW=(w.HWND, w.DWORD, w.LPCWSTR, w.LPCWSTR, w.DWORD, *[_INT] * 4, *[w.HANDLE] * 4),
    DestroyWindow=(w.BOOL, w.HWND),
    FindWindowExW=(w.HWND, w.HWND, w.HWND, w.LPCWSTR, w.LPCWSTR),
    GetAncestor=(w.HWND, w.HWND, w.UINT),
    GetAsyncKeyState=(w.SHORT, _INT),
    GetClassNameW=(_INT, w.HWND, w.LPWSTR, _INT),
    GetForegroundWindow=(w.HWND,),
    GetKeyboardLayout=(w.HKL, w.DWORD),
    GetRawInputData=(_INT, w.LPARAM, w.UINT, w.LPVOID, w.LPUINT, w.UINT),
    GetUserObjectInformationW=(w.BOOL, w.HANDLE, _INT, w.LPVOID, w.DWORD, w.LPDWORD),
    GetWindowLongW=(w.LONG, w.HWND, _INT),
    GetWindowTextW=(_INT, w.HWND, w.LPWSTR, _INT),
    GetWindowThreadProcessId=(w.DWORD, w.HWND, w.LPDWORD),
    IsWindowVisible=(w.BOOL, w.HWND),
    MapVirtualKeyExW=(w.UINT, w.UINT, w.UINT, w.HKL),
    OpenInputDesktop=(w.HANDLE, w.DWORD, w.BOOL, w.DWORD),
    SetThreadDpiAwarenessContext=(w.HANDLE, w.HANDLE),
    VkKeyScanExW=(w.SHORT, w.WCHAR, w.HKL),
    WindowFromPoint=(w.HWND, w.POINT),
)
wtsapi32 = _library(
    "wtsapi32",
    WTSFreeMemory=(None, w.LPVOID),
    WTSQuerySessionInformationW=(w.BOOL, w.HANDLE, w.DWORD, _INT, w.LPVOID, w.LPDWORD),
)
_kernel32 = _library(
    "kernel32",
    CloseHandle=(w.BOOL, w.HANDLE),
    OpenProcess=(w.HANDLE, w.DWORD, w.BOOL, w.DWORD),
    QueryFullProcessImageNameW=(w.BOOL, w.HANDLE, w.DWORD, w.LPWSTR, w.LPDWORD),
)
_advapi32 = _library(
    "advapi32",
    OpenProcessToken=(w.BOOL, w.HANDLE, w.DWORD, w.PHANDLE),
    GetTokenInformation=(w.BOOL, w.HANDLE, _INT, w.LPVOID, w.DWORD, w.LPDWORD),
)
_QUERY_LIMITED_INFORMATION, _TOKEN_QUERY, _TOKEN_ELEVATION = 0x1000, 8, 20
STORE_WINDOW_CLASS = "Windows.UI.Core.CoreWindow"


def content_of(window: int | None) -> int | None:
    """A Store or Game Pass program's window lies inside a frame that belongs to Windows."""
    return window and (user32.FindWindowExW(window, None, STORE_WINDOW_CLASS, None) or window)


def process_of(window: int | None) -> int:
    pid = w.DWORD()
    user32.GetWindowThreadProcessId(window, ctypes.byref(pid))
    return pid.value


def program_of(pid: int) -> str:
    """The path of a process's .exe. Empty if it will not say."""
    path = ctypes.create_unicode_buffer(1024)
    with _opened(pid) as process:
        _kernel32.QueryFullProcessImageNameW(process, 0, path, ctypes.byref(w.DWORD(len(path))))
    return path.value


def is_elevated(pid: int) -> bool:
    """Whether a process runs as administrator. False if it will not say."""
    token, elevated, size = w.HANDLE(), w.DWORD(), w.DWORD()
    with _opened(pid) as process:
        if _advapi32.OpenProcessToken(process, _TOKEN_QUERY, ctypes.byref(token)):
            answer = (ctypes.byref(elevated), ctypes.sizeof(elevated), ctypes.byref(size))
            _advapi32.GetTokenInformation(token, _TOKEN_ELEVATION, *answer)
            _kernel32.CloseHandle(token)
    return bool(elevated.value)


@contextmanager
def _opened(pid: int) -> Iterator[int | None]:
    process = _kernel32.OpenProcess(_QUERY_LIMITED_INFORMATION, False, pid)
    try:
        yield process  # a call on None just fails
    finally:
        if process:
            _kernel32.CloseHandle(process)
