"""Against a fake of evdev's two device classes: there is no /dev/uinput to test with."""

import os
import subprocess
from queue import SimpleQueue
from typing import ClassVar

import evdev
import pytest
from evdev import ecodes

from jutsud.actions.desktop import diagnose, open_desktop
from jutsud.actions.performer import Hooks, Performer
from jutsud.errors import JutsudError
from jutsud.table.keys import NAMED_KEYS
from jutsud.table.loading import parse_table
from tests.xlistener import wait_until


class FakeUInput:
    story: ClassVar[list] = []

    def __init__(self, events, name):
        self.events, self.unsent = events, []

    def write(self, kind, code, value):
        assert code in self.events[kind], "the kernel drops what the device did not declare"
        names = ecodes.bytype[kind][code]
        name = (names if isinstance(names, str) else names[0]).removeprefix("KEY_")
        self.unsent.append(f"{name}={value}" if kind == ecodes.EV_REL else "-+"[value] + name)

    def syn(self):
        self.story.extend(self.unsent)
        self.unsent.clear()

    def close(self): ...


class FakeKeyboard:
    name = "A keyboard"

    def __init__(self):
        self.reader, self.writer = os.pipe()

    def capabilities(self):
        return {ecodes.EV_KEY: list(range(1, 100))}

    def fileno(self):
        return self.reader

    def read(self):
        if not (codes := os.read(self.reader, 64)):
            raise OSError("No such device")
        return [evdev.InputEvent(0, 0, ecodes.EV_KEY, code, 1) for code in codes]

    def close(self):
        os.close(self.reader)


@pytest.fixture(autouse=True)
def keyboards(home, monkeypatch):
    plugged = {}
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    monkeypatch.setattr(evdev, "UInput", FakeUInput)
    monkeypatch.setattr(FakeUInput, "story", [])
    monkeypatch.setattr(evdev, "list_devices", lambda: list(plugged))
    monkeypatch.setattr(evdev, "InputDevice", plugged.get)
    return plugged


def table(actions="{key: a}"):
    return parse_table(f"jutsus: {{a: {{signs: [ox], do: [{actions}]}}}}")


def perform(actions):
    with Performer(open_desktop(), table(actions), Hooks(on_trouble=pytest.fail)) as performer:
        performer.cast(table(actions).jutsus["a"])
        wait_until(lambda: not performer.busy)
    return " ".join(FakeUInput.story)


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ("{key: ctrl+1}", "+LEFTCTRL +1 -1 -LEFTCTRL"),
        ("{click: left}, {scroll: -1}", "+BTN_LEFT -BTN_LEFT REL_WHEEL=-1"),
        ("{move: [40, -2]}", "REL_X=40 REL_Y=-2"),
        ("{type: 'A !'}", "+LEFTSHIFT +A -A -LEFTSHIFT +SPACE -SPACE +LEFTSHIFT +1 -1 -LEFTSHIFT"),
        ("{type: é}", "+LEFTCTRL +LEFTSHIFT +U -U -LEFTSHIFT -LEFTCTRL +E -E +9 -9 +SPACE -SPACE"),
    ],
)
def test_actions_become_kernel_events(actions, expected):
    assert perform(actions) == expected


def test_the_device_has_every_named_key():
    desktop = open_desktop()
    for key in NAMED_KEYS:
        desktop.backend.send(*desktop.backend.find(key), True)
    desktop.close()
    assert len(FakeUInput.story) == len(NAMED_KEYS)


def test_the_layout_comes_from_the_x_server(need, xvfb):
    need("setxkbmap")
    subprocess.run(["setxkbmap", "fr"], check=True)
    assert perform("{key: a}, {type: é1}") == "+Q -Q +2 -2 +LEFTSHIFT +1 -1 -LEFTSHIFT"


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


def test_with_no_readable_keyboard_the_x_server_passes_the_hotkey_on(need, xvfb):
    need("xdotool")
    heard = SimpleQueue()
    with Performer(open_desktop(), table(), Hooks(on_hotkey=lambda: heard.put(True))):
        subprocess.run(["xdotool", "key", "ctrl+alt+j"], check=True)
        assert heard.get(timeout=20)
    assert {finding.topic: finding.level for finding in diagnose()}["hotkey"] == "warn"
