from hypothesis import given
from hypothesis import strategies as st

from jutsud.actions.backend import Switch
from jutsud.actions.key_state import KeyState
from jutsud.actions.player_keys import PlayerKeys
from tests.actions.fakes import Clock, FakeBackend, key

SHIFT, CTRL, W = KEYS = tuple(map(key, ("shift", "ctrl", "w")))
SWITCHES = st.sampled_from([*KEYS, Switch("button", "left"), Switch("pad", "pad_a")])
STEPS = st.one_of(
    st.tuples(st.just("press"), st.lists(SWITCHES, unique=True).map(tuple)),
    st.tuples(st.just("release"), st.integers(0, 9)),
    st.tuples(st.sampled_from(["player", "player while typing"]), st.sampled_from(KEYS)),
    st.tuples(st.sampled_from(["release all", "type", "wait"]), st.none()),
)


class Rig:
    def __init__(self, listening=True):
        self.out, self.clock, self.noted = FakeBackend(), Clock(), []
        self.player = PlayerKeys(listening)
        self.keys = KeyState(self.out, self.out, self.player, self.clock, self.note)
        self.fingers = set()

    def note(self, down):
        self.noted = down

    def flip(self, switch):
        self.fingers ^= {switch}
        (self.out.down.add if switch in self.fingers else self.out.down.discard)(switch)
        self.player.heard(switch, switch in self.fingers)

    def type(self, meanwhile=lambda: None):
        letter = Switch("character", "x")
        assert self.keys.make_way_for((letter,))
        self.keys.set_stroke((letter,))
        assert self.out.down.isdisjoint([SHIFT, CTRL])
        meanwhile()
        self.keys.end_text()


@given(st.lists(STEPS, max_size=30))
def test_what_is_down_is_what_we_or_the_player_hold(steps):
    rig, chords = Rig(), []
    for verb, value in steps:
        if verb == "press":
            rig.keys.press(value)
            chords.append(value)
        elif verb == "release" and chords:
            rig.keys.release(chords.pop(value % len(chords)))
        elif verb == "release all":
            rig.keys.release_all()
            chords.clear()
        elif verb == "player":
            rig.flip(value)
            rig.keys.sync()
        elif verb == "player while typing":
            rig.type(lambda switch=value: rig.flip(switch))
        elif verb == "type":
            rig.type()
        else:
            rig.clock.now += 1
        ours = {switch for chord in chords for switch in chord}
        assert rig.out.down == ours | rig.fingers
        assert set(rig.noted) == {switch for switch in ours - rig.fingers if switch.kind != "pad"}


def test_a_key_is_on_record_before_it_is_down():
    rig, seen = Rig(), []
    rig.out.send = lambda switch, down: seen.append(rig.noted)
    rig.keys.press((W,))
    assert seen == [[W]]


def test_a_key_that_will_not_go_up_spares_the_others_and_is_tried_again():
    rig = Rig()
    rig.keys.press(KEYS)
    rig.out.failing.add(("ctrl", False))
    rig.keys.release_all()
    assert rig.out.down == {CTRL}
    assert CTRL in rig.noted
    rig.out.failing.clear()
    rig.keys.release_all()
    assert not rig.out.down


def test_a_release_that_the_listener_missed_blocks_no_key():
    rig = Rig()
    rig.player.heard(CTRL, True)
    rig.keys.press((CTRL,))
    rig.keys.release((CTRL,))
    assert rig.out.story == "down:ctrl up:ctrl"


def test_with_no_listener_a_lifted_modifier_is_not_put_back_to_stick():
    rig = Rig(listening=False)
    rig.out.down.add(CTRL)
    rig.type()
    assert not rig.out.down
