import pytest

from jutsud.table.chords import key_name, parse_chord
from jutsud.table.keys import ALL_NAMES, NAMED_KEYS


@pytest.mark.parametrize(
    ("text", "chord"),
    [
        ("Control + Option + Del", ("ctrl", "alt", "delete")),
        ("Win+E", ("cmd", "e")),
        ("Right Ctrl+Page Up", ("ctrl_r", "page_up")),
        ("AltGr+É", ("alt_gr", "é")),
        ("Key.RETURN", ("enter",)),
        ("ArrowLeft", ("left",)),
        ("Numpad5", ("numpad_5",)),
        ("ctrl++", ("ctrl", "+")),
        ("ctrl + -", ("ctrl", "-")),
        ("+", ("+",)),
        ("KEY_LEFTCTRL+KEY_R+KEY_KP1+KEY_LEFTBRACE", ("ctrl_l", "r", "numpad_1", "[")),
        ("Control_L+Prior+XK_Next+eacute", ("ctrl_l", "page_up", "page_down", "é")),
        ("XF86AudioPlay+XF86XK_AudioMute", ("media_play_pause", "media_volume_mute")),
        ("LWin+NumpadMult+{BS}+XButton1", ("cmd_l", "numpad_multiply", "backspace", "mouse4")),
        ("RMB+BTN_SOUTH+pad R2+dpad-up", ("mouse_right", "pad_a", "pad_rt", "pad_up")),
    ],
)
def test_spellings(text, chord):
    assert parse_chord(text) == chord


def test_every_key_goes_by_its_own_name():
    assert [parse_chord(name.upper()) for name in ALL_NAMES] == [(name,) for name in ALL_NAMES]


@pytest.mark.parametrize("text", ["", " ", "ctrl+", "+a", "a+A", "hello", "f25", "\x1b", "a++b"])
def test_refused(text):
    with pytest.raises(ValueError, match="key"):
        parse_chord(text)


def hint(word):
    with pytest.raises(ValueError, match="unknown key") as caught:
        key_name(word)
    return str(caught.value).partition("; ")[2]


@pytest.mark.parametrize(
    ("typo", "key"),
    [("crtl", "ctrl"), ("escpe", "esc"), ("KEY_ENTR", "enter"), ("voluem_up", "media_volume_up")],
)
def test_a_typo_gets_its_key(typo, key):
    assert hint(typo) == f"did you mean {key!r}?"


@pytest.mark.parametrize(
    "word", ["f25", "fn", "mouse6", "jump", "tap", "pad_z", "Browser_Back", "XF86Mail", "KEY_NEXT"]
)
def test_another_key_gets_no_guess(word):
    assert "did you mean" not in hint(word)


def test_other_ways_to_say_it_are_explained():
    assert (hint("^c"), hint("WheelUp")) == (
        "write ^ as ctrl+",
        "the action 'scroll' turns the wheel",
    )


def test_no_name_in_the_kernel_gets_a_guess_and_every_key_has_its_name_there():
    ecodes = pytest.importorskip("evdev.ecodes")
    accepted = set()
    for name in (name for name in ecodes.ecodes if name.startswith(("KEY_", "BTN_"))):
        try:
            accepted.add(key_name(name))
        except ValueError:
            assert "did you mean" not in hint(name)
    assert set(NAMED_KEYS) - accepted == {"ctrl", "shift", "alt", "alt_gr", "cmd"}
