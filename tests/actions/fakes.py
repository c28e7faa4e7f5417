"""A desktop that only writes down what it is asked, on a clock that the test turns."""

from jutsud.actions.backend import Backend, Switch
from jutsud.actions.desktop import Desktop
from jutsud.actions.focus import DesktopWindow, Focus
from jutsud.actions.lock import ScreenLock
from jutsud.errors import JutsudError
from jutsud.table.keys import MOUSE_BUTTONS
from jutsud.table.loading import parse_table


def jutsu(actions, name="test", more=""):
    return parse_table(f"jutsus: {{{name}: {{signs: [ram], do: [{actions}], {more}}}}}").jutsus[
        name
    ]


def key(name):
    return Switch("key", name)


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class FakeBackend(Backend):
    """Also the launcher and the pad. As on X11 and Windows, anyone's release lifts a key."""

    name = "fake"
    shares_keys = True

    def __init__(self, clock=None):
        self.clock = clock
        self.lines = []
        self.down = set()
        self.failing = set()
        self.plugged = False

    def say(self, line):
        self.lines.append(f"{line}@{round(self.clock() * 1000)}" if self.clock else line)

    @property
    def story(self):
        return " ".join(self.lines)

    def find(self, name):
        if name == "f24":
            raise JutsudError("no such key")
        if name in MOUSE_BUTTONS:
            return (Switch("button", name.removeprefix("mouse_")),)
        return (key(name),)

    def spell(self, text):
        for character in text:
            yield (key("shift"),) * character.isupper() + (Switch("character", character.lower()),)

    def send(self, switch, down):
        if (switch.code, down) in self.failing:
            raise OSError("broken")
        if (switch in self.down) != down:
            self.say(f"{'down' if down else 'up'}:{switch.code}")
        (self.down.add if down else self.down.discard)(switch)

    def modifiers(self):
        return [key("shift"), key("ctrl")]

    def down_among(self, switches):
        return self.down & set(switches)

    def scroll(self, up_notches):
        self.say(f"scroll:{up_notches}")

    def move(self, right_px, down_px):
        self.say(f"move:{right_px},{down_px}")

    def point(self, x, y):
        self.say(f"point:{x},{y}")

    def plug(self, wanted):
        self.plugged = wanted

    def tilt(self, stick, right, up):
        self.say(f"{stick}:{right},{up}")

    def run(self, argv, on_failure):
        self.say(f"run:{','.join(argv)}")

    def open(self, target, on_failure):
        self.say(f"open:{target}")

    def request(self, step, on_failure):
        self.say(f"request:{step.http_method}")


GAME = DesktopWindow(1, ("Game.exe",), "A game")
CHAT = DesktopWindow(2, ("chat",), "Friends")


class FakeFocus(Focus):
    def __init__(self):
        self.window = self.under_pointer = GAME
        self.listed = {GAME.id, CHAT.id}
        self.grabbed = False

    def current(self):
        return self.window

    def window_ids(self):
        return set(self.listed)

    def has_keyboard(self):
        return not self.grabbed

    def has_pointer(self, window):
        return window == self.under_pointer


class FakeLock(ScreenLock):
    locked = False

    def is_locked(self):
        return self.locked


class FakeListener:
    layout = FakeBackend()

    def start(self, on_key):
        self.on_key = on_key

    def chord(self, *names):
        for down in (True, False):
            for name in names:
                self.on_key(key(name), down)

    def close(self): ...


def fake_desktop(clock=None):
    out = FakeBackend(clock)
    return Desktop(out, out, FakeFocus(), FakeListener(), FakeLock(), out)
