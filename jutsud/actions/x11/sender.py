"""Presses keys and buttons through XTest, which programs cannot tell from a keyboard's.

Keys are sent as the core keyboard itself. XTest's own keyboard has a layout of its own, which
need not be the player's, and a key that it presses stays down on it after the player lets go.
"""

from typing import Any

from Xlib import X
from Xlib.protocol import rq

from jutsud.actions.backend import Switch
from jutsud.actions.x11.connection import connect, disconnect

_XKB, _XINPUT, _XTEST = "XKEYBOARD", "XInputExtension", "XTEST"
_CORE_KEYBOARD = 0x100
_XTEST_POINTER = 4  # the server makes it right after the two core devices
_DEVICE_KEY_PRESS, _DEVICE_KEY_RELEASE = 1, 2  # counted from XInput's first event


def _header(minor_opcode: int) -> tuple[Any, ...]:
    return rq.Card8("opcode"), rq.Opcode(minor_opcode), rq.RequestLength()


_REPLY_HEADER = rq.Card16("sequence_number"), rq.ReplyLength()


# python-xlib has none of these requests.
class _UseXkb(rq.ReplyRequest):  # type: ignore[misc]
    _request = rq.Struct(*_header(0), rq.Card16("major"), rq.Card16("minor"))
    _reply = rq.Struct(rq.ReplyCode(), rq.Pad(1), *_REPLY_HEADER, rq.Pad(24))


class _GetState(rq.ReplyRequest):  # type: ignore[misc]
    _request = rq.Struct(*_header(4), rq.Card16("device"), rq.Pad(2))
    _reply = rq.Struct(
        rq.ReplyCode(), rq.Card8("device"), *_REPLY_HEADER,
        rq.Pad(3), rq.Card8("locked"), rq.Pad(20),
    )  # fmt: skip


class _SetLocks(rq.Request):  # type: ignore[misc]
    _request = rq.Struct(
        *_header(5), rq.Card16("device"), rq.Card8("affected"), rq.Card8("locked"), rq.Pad(8)
    )


class _FakeDeviceKey(rq.Request):  # type: ignore[misc]
    _request = rq.Struct(
        *_header(2), rq.Card8("event"), rq.Card8("code"), rq.Pad(29), rq.Card8("device")
    )


class _GetButtonMap(rq.ReplyRequest):  # type: ignore[misc]
    _request = rq.Struct(*_header(28), rq.Card8("device"), rq.Pad(3))
    _reply = rq.Struct(
        rq.ReplyCode(), rq.Pad(1), *_REPLY_HEADER,
        rq.LengthOf("map", 1), rq.Pad(23), rq.List("map", rq.Card8Obj),
    )  # fmt: skip


class X11Sender:
    def __init__(self) -> None:
        self._display = connect(_XTEST, _XINPUT, _XKB)
        self._extensions = {
            name: self._display.query_extension(name) for name in (_XTEST, _XINPUT, _XKB)
        }
        self._request(_UseXkb, _XKB, major=1, minor=0)
        self._keyboard = self._request(_GetState, _XKB, device=_CORE_KEYBOARD).device

    def send(self, switch: Switch, down: bool) -> None:
        code = int(switch.code)
        if switch.kind == "button":
            self._display.xtest_fake_input(X.ButtonPress if down else X.ButtonRelease, code)
        elif switch.kind == "character" and down:
            self._press_without_caps_lock(code)
        else:
            self._key(code, down)
        self._sync()

    def move(self, x: int, y: int, relative: bool) -> None:
        self._display.xtest_fake_input(X.MotionNotify, detail=relative, x=x, y=y)
        self._sync()

    def button_map(self) -> list[int]:
        """Of XTest's own mouse. The core pointer's map applies after it."""
        return list(self._request(_GetButtonMap, _XINPUT, device=_XTEST_POINTER).map)

    def close(self) -> None:
        disconnect(self._display)

    def _press_without_caps_lock(self, code: int) -> None:
        """Programs would make a capital of a borrowed key's letter."""
        if not self._request(_GetState, _XKB, device=self._keyboard).locked & X.LockMask:
            self._key(code, True)
            return
        # All in one write, so that nothing can end jutsud while the lock is off.
        self._request(_SetLocks, _XKB, device=self._keyboard, affected=X.LockMask, locked=0)
        self._key(code, True)
        self._request(
            _SetLocks, _XKB, device=self._keyboard, affected=X.LockMask, locked=X.LockMask
        )

    def _key(self, code: int, down: bool) -> None:
        # The server ignores a press until the last one sent is released, even if the player's
        # keyboard has let that key up since. No window receives the release of a key that is up.
        for kind in (_DEVICE_KEY_RELEASE, _DEVICE_KEY_PRESS) if down else (_DEVICE_KEY_RELEASE,):
            event = self._extensions[_XINPUT].first_event + kind
            self._request(_FakeDeviceKey, _XTEST, event=event, code=code, device=self._keyboard)

    def _sync(self) -> None:
        self._display.sync()
        while self._display.pending_events():  # layout changes come to every connection
            self._display.next_event()

    def _request(self, request: Any, extension: str, **fields: int) -> Any:
        opcode = self._extensions[extension].major_opcode
        return request(display=self._display.display, opcode=opcode, **fields)


def open_sender(descriptor: int | None) -> X11Sender:
    return X11Sender()
