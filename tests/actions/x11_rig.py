"""A real X server's other occupants: the player's keyboard, a client that reads text, programs."""

import ctypes
import os
import subprocess
from contextlib import contextmanager
from ctypes import c_ulong, c_void_p
from typing import NamedTuple

from jutsud.actions.desktop import open_desktop
from jutsud.actions.performer import Hooks, Performer
from jutsud.table.loading import parse_table
from tests.daemon.waiting import eventually

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
XVFB_KEYBOARD = 7  # not XTest's, and so the player's
SHIFT, CTRL, ALT, CAPS_LOCK, NUM_LOCK, A, W, J = 50, 37, 64, 66, 77, 38, 25, 44


@contextmanager
def performing(actions, when=None, **hooks):
    """Yields the performer and a function that casts, and by default waits for the end."""
    text = f"jutsus: {{test: {{signs: [ram], do: [{actions}]}}}}"
    table = parse_table(f"profiles: {{game: {{when: {when}, {text}}}}}" if when else text)
    with Performer(open_desktop(), table, Hooks(**hooks)) as performer:

        def cast(wait=True):
            performer.cast(next(table.all_jutsus()), "game" if when else None)
            eventually(lambda: not (wait and performer.busy))

        yield performer, cast


def perform(actions):
    with performing(actions) as (_, cast):
        cast()


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def window_manager(home):
    command = ("openbox", "--sm-disable", "--startup", f"touch {home / 'managed'}")
    with running(*command, env=os.environ | {"HOME": str(home)}, **QUIET):
        eventually((home / "managed").exists)
        yield


def set_layout(need, *layout):
    need("setxkbmap")
    subprocess.run(["setxkbmap", "-option", "", *layout], check=True)


class Press(NamedTuple):
    code: int
    modifiers: int
    name: str  # of its keysym
    text: str


class Typist:
    """Types on a keyboard of its own, and reads each press as libX11 gives it to any program."""

    def __init__(self):
        names = ("libX11.so.6", "libXi.so.6", "libXtst.so.6", "libxkbcommon.so.0")
        self._x, xi, self._xtest, self._xkb = map(ctypes.CDLL, names)
        x = self._x
        x.XOpenDisplay.restype = xi.XOpenDevice.restype = c_void_p
        x.XDefaultRootWindow.restype = x.XCreateSimpleWindow.restype = c_ulong
        x.XKeysymToString.restype = ctypes.c_char_p
        self._display = display = c_void_p(x.XOpenDisplay(None))
        self._keyboard = c_void_p(xi.XOpenDevice(display, c_ulong(XVFB_KEYBOARD)))
        self._root = c_ulong(x.XDefaultRootWindow(display))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._x.XCloseDisplay(self._display)

    def open_window(self):
        x, display, black = self._x, self._display, c_ulong(0)
        window = c_ulong(x.XCreateSimpleWindow(display, self._root, 0, 0, 9, 9, 0, black, black))
        x.XSelectInput(display, window, c_ulong(1))  # key presses
        x.XMapWindow(display, window)
        x.XSetInputFocus(display, window, 0, c_ulong(0))
        x.XAutoRepeatOff(display)
        x.XKeysymToKeycode(display, c_ulong(0x20))  # from now on it follows the layout
        x.XSync(display, False)

    def keys(self, *codes):
        """A negative code is a release."""
        for code in codes:
            self._xtest.XTestFakeDeviceKeyEvent(
                self._display, self._keyboard, abs(code), code > 0, None, 0, c_ulong(0)
            )
        self._x.XSync(self._display, False)

    def tap(self, code):
        self.keys(code, -code)

    def choose_group(self, group):
        self._x.XkbLockGroup(self._display, 0x100, group)
        self._x.XSync(self._display, False)

    def locks(self):
        """The locked group and modifiers."""
        state = (ctypes.c_ubyte * 32)()
        self._x.XkbGetState(self._display, 0x100, state)
        return state[1], state[9]

    def presses(self):
        """Those since the last call."""
        x, display, found = self._x, self._display, []
        event, keysym = (ctypes.c_uint * 48)(), c_ulong()
        x.XSync(display, False)
        while x.XPending(display):
            x.XNextEvent(display, event)
            if event[0] == 34:
                x.XRefreshKeyboardMapping(event)
            elif event[0] == 2:
                x.XLookupString(event, None, 0, ctypes.byref(keysym), None)
                name = (x.XKeysymToString(keysym) or b"").decode()
                point = self._xkb.xkb_keysym_to_utf32(keysym.value)
                found.append(Press(event[21], event[20], name, chr(point) if point else ""))
        return found
