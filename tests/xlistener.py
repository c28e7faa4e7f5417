"""Another X client: a window that records the keys and clicks that reach it."""

import os
from dataclasses import dataclass

from Xlib import XK, X, Xatom
from Xlib.display import Display

from tests.daemon.waiting import eventually as wait_until

XK.load_keysym_group("xf86")
_NAMES = {
    keysym: name.removeprefix("XK_").replace("XF86_", "XF86")
    for name, keysym in reversed(vars(XK).items())
    if name.startswith("XK_")
}
_KINDS = {X.KeyPress: "down", X.KeyRelease: "up", X.ButtonPress: "down", X.ButtonRelease: "up"}


@dataclass(frozen=True)
class XEvent:
    kind: str  # down or up
    name: str  # the key's unshifted symbol (1, a, Control_L, XF86AudioPlay), or button1
    code: int
    time_ms: int  # by the server's clock
    send_event: bool

    def __str__(self):
        return f"{self.kind}:{self.name}"


class XListener:
    """Opens on DISPLAY and takes the focus. The server queues events until they are asked for.

    with XListener() as game:
        ...
        assert game.presses() == ["1", "2"]
        assert not any(event.send_event for event in game.events())
    """

    def __init__(self, title="listener", app="listener", x=0, pid=None):
        self.display = Display()
        self.display.change_keyboard_control(auto_repeat_mode=X.AutoRepeatModeOff)
        self._events = []
        mask = X.KeyPressMask | X.KeyReleaseMask | X.ButtonPressMask | X.ButtonReleaseMask
        self.root = self.display.screen().root
        self.window = self.root.create_window(x, 0, 400, 400, 0, X.CopyFromParent, event_mask=mask)
        self.window.set_wm_class(app, app)
        self.window.change_property(
            self.display.get_atom("_NET_WM_PID"), Xatom.CARDINAL, 32, [pid or os.getpid()]
        )
        self.set_title(title)
        self.window.map()
        wait_until(lambda: self.window.get_attributes().map_state == X.IsViewable)
        self.focus()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.display.close()

    def set_title(self, title):
        name, utf8 = self.display.get_atom("_NET_WM_NAME"), self.display.get_atom("UTF8_STRING")
        self.window.change_property(name, utf8, 8, title.encode())
        self.display.sync()

    def focus(self):
        self.window.set_input_focus(X.RevertToParent, X.CurrentTime)
        self.display.sync()

    def take_pointer(self):
        self.window.warp_pointer(100, 100)
        self.display.sync()

    def events(self):
        """Everything so far."""
        self.display.sync()
        while self.display.pending_events():
            event = self.display.next_event()
            if kind := _KINDS.get(event.type):
                seen = (self._name(event), event.detail, event.time, bool(event.send_event))
                self._events.append(XEvent(kind, *seen))
        return list(self._events)

    def presses(self):
        return [event.name for event in self.events() if event.kind == "down"]

    def story(self):
        """Like 'down:Control_L down:1 up:1 up:Control_L'."""
        return " ".join(map(str, self.events()))

    def anything_down(self):
        """By the server's own state, whichever window has the focus."""
        buttons = X.Button1Mask | X.Button2Mask | X.Button3Mask
        return any(self.display.query_keymap()) or bool(self.root.query_pointer().mask & buttons)

    def _name(self, event):
        if event.type in (X.ButtonPress, X.ButtonRelease):
            return f"button{event.detail}"
        keysym = self.display.get_keyboard_mapping(event.detail, 1)[0][0]
        return _NAMES.get(keysym, hex(keysym))
