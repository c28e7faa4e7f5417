import pytest

from jutsud.analysis import remarks
from jutsud.table.model import Settings
from tests.sequence.timeline import jutsu


def said(*jutsus):
    return [f"{one.name} {text}" for one, text in remarks(jutsus, Settings())]


@pytest.mark.parametrize(
    "signs", ["ram", "like", "palm fist", "palm palm palm", "swipe_left", "mine"]
)
def test_what_busy_hands_make_is_remarked_on(signs):
    [remark] = said(jutsu("it", signs))
    assert remark.startswith("it may fire by accident")


@pytest.mark.parametrize(
    "signs", ["ox dog", "palm ok peace", "rock fist swipe_right", "mine ox rat"]
)
def test_what_they_seldom_make_is_not(signs):
    assert said(jutsu("it", signs)) == []


def test_a_long_hold_and_a_short_gap_make_chance_rarer_and_a_long_gap_likelier():
    assert said(jutsu("it", "like", min_hold_s=1), jutsu("two", "rock ok", min_hold_s=0.5)) == []
    assert said(jutsu("it", "palm ok peace", max_gap_s=30))


def test_jutsus_that_differ_only_in_look_alikes():
    jutsus = jutsu("a", "ox ram dog"), jutsu("b", "ox snake dog"), jutsu("c", "ox tiger monkey")
    assert said(*jutsus) == [
        "c differs from 'a' only in easily confused signs: dog/monkey, ram/tiger"
    ]


def test_a_jutsu_that_begins_with_the_look_alikes_of_another():
    jutsus = (
        jutsu("a", "ox hare ram"),
        jutsu("b", "ox hare tiger dog"),
        jutsu("c", "ox hare ram rat"),
    )
    assert said(*jutsus) == ["b begins like 'a', which may wait for it"]
