"""macOS's key codes, by the keyboard layout in use."""

import threading
import time
from typing import Any, ClassVar

import Quartz
from pynput._util.darwin import keycode_context, keycode_to_string
from pynput.keyboard import Key

from jutsud.actions.backend import Switch, Switches
from jutsud.actions.layout import Layout

# Indexed by key code. The marks stand for the ISO key, return and tab.
_US_KEYS = "asdfhgzxcv§bqweryt123465=97-80]ou[ip⏎lj'k;\\,/nm.⇥ `"
_NUMPAD = {
    "decimal": 65, "multiply": 67, "add": 69, "divide": 75, "enter": 76, "subtract": 78,
    **{str(digit): 82 + digit for digit in range(8)}, "8": 91, "9": 92,
}  # fmt: skip
_SHIFT, _OPTION = Switch("key", 0x38), Switch("key", 0x3A)
_LEVELS = {0: (), 2: (_SHIFT,), 8: (_OPTION,), 10: (_SHIFT, _OPTION)}  # by UCKeyTranslate's bits
_FRESH_S = 0.5


class MacLayout(Layout):
    """macOS ends a process that asks for the layout off its main thread, so all share one copy."""

    _strokes: ClassVar[dict[str, Switches]] = {}
    _context: ClassVar[Any] = None

    def __init__(self) -> None:
        self._read_at = time.monotonic()
        if threading.current_thread() is threading.main_thread():
            self._read()

    def follow(self) -> None:
        """Call on the main thread."""
        if time.monotonic() - self._read_at >= _FRESH_S:
            self._read_at = time.monotonic()
            # News of another layout waits in the main thread's run loop.
            Quartz.CFRunLoopRunInMode(Quartz.kCFRunLoopDefaultMode, 0, False)
            self._read()

    def _read(self) -> None:
        with keycode_context() as context:
            if context != MacLayout._context:
                MacLayout._context = context
                MacLayout._strokes = {
                    keycode_to_string(context, code, bits): (*held, Switch("key", code))
                    for bits, held in reversed(_LEVELS.items())  # the fewest keys win
                    for code in range(len(_US_KEYS))
                }

    def _named(self, name: str) -> Switch | None:
        if name.startswith("numpad_"):
            return Switch("key", _NUMPAD[name.removeprefix("numpad_")])
        if name not in Key.__members__:
            return None
        return Switch("media" if name.startswith("media_") else "key", Key[name].value.vk or 0)

    def _bearing(self, character: str) -> Switches:
        return self._strokes.get(character, ())

    def _at_us_place(self, character: str) -> Switch:
        return Switch("key", _US_KEYS.index(character))
