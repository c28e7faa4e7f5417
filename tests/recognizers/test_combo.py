import json

import numpy as np
import pytest

from jutsud.recognizers import combo
from jutsud.rules import Rules
from jutsud.sequence.events import Cast, Release, Sign
from jutsud.table.loading import parse_table
from jutsud.vision.observation import Box, Hand, Observation

COMBOS = [["palm", "ok", "peace"], ["fist", "one", "rock"]]
TABLE = """
settings: {recognizer: combo, models: .}
jutsus:
  play: {signs: [palm, ok, peace], do: {key: a}}
  longer: {signs: [fist, one, rock, call], do: {key: b}}
"""
HAND = Hand(np.zeros((21, 3), np.float32), np.full(20, 20**-0.5, np.float32))


class Opinionated:
    """A network with one answer to everything."""

    shape = (50, 20)

    def __init__(self, scores):
        self.scores = np.array(scores, np.float32)

    def __call__(self, queue):
        assert queue.shape == self.shape
        return [self.scores]


@pytest.fixture
def make(tmp_path, monkeypatch):
    def rules(scores=(0.9, 0.05, 0.05), table=TABLE, stored=None):
        stored = stored or json.dumps({"version": 1, "combos": COMBOS})
        (tmp_path / combo.COMBOS_FILE).write_text(stored)
        monkeypatch.setattr(combo, "Network", lambda path: Opinionated(scores))
        return Rules(parse_table(table), tmp_path)

    return rules


def show(rules, script, start=0):
    """`palm*5` is five frames; `-` has no hands, and `like` is in no combo."""
    words = [word.split("*") for word in script.split()]
    events = []
    for n, sign in enumerate((sign for sign, count in words for _ in range(int(count))), start):
        seen = Observation(n / 10, Box(0.5, 0.5, 0.2, 0.2), (HAND,), {sign: 0.9})
        events += rules.step(Observation(n / 10) if sign == "-" else seen)
    return events


def casts(events):
    return [f"{event.jutsu.name}@{event.t:.1f}" for event in events if isinstance(event, Cast)]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("palm*5 ok*5 peace*5 -*19", []),
        ("palm*5 ok*5 peace*5 -*60", ["play@3.4"]),
        ("palm*5 -*10 ok*5 peace*5 -*20", ["play@4.4"]),
        ("palm*5 ok*5 peace*300 -*30", ["play@4.9"]),
        ("like*45 palm*5 ok*5 peace*5 -*30", ["play@5.9"]),
        ("palm*5 ok*5 peace*5 -*20 palm*5 ok*5 peace*5 -*20", ["play@3.4", "play@6.9"]),
        ("palm*5 ok*5 -*25 peace*5 -*30", []),
        ("peace*5 ok*5 palm*5 -*30", []),
        ("palm*5 ok*1 peace*5 -*30", []),
        ("fist*5 one*5 rock*5 -*30", []),
        ("like*300 -*30", []),
        ("-*100", []),
    ],
)
def test_a_network_that_always_says_play_casts_only_on_its_signs(make, script, expected):
    assert casts(show(make(), script)) == expected


@pytest.mark.parametrize("scores", [(0.5, 0.1, 0.4), (0.05, 0.05, 0.9)])
def test_doubt_and_no_combo_cast_nothing(make, scores):
    assert show(make(scores), "palm*5 ok*5 peace*5 -*30") == []


def test_the_answer_comes_as_signs_then_a_cast_that_is_released(make):
    rules = make()
    events = show(rules, "palm*5 ok*5 peace*5") + rules.finish()
    assert rules.recognizer == "combo"
    assert [type(event) for event in events] == [Sign, Sign, Sign, Cast, Release]
    assert [event.sign for event in events[:3]] == COMBOS[0]


def test_the_table_decides_what_fires(make, caplog):
    rules = make((0, 1, 0))
    events = show(rules, "fist*5 one*5 rock*5 -*30")
    assert [type(event) for event in events] == [Sign] * 3
    assert rules.progress().signs == ()
    assert "not trained on: longer" in caplog.text


def test_a_combo_that_begins_a_longer_jutsu_does_not_wait(make):
    rules = make((0, 1, 0), TABLE + "  short: {signs: [fist, one, rock], do: {key: c}}")
    assert casts(show(rules, "fist*5 one*5 rock*5 -*30")) == ["short@3.4"]


@pytest.mark.parametrize(
    "interrupt",
    [Rules.reset, lambda c: c.tick(9), lambda c: c.practise(True)],
)
def test_a_pause_a_stall_or_a_new_profile_empties_the_queue(make, interrupt):
    rules = make()
    show(rules, "palm*5 ok*5 peace*5")
    assert interrupt(rules) + show(rules, "-*30", start=100) == []


@pytest.mark.parametrize(
    "stored",
    ["{", "[]", '{"version": 2, "combos": [["a"], ["b"]]}', '{"version": 1, "combos": [["a"]]}'],
)
def test_a_bad_list_of_combos_falls_back_and_says_so(make, stored):
    rules = make(stored=stored)
    assert rules.recognizer == "mlp"
    assert combo.COMBOS_FILE in rules.fallback_reason


@pytest.mark.parametrize(("frames", "kept"), [(3, [1, 2, 3]), (120, list(range(1, 121, 3)))])
def test_a_clip_is_thinned_and_padded_to_the_queue(frames, kept):
    queue = combo.as_queue([np.full(20, n + 1, np.float32) for n in range(frames)])
    assert queue[:, 0].tolist() == [0] * (50 - len(kept)) + kept


def test_idle_hands_do_not_put_off_the_answer_and_signs_need_no_landmarks_in_every_frame(make):
    rules, box = make(), Box(0.5, 0.5, 0.2, 0.2)
    show(rules, "palm*5 ok*5 peace*1")
    events = rules.step(Observation(1.1, box, (), {"peace": 0.9}))
    for n in range(12, 200):
        events += rules.step(Observation(n / 10, box, (HAND,), {"palm": 0.1}))
    assert casts(events) == ["play@3.1"]
