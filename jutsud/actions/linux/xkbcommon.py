"""The calls of libxkbcommon that are in use. Its Python binding needs a compiler and lacks X11."""

import ctypes
from ctypes import c_char_p, c_int, c_uint32, c_void_p
from functools import cache
from typing import Any

from jutsud.actions.finding import UnavailableError

_NO_FLAGS = 0
MODS_DEPRESSED, MODS_LATCHED, MODS_LOCKED = 1, 2, 4
LAYOUT_DEPRESSED, LAYOUT_LOCKED = 16, 64


def _library(file: str, package: str, **signatures: tuple[Any, ...]) -> Any:
    try:
        library = ctypes.CDLL(file)
    except OSError as error:
        raise UnavailableError(
            f"{file} is missing, so the keyboard layout cannot be read",
            f"install it: on Debian and Ubuntu, `sudo apt install {package}`",
        ) from error
    for function, (result, *arguments) in signatures.items():
        getattr(library, function).restype = result
        getattr(library, function).argtypes = arguments
    return library


@cache
def xkb() -> Any:
    return _library(
        "libxkbcommon.so.0",
        "libxkbcommon0",
        xkb_context_new=(c_void_p, c_int),
        xkb_keymap_new_from_names=(c_void_p, c_void_p, c_void_p, c_int),
        xkb_keymap_new_from_string=(c_void_p, c_void_p, c_char_p, c_int, c_int),
        xkb_keymap_num_layouts=(c_uint32, c_void_p),
        xkb_keymap_unref=(None, c_void_p),
        xkb_keysym_from_name=(c_uint32, c_char_p, c_int),
        xkb_keysym_to_utf32=(c_uint32, c_uint32),
        xkb_state_key_get_one_sym=(c_uint32, c_void_p, c_uint32),
        xkb_state_new=(c_void_p, c_void_p),
        xkb_state_serialize_layout=(c_uint32, c_void_p, c_int),
        xkb_state_serialize_mods=(c_uint32, c_void_p, c_int),
        xkb_state_unref=(None, c_void_p),
        xkb_state_update_key=(c_int, c_void_p, c_uint32, c_int),
        xkb_state_update_mask=(c_int, c_void_p, *[c_uint32] * 6),
    )


@cache
def xkb_x11() -> Any:
    """Also the calls of libxcb, which it is linked to."""
    return _library(
        "libxkbcommon-x11.so.0",
        "libxkbcommon-x11-0",
        xcb_connect=(c_void_p, c_char_p, c_void_p),
        xcb_disconnect=(None, c_void_p),
        xkb_x11_get_core_keyboard_device_id=(c_int, c_void_p),
        xkb_x11_keymap_new_from_device=(c_void_p, c_void_p, c_void_p, c_int, c_int),
        xkb_x11_setup_xkb_extension=(c_int, c_void_p, c_int, c_int, c_int, *[c_void_p] * 4),
        xkb_x11_state_new_from_device=(c_void_p, c_void_p, c_void_p, c_int),
    )


def new_keymap(make: Any, *arguments: object) -> int | None:
    """Each has a context of its own, as a context serves one thread."""
    context = xkb().xkb_context_new(_NO_FLAGS)
    keymap = make(context, *arguments, _NO_FLAGS) if context else None
    xkb().xkb_context_unref(c_void_p(context))
    return keymap
