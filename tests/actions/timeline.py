"""Timed happenings in, timed input out."""

from unittest.mock import patch

from jutsud.actions.focus import DesktopWindow
from jutsud.actions.key_state import KeyState
from jutsud.actions.macros import Macros
from jutsud.actions.player_keys import PlayerKeys
from jutsud.actions.steps import StepRunner
from tests.actions.fakes import CHAT, GAME, Clock, fake_desktop, key

WINDOWS = {
    "game": GAME,
    "chat": CHAT,
    "dialog": DesktopWindow(3, GAME.apps, "Save"),
    "second_game": DesktopWindow(6, GAME.apps, "Another", pid=2),
    "editor": DesktopWindow(4, ("editor",), "Notes"),
    "switcher": DesktopWindow(5, ("shell",), ""),
    "retitled": DesktopWindow(GAME.id, GAME.apps, "Mail"),
}


class FakeSteering:
    def __init__(self, step, settings, out):
        self.out = out

    def see(self, observation, now):
        self.out.move(1, 0)

    def tick(self, now):
        return None

    def end(self):
        self.out.tilt("end", 0, 0)

    def abort(self):
        self.out.tilt("abort", 0, 0)


def play(jutsus, script, when=None, shares_keys=True):
    """'guard@0 -guard@300' casts at 0 ms, and lets go of the sign at 300.

    `>chat` moves the focus, and `>>chat` does so unannounced. `+w` and `^w` are the player's key.
    """
    clock, player = Clock(), PlayerKeys()
    desktop = fake_desktop(clock)
    out, focus = desktop.backend, desktop.focus
    out.shares_keys = shares_keys
    keys = KeyState(out, out, player, clock)
    macros = Macros(StepRunner(desktop, keys, clock, lambda: None, lambda _: out.say("trouble")))
    others = {
        "stop": macros.stop,
        "frame": lambda: macros.steer(None),
        "pointer_leaves": lambda: setattr(focus, "under_pointer", CHAT),
        "grab": lambda: setattr(focus, "grabbed", True) or macros.check_focus(),
        "game_closes": lambda: focus.listed.remove(GAME.id),
        "latched?": lambda: out.say(f"latched:{','.join(macros.latched)}"),
        "end": lambda: None,
    }
    with patch("jutsud.actions.steps.Steering", FakeSteering):
        for step in [*script.split(), "end@30000"]:
            word, at_ms = step.split("@")
            while (due := macros.advance()) <= int(at_ms) / 1000:
                clock.now = due
            clock.now = int(at_ms) / 1000
            if word in jutsus:
                macros.cast(jutsus[word], when)
            elif word[0] == "-":
                macros.release(jutsus[word[1:]])
            elif word[0] in "+^":
                switch, down = key(word[1:]), word[0] == "+"
                if shares_keys:
                    (out.down.add if down else out.down.discard)(switch)
                player.heard(switch, down)
                keys.sync()
            elif word[0] == ">":
                focus.window = WINDOWS[word.lstrip(">")]
                focus.listed |= {focus.window.id} - {WINDOWS["switcher"].id}
                if word[1] != ">":
                    macros.check_focus()
            else:
                others[word]()
    return out
