from jutsud.text import printable, printable_lines


def test_control_codes_are_spelled_out():
    assert printable("a\x1b[2J\r\nb\x9b\u202e") == r"a\x1b[2J\r\nb\x9b\u202e"
    assert printable_lines("a\x07\nb") == "a\\x07\nb"


def test_any_script_stays_as_it_is():
    name = "火遁 \N{NO-BREAK SPACE}é 🧑\u200d🚀 C:\\games"
    assert printable(name) == name
