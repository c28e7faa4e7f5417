import pytest

from jutsud.actions.backend import Switch
from jutsud.actions.hotkey import Hotkey
from tests.actions.fakes import Clock, FakeBackend


@pytest.mark.parametrize(
    ("script", "trips"),
    [
        ("+ctrl_l +alt_l +j", 1),
        ("+alt_r +ctrl_r +j -j +j", 2),
        ("+ctrl_l +alt_l +j +j +j", 1),
        ("+w +shift_l +ctrl_l +alt_l +j", 1),
        ("+ctrl_l +j", 0),
        ("dvorak +ctrl_l +alt_l +c -c +j", 1),
        ("+ctrl_l +alt_l -ctrl_l +w +j", 0),
        ("+ctrl_l +alt_l +delete minute +w +a +j", 0),
    ],
)
def test_only_the_whole_chord_trips_it(script, trips):
    clock = Clock()
    layout, tripped = FakeBackend(), []
    hotkey = Hotkey(layout, clock, lambda: tripped.append(True))
    hotkey.use(("ctrl", "alt", "j"))
    for word in script.split():
        if word == "minute":
            clock.now += 60
        elif word == "dvorak":
            layout.find = lambda name: (Switch("key", "c" if name == "j" else name),)
        else:
            hotkey.heard(Switch("key", word[1:]), word[0] == "+")
    assert len(tripped) == trips
