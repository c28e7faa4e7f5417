import pytest

from jutsud.table.keys import NAMED_KEYS, parse_chord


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
    ],
)
def test_spellings(text, chord):
    assert parse_chord(text) == chord


def test_every_key_goes_by_its_own_name():
    assert [parse_chord(name.upper()) for name in NAMED_KEYS] == [(name,) for name in NAMED_KEYS]


@pytest.mark.parametrize("text", ["", " ", "ctrl+", "+a", "a+A", "hello", "f25", "\x1b", "a++b"])
def test_refused(text):
    with pytest.raises(ValueError, match="key"):
        parse_chord(text)
