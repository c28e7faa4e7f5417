"""A desktop that only writes down what it is asked, on a clock that the test turns."""

from jutsud.actions.backend import Switch
from jutsud.actions.focus import Focus, Window
from jutsud.errors import JutsudError
from jutsud.table.loading import parse_table


def jutsu(actions, name="test"):
    return parse_table(f"jutsus: {{{name}: {{signs: [ram], do: [{actions}]}}}}").jutsus[name]


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class FakeBackend:
    """Also the launcher. It objects to a press of what is down, and a release of what is not."""

    name = "fake"

    def __init__(self, clock=None):
        self.clock = clock
        self.lines = []
        self.down = set()
        self.failing = set()
        self.closed = False

    def say(self, line):
        self.lines.append(f"{line}@{round(self.clock() * 1000)}" if self.clock else line)

    @property
    def story(self):
        return " ".join(self.lines)

    def find(self, key):
        if key == "f24":
            raise JutsudError("no such key")
        return (Switch("key", key),)

    def spell(self, text):
        return ((Switch("character", character),) for character in text)

    def send(self, switch, down):
        if (switch.code, down) in self.failing:
            raise OSError("broken")
        assert (switch in self.down) != down
        (self.down.add if down else self.down.remove)(switch)
        self.say(f"{'down' if down else 'up'}:{switch.code}")

    def scroll(self, up_notches):
        self.say(f"scroll:{up_notches}")

    def move(self, right_px, down_px):
        self.say(f"move:{right_px},{down_px}")

    def run(self, argv, on_failure):
        self.say(f"run:{','.join(argv)}")

    def open(self, target, on_failure):
        self.say(f"open:{target}")

    def close(self):
        self.closed = True


GAME = Window(1, ("Game.exe",), "A game")
CHAT = Window(2, ("chat",), "Friends")


class FakeFocus(Focus):
    needs_polling = True

    def __init__(self):
        self.window = self.under_pointer = GAME
        self.asked = 0

    def current(self):
        self.asked += 1
        return self.window

    def has_pointer(self, window):
        return window == self.under_pointer
