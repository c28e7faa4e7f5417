"""What a desktop around Wayland changes, on fake devices. tests/guest has the real ones."""

import os
import struct
import subprocess
from queue import SimpleQueue

import evdev
import pytest
from evdev import ecodes

from jutsud.actions.desktop import diagnose, open_desktop
from jutsud.actions.performer import Hooks, Performer
from jutsud.errors import JutsudError
from jutsud.table.loading import parse_table
from tests.daemon.waiting import eventually


class FakeUInput:
    """Its events go to a file."""

    file = None

    def __init__(self, events, name):
        self.fd = os.open(self.file, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        FakeUInput.declared = events

    def close(self):
        os.close(self.fd)


def story():
    words = []
    for *_, kind, code, value in struct.iter_unpack("llHHi", FakeUInput.file.read_bytes()):
        if kind == ecodes.EV_KEY:
            assert code in FakeUInput.declared[kind], "the kernel drops what was not declared"
            names = ecodes.keys[code]
            words.append("-+"[value] + (names if isinstance(names, str) else names[0]))
    return " ".join(words).replace("KEY_", "")


@pytest.fixture(autouse=True)
def desktop(home, xvfb, monkeypatch):
    """The X server stands in for XWayland, and there is no compositor."""
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(home))
    for name in ("SWAYSOCK", "XDG_CURRENT_DESKTOP", "XMODIFIERS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("jutsud.actions.wayland.layout._LEDS", home)
    monkeypatch.setattr("jutsud.actions.wayland.lock.LOCKERS", ())
    monkeypatch.setattr(evdev, "UInput", FakeUInput)
    monkeypatch.setattr(FakeUInput, "file", home / "events")
    monkeypatch.setattr(evdev, "list_devices", list)


def table(actions="{key: a}"):
    return parse_table(f"jutsus: {{a: {{signs: [ox], do: [{actions}]}}}}")


def perform(actions):
    troubles = []
    with Performer(open_desktop(), table(actions), Hooks(on_trouble=troubles.append)) as performer:
        performer.cast(table(actions).jutsus["a"])
        eventually(lambda: not performer.busy)
    return story() + "".join(troubles)


def test_a_character_outside_the_layout_needs_an_input_method(monkeypatch):
    assert perform("{type: aé}").startswith("a: the keyboard layout lacks U+00E9")
    monkeypatch.setenv("XMODIFIERS", "@im=ibus")
    by_number = "+LEFTCTRL +LEFTSHIFT +U -U -LEFTSHIFT -LEFTCTRL +E -E +9 -9 +SPACE -SPACE"
    assert perform("{type: é}") == by_number


def test_caps_lock_is_read_from_its_lamp(home):
    (home / "input3::capslock").mkdir()
    (home / "input3::capslock" / "brightness").write_bytes(b"1\n")
    assert perform("{type: Aa}") == "+A -A +LEFTSHIFT +A -A -LEFTSHIFT"


def test_gnomes_left_handed_mouse_swaps_no_click(home, monkeypatch):
    (home / "gsettings").write_bytes(b"#!/bin/sh\necho true")
    (home / "gsettings").chmod(0o755)
    monkeypatch.setenv("PATH", str(home))
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")
    assert perform("{click: left}, {click: mouse4}") == "+BTN_RIGHT -BTN_RIGHT +BTN_SIDE -BTN_SIDE"


def test_a_closed_uinput_gives_the_udev_rule(monkeypatch):
    def refuse(*arguments, **options):
        raise evdev.UInputError('"/dev/uinput" cannot be opened for writing')

    monkeypatch.setattr(FakeUInput, "__init__", refuse)
    with pytest.raises(JutsudError, match=r'^[^\n]*KERNEL=="uinput"[^\n]*$'):
        open_desktop()
    findings = {finding.topic: finding for finding in diagnose()}
    assert findings["input"].level == "fail"
    assert "jutsud profile" in findings["focus"].fix
    assert "jutsud pause" in findings["hotkey"].fix


def test_with_no_readable_keyboard_the_x_server_passes_the_hotkey_on(need):
    need("xdotool")
    heard = SimpleQueue()
    with Performer(open_desktop(), table(), Hooks(on_hotkey=lambda: heard.put(True))):
        subprocess.run(["xdotool", "key", "ctrl+alt+j"], check=True)
        assert heard.get(timeout=60)
    assert {finding.topic: finding.level for finding in diagnose()}["hotkey"] == "warn"
