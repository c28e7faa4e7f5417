"""What a desktop around Wayland changes, on fake devices. tests/guest has the real ones."""

import os
import shutil
import struct
import subprocess
from contextlib import closing
from queue import SimpleQueue

import evdev
import pytest
from evdev import ecodes

from jutsud.actions.desktop import diagnose, open_desktop
from jutsud.actions.performer import Hooks, Performer
from jutsud.actions.wayland.lock import open_lock
from jutsud.errors import JutsudError
from jutsud.table.keys import NAMED_KEYS
from jutsud.table.loading import parse_table
from tests.actions.x11_rig import running, set_layout
from tests.xlistener import wait_until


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


class FakeKeyboard:
    name = "A keyboard"

    def __init__(self):
        self.reader, self.writer = os.pipe()

    def capabilities(self):
        return {ecodes.EV_KEY: list(range(1, 100))}

    def active_keys(self):
        return []

    def fileno(self):
        return self.reader

    def read(self):
        if not (codes := os.read(self.reader, 64)):
            raise OSError("No such device")
        return [evdev.InputEvent(0, 0, ecodes.EV_KEY, code, 1) for code in codes]

    def close(self):
        os.close(self.reader)


@pytest.fixture(autouse=True)
def keyboards(home, xvfb, monkeypatch):
    """The X server stands in for XWayland, and there is no compositor."""
    plugged = {}
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(home))
    for name in ("SWAYSOCK", "XDG_CURRENT_DESKTOP", "XMODIFIERS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("jutsud.actions.wayland.layout._LEDS", home)
    monkeypatch.setattr("jutsud.actions.wayland.lock.LOCKERS", ())
    monkeypatch.setattr(evdev, "UInput", FakeUInput)
    monkeypatch.setattr(FakeUInput, "file", home / "events")
    monkeypatch.setattr(evdev, "list_devices", lambda: list(plugged))
    monkeypatch.setattr(evdev, "InputDevice", plugged.get)
    return plugged


def table(actions="{key: a}"):
    return parse_table(f"jutsus: {{a: {{signs: [ox], do: [{actions}]}}}}")


def perform(actions):
    troubles = []
    with Performer(open_desktop(), table(actions), Hooks(on_trouble=troubles.append)) as performer:
        performer.cast(table(actions).jutsus["a"])
        wait_until(lambda: not performer.busy)
    return story() + "".join(troubles)


def test_text_takes_the_layouts_levels_and_dead_keys(need):
    set_layout(need, "fr")
    assert perform("{type: 1ê}") == "+LEFTSHIFT +1 -1 -LEFTSHIFT +LEFTBRACE -LEFTBRACE +E -E"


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


def test_the_device_has_every_named_key():
    desktop = open_desktop()
    for key in NAMED_KEYS:
        desktop.backend.send(*desktop.backend.find(key), True)
    desktop.close()
    assert len(story().split()) == len(NAMED_KEYS)


def test_a_locker_that_tells_nobody_is_found_by_its_process(home, monkeypatch):
    name = f"lock{os.getpid()}"
    monkeypatch.setattr("jutsud.actions.wayland.lock.LOCKERS", {name})
    (home / name).symlink_to(shutil.which("sh"))
    with closing(open_lock()) as lock:
        assert not lock.is_locked()
        with running(home / name, stdin=subprocess.PIPE):
            wait_until(lock.is_locked)
        assert not lock.is_locked()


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


def test_the_hotkey_is_heard_from_a_keyboard_plugged_in_later(keyboards, monkeypatch):
    monkeypatch.setattr("jutsud.actions.wayland.listener._RESCAN_S", 0.02)
    heard, first, second = SimpleQueue(), FakeKeyboard(), FakeKeyboard()
    keyboards["event1"] = first
    with Performer(open_desktop(), table(), Hooks(on_hotkey=lambda: heard.put(True))):
        keyboards["event1"] = second
        os.close(first.writer)
        os.write(second.writer, bytes([ecodes.KEY_RIGHTCTRL, ecodes.KEY_LEFTALT, ecodes.KEY_J]))
        assert heard.get(timeout=20)
    os.close(second.writer)


def test_with_no_readable_keyboard_the_x_server_passes_the_hotkey_on(need):
    need("xdotool")
    heard = SimpleQueue()
    with Performer(open_desktop(), table(), Hooks(on_hotkey=lambda: heard.put(True))):
        subprocess.run(["xdotool", "key", "ctrl+alt+j"], check=True)
        assert heard.get(timeout=20)
    assert {finding.topic: finding.level for finding in diagnose()}["hotkey"] == "warn"
