import json
from pathlib import Path

from jutsud.table.keys import NAMED_KEYS
from tests.actions.x11_rig import set_layout
from tests.wine import wine  # noqa: F401

SYNONYMS = ("ctrl", "shift", "alt", "cmd", "alt_gr")


def test_a_windows_program_receives_scan_codes_text_and_mouse(wine):  # noqa: F811
    report = json.loads(wine.run(Path(__file__).with_name("windows_game.py")))

    assert "runs as administrator" in report.pop("elevated")
    assert set(report.pop("findings").values()) == {"ok"}
    assert report == {
        "distinct_keys": len(NAMED_KEYS) - len(SYNONYMS),
        "keys": [
            [0x1D, True], [0x11, False], [0x48, True], [0x48, False], [0x38, True], [0x02, False],
        ],
        "all_by_scan_code": 12,
        "apps": ["python.exe", "python.exe"],
        "media": [0xB0],
        "text": "aZ é だ🍥",
        "text_under_ctrl_alt": ["aZ é だ🍥", True, True],
        "own_shift": True,
        "swapped_left": 0x08,  # the physical right button
        "side": [2],
        "corner": [1279, 719],
        "clicks": 1,
        "wheel": [-120],
        "pointer": [103, 98],
        "clicks_outside": 0,
        "own_hotkeys": 0,
        "troubles": ["the virtual pad", "program: cmd: cmd.exe ended with status 3"],
    }  # fmt: skip


def test_a_german_keyboard_gives_each_symbol_or_refuses(need, wine):  # noqa: F811
    set_layout(need, "de")
    read = json.loads(wine.run(Path(__file__).with_name("windows_layout.py"), *"zy/ф@"))
    # Wine writes nothing for an AltGr that a program sends, so that one shows as its scan codes.
    assert read == [*"zy/", None, [0x1D, 0xE038, 0x10]]
