import sys
from unittest.mock import MagicMock

import pytest

from jutsud.actions.finding import UnavailableError
from jutsud.actions.pad import open_pad_device, pad_report
from jutsud.table.keys import PAD_BUTTONS


@pytest.mark.parametrize(
    ("pressed", "steered", "left_stick"),
    [
        ("up", (0, 0), (0, 1)),
        ("left down", (0, 0), (-1, -1)),
        ("left right", (0, 0), (0, 0)),
        ("up", (0.25, -0.5), (0.25, 1)),
        ("", (3, -3), (1, -1)),
    ],
)
def test_directions_and_steering_share_a_stick(pressed, steered, left_stick):
    names = [f"pad_left_stick_{way}" for way in pressed.split()]
    assert pad_report(names, {"left_stick": steered})[1:] == (left_stick, (0, 0))


def test_vgamepad_gets_each_button_as_a_bit_of_its_own(monkeypatch):
    monkeypatch.setitem(sys.modules, "vgamepad", vgamepad := MagicMock())
    pad, driver = open_pad_device("windows"), vgamepad.VX360Gamepad()
    pad.report(pad_report([*PAD_BUTTONS, "pad_rt", "pad_right_stick_down"], {}))
    driver.press_button.assert_called_once_with(0xFFFF - 0x800)  # XInput leaves that bit unused
    driver.right_trigger_float.assert_called_once_with(1.0)
    driver.right_joystick_float.assert_called_once_with(0, -1)
    assert driver.mock_calls[-1][0] == "update"


@pytest.mark.parametrize(
    ("system", "vgamepad", "cause"),
    [
        ("macos", None, "macOS has no virtual pad"),
        ("windows", None, "needs the vgamepad package"),
        ("windows", MagicMock(VX360Gamepad=lambda: 1 / 0), "needs the ViGEmBus driver"),
    ],
)
def test_a_missing_pad_says_what_is_missing(monkeypatch, system, vgamepad, cause):
    monkeypatch.setitem(sys.modules, "vgamepad", vgamepad)
    with pytest.raises(UnavailableError, match=cause):
        open_pad_device(system)
