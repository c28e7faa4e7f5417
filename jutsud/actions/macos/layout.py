"""macOS's key codes, by the keyboard layout in use when jutsud started."""

from pynput._util.darwin import get_unicode_to_keycode_map
from pynput.keyboard import Key

from jutsud.actions.backend import Switch, Switches
from jutsud.actions.layout import Layout

# Indexed by key code. The marks stand for the ISO key, return and tab.
_US_KEYS = "asdfhgzxcv§bqweryt123465=97-80]ou[ip⏎lj'k;\\,/nm.⇥ `"
_NUMPAD = {
    "decimal": 65, "multiply": 67, "add": 69, "divide": 75, "enter": 76, "subtract": 78,
    **{str(digit): 82 + digit for digit in range(8)}, "8": 91, "9": 92,
}  # fmt: skip


class MacLayout(Layout):
    def __init__(self) -> None:
        # Read once: macOS ends a process that asks from any thread but the main one.
        codes = get_unicode_to_keycode_map()
        self._codes = {mark: code for mark, code in codes.items() if code < len(_US_KEYS)}

    def _named(self, name: str) -> Switch | None:
        if name.startswith("numpad_"):
            return Switch("key", _NUMPAD[name.removeprefix("numpad_")])
        if name not in Key.__members__:
            return None
        return Switch("media" if name.startswith("media_") else "key", Key[name].value.vk or 0)

    def _bearing(self, character: str) -> Switches:
        return (Switch("key", self._codes[character]),) if character in self._codes else ()

    def _at_us_place(self, character: str) -> Switch:
        return Switch("key", _US_KEYS.index(character))
