"""Against fakes of PyObjC, in a process of its own: pynput picks its system once."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ACTIONS = (
    "{key: cmd+a}, {key: q}, {key: 1}, {key: '/'}, {key: media_next}, {type: 🍥},"
    " {click: mouse4}, {scroll: -1}, {move: [40, -200]}, {hold: mouse_right}, {move: [1, 0]},"
    " {key: f24}"
)
COMMAND, SHIFT = 0x10_0008, 0x2_0002


@pytest.fixture(scope="module")
def report():
    command = [sys.executable, "-m", "tests.actions.mac_fakes", ACTIONS]
    return json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2]))


def test_actions_become_quartz_events(report):
    assert report["posted"] == [
        {"key": 55, "down": True, "flags": COMMAND},
        {"key": 12, "down": True, "flags": COMMAND},
        {"key": 12, "down": False, "flags": COMMAND},
        {"key": 55, "down": False},
        *({"key": key, "down": down} for key in (0, 18) for down in (True, False)),
        {"key": 56, "down": True, "flags": SHIFT},
        {"key": 47, "down": True, "flags": SHIFT},
        {"key": 47, "down": False, "flags": SHIFT},
        {"key": 56, "down": False},
        {"media": 17 << 16 | 0xA00},
        {"media": 17 << 16 | 0xB00},
        {"key": 0, "down": True, "text": ["🍥", 2]},
        {"key": 0, "down": False, "text": ["🍥", 2]},
        {"OtherMouseDown": [100, 100, 3]},
        {"OtherMouseUp": [100, 100, 3]},
        {"lines": -1},
        {"MouseMoved": [140, 0, 0], "dx": 40, "dy": -200},
        {"RightMouseDown": [100, 100, 1]},
        {"RightMouseDragged": [101, 100, 1], "dx": 1, "dy": 0},
        {"RightMouseUp": [100, 100, 1]},
    ]
    assert "has no f24 key" in report["told"][0]


def test_the_players_shift_stays_down_and_out_of_text_on_a_new_layout(report):
    assert report["under_shift"] == [
        *({"key": 0, "down": down, "flags": SHIFT} for down in (True, False)),
        *({"key": 0, "down": down, "text": ["a", 1]} for down in (True, False)),
    ]


def test_the_lock_the_focus_and_only_the_players_hotkey_are_noticed(report):
    assert (report["locked"], report["profile"], report["told"][1:]) == ([], "game", ["hotkey"])


def test_accessibility_is_asked_for_awaited_and_diagnosed(report):
    assert report["asked"] == [1, []]
    assert report["denied"][0] == "fail"
    assert "Accessibility" in report["denied"][1]
