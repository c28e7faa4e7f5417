"""Sweeps XKB's layouts against libX11. JUTSUD_TEST_EVERY_LAYOUT=1 takes all that there are."""

import os
import string
from contextlib import closing
from xml.etree import ElementTree

import pytest

from jutsud.actions.x11.backend import X11Backend
from jutsud.errors import JutsudError
from jutsud.table.keys import NAMED_KEYS
from tests.actions.x11_rig import CAPS_LOCK, NUM_LOCK, XVFB_KEYBOARD, Typist, perform, set_layout

LAYOUTS = [
    "us", "us intl", "us dvp", "fr", "fr bepo", "de", "de neo", "ch", "cz", "tr f", "ca multix",
    "br", "jp", "ru", "gr", "il", "us,ru,fr,de", "ru,fr", "us -option caps:swapescape",
    "de -option caps:shiftlock", "fr -option lv3:caps_switch", "us -option shift:breaks_caps",
]  # fmt: skip
if os.environ.get("JUTSUD_TEST_EVERY_LAYOUT"):
    LAYOUTS = [
        f"{layout.findtext('configItem/name')} {variant}"
        for layout in ElementTree.parse("/usr/share/X11/xkb/rules/evdev.xml").iter("layout")
        if layout.findtext("configItem/name") != "custom"
        for variant in ["", *(name.text for name in layout.iterfind("*/variant/configItem/name"))]
    ]
KEYS = string.ascii_lowercase + string.punctuation + "éßф"
LETTER_KEYS = [*range(24, 34), *range(38, 48), *range(52, 61)]
NUM_LOCKED = 0x10
TEXT = "aZq 19@/?^`{é,É€ßЖфだ"
SYMBOLS = {"esc": "Escape", "ctrl": "Control_L", "enter": "Return", "backspace": "BackSpace"}


@pytest.fixture
def typist(xvfb):
    with Typist() as typist:
        typist.open_window()
        yield typist


def stroke(backend, typist, switches):
    """The last press that it caused."""
    for switch in switches:
        backend.send(switch, True)
    for switch in reversed(switches):
        backend.send(switch, False)
    return typist.presses()[-1]


def wrong_keys(backend, typist):
    typist.keys(*(sign * code for code in LETTER_KEYS for sign in (1, -1)))
    latin = not {"a", "e", "o"}.isdisjoint(press.text.lower() for press in typist.presses())
    for key in [*KEYS, *SYMBOLS]:
        try:
            press = stroke(backend, typist, backend.find(key))
        except JutsudError:
            continue
        same = key in (press.text, press.text.lower()) or press.text == key.upper()
        if key in SYMBOLS:
            same = press.name == SYMBOLS[key]
        # Caps Lock may change a letter's key, and a non-Latin keyboard's bear two characters.
        elif (key.isalpha() and typist.locks()[1] & ~NUM_LOCKED) or (
            not latin and not press.modifiers & 1
        ):
            continue
        if not same:
            yield key, press.name


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_key_is_right_or_refused_and_any_text_arrives(need, typist, layout):
    with closing(X11Backend()) as backend:
        set_layout(need, *layout.split())
        for group in range(layout.split()[0].count(",") + 1):
            typist.choose_group(group)
            for lock_key in (None, CAPS_LOCK, NUM_LOCK):
                if lock_key:
                    typist.tap(lock_key)
                locks = typist.locks()
                assert list(wrong_keys(backend, typist)) == []
                assert "".join(stroke(backend, typist, s).text for s in backend.spell(TEXT)) == TEXT
                assert typist.locks() == locks


@pytest.mark.parametrize(
    ("layout", "key", "codes"),
    [
        ("us", "a", [38]),
        ("us", "'?'", [50, 61]),
        ("fr", "a", [24]),
        ("fr", "1", [10]),
        ("fr", "é", [11]),
        ("fr", "'@'", [108, 19]),
        ("de neo", "slash", [51, 39]),
        ("de", "'`'", []),
        ("ru", "a", [38]),
        ("ru", "ф", [38]),
        ("ru", "'@'", []),
        ("ru,fr", "a", [24]),
        ("il", "a", [38]),
        ("de", "alt_gr", [108]),
        ("us -option altwin:swap_alt_win", "alt_r", [134]),
    ],
)
@pytest.mark.parametrize("caps_lock", [False, True])
def test_key_is_the_one_on_the_players_own_keyboard(need, typist, layout, key, codes, caps_lock):
    set_layout(need, "-device", str(XVFB_KEYBOARD), *layout.split())
    typist.keys(*[CAPS_LOCK, -CAPS_LOCK] * caps_lock, 65, -65)
    typist.presses()
    perform(f"{{key: {key}}}")
    assert [press.code for press in typist.presses()] == codes


def test_every_named_key_is_there_on_a_us_keyboard(xvfb):
    synonyms = ("ctrl", "shift", "alt", "cmd", "alt_gr")
    with closing(X11Backend()) as backend:
        assert len(set(map(backend.find, NAMED_KEYS))) == len(NAMED_KEYS) - len(synonyms)
