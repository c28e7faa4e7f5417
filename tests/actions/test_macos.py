"""Against fakes of PyObjC, in a process of its own: pynput picks its system once."""

import json
import subprocess
import sys
from pathlib import Path

ACTIONS = (
    "{key: cmd+a}, {key: q}, {key: 1}, {key: '/'}, {key: media_next}, {type: 🍥},"
    " {click: right}, {scroll: -1}, {move: [40, -2]}, {key: f24}"
)
COMMAND = 1 << 20


def test_actions_become_quartz_events():
    command = [sys.executable, Path(__file__).with_name("mac_fakes.py"), ACTIONS]
    report = json.loads(subprocess.check_output(command))

    assert report["posted"] == [
        {"key": 55, "down": True, "flags": COMMAND},
        {"key": 12, "down": True, "flags": COMMAND},
        {"key": 12, "down": False, "flags": COMMAND},
        {"key": 55, "down": False},
        *({"key": key, "down": down} for key in (0, 18, 44) for down in (True, False)),
        {"media": 17 << 16 | 0xA00},
        {"media": 17 << 16 | 0xB00},
        {"key": 0, "down": True, "text": ["🍥", 2]},
        {"key": 0, "down": False, "text": ["🍥", 2]},
        {"RightMouseDown": [100, 100]},
        {"RightMouseUp": [100, 100]},
        {"lines": -1},
        {"MouseMoved": [140, 98], "dx": 40, "dy": -2},
    ]
    assert "has no f24 key" in report["told"][0]
    assert report["told"][1:] == ["hotkey"]
    assert report["denied"][0] == "fail"
    assert "Accessibility" in report["denied"][1]
