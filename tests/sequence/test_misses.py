from dataclasses import replace

import pytest

from jutsud import paths
from jutsud.event_text import explain
from jutsud.rehearsal import scripted
from jutsud.rules import Rules
from jutsud.sequence.events import Cast, Miss
from jutsud.table.loading import load_table
from tests.sequence.timeline import RECOGNIZERS, jutsu, table

STARTER = load_table(paths.STARTER_TABLE).active(None)


@pytest.fixture(params=RECOGNIZERS)
def heard(request):
    def heard(script, jutsus=STARTER):
        made = table(*jutsus, recognizer=request.param)
        frames = scripted(script, made.settings)
        real = (replace(f, scores={s: 0.9 * p for s, p in f.scores.items()}) for f in frames)
        events = Rules(made).play(real)
        told = (e for e in events if isinstance(e, Cast | Miss))
        return [explain(e) if isinstance(e, Miss) else e.jutsu.name for e in told]

    return heard


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("snake ram monkey dog horse tiger", "fireball: wanted boar, read dog"),
        ("snake ram monkey dog", "fireball: wanted boar, read dog"),
        ("snake ram monkey horse tiger", "fireball: wanted boar, read horse"),
        ("snake ox monkey boar horse tiger", "fireball: wanted ram, read ox"),
        ("snake monkey boar horse tiger", "fireball: wanted ram, read monkey"),
        ("bird ram monkey boar horse tiger", "fireball: wanted snake, read bird"),
        ("ram snake ox:5s", "clone: wanted tiger, read ox"),
        ("ram bird tiger", "clone: wanted snake, read bird"),
        ("ram bird snake tiger", "clone: wanted snake, read bird"),
        ("ram:.3 snake:.3 ox:.3 none:3", "clone: wanted tiger, read ox"),
        ("rat tiger bird ox hare tiger", "phoenix_flower: wanted dog, read bird"),
        ("palm ok fist", "play_pause: wanted peace, read fist"),
        ("ram snake none:3s tiger", "clone: too slow, wanted tiger next"),
        ("ox none:3s hare monkey", "chidori: too slow, wanted hare next"),
    ],
)
def test_one_miss_says_why(heard, script, told):
    assert heard(script + " none:0.1") == [told]


@pytest.mark.parametrize(
    "script",
    [
        "ram none:9s",
        "ram horse none:9s",
        "palm:.2 ok:.2 fist none:9s",
        "palm one fist like palm",
        "palm ok none:9s",
        "palm ok palm none:9s",
        "ram snake",
    ],
)
def test_hands_that_were_not_plainly_into_a_jutsu_miss_nothing(heard, script):
    assert heard(script) == []


@pytest.mark.parametrize("one", STARTER, ids=lambda one: one.name)
@pytest.mark.parametrize("before", ["", "dragon", "horse none:3s"])
def test_a_cast_that_fires_has_no_miss(heard, one, before):
    assert heard(f"{before} {' '.join(one.signs)} none:9s") == [one.name]


def test_a_second_try_is_explained_or_cast_in_its_turn(heard):
    wrong = "clone: wanted tiger, read ox"
    assert heard("ram snake ox ram snake ox ram snake tiger") == [wrong, wrong, "clone"]


@pytest.mark.parametrize("script", ["ram/tiger snake ox", "ram/tiger snake ox:5s"])
def test_two_jutsus_that_fit_alike_are_named_and_neither_fires(heard, script):
    [told] = heard(script + " none:1s", [jutsu("a", "ram snake ox"), jutsu("b", "tiger snake ox")])
    assert told in (f"{x}: too like {y} to tell which was meant" for x, y in ("ab", "ba"))


def test_a_sign_let_go_too_soon_is_not_said_to_be_another(heard):
    slow = jutsu("slow", "ox hare rat", min_hold_s=1)
    told = heard("ox:1s hare:1s rat:.5 none:3s", [slow])
    assert told == ["slow: wanted rat, which was too faint or too brief"]
