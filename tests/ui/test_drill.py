import pytest

from jutsud.daemon.protocol import JutsuCast, JutsuMissed, Progress, SignSeen
from jutsud.ui.dojo.drill import Drill


def drilled(signs, script):
    """`ram@0` is a sign read at 0 s, and a number how many signs the rules have counted.

    `!@2` is the cast, and `?@2` a miss.
    """
    drill = Drill("it", signs.split())
    for word in script.split():
        what, _, t = word.partition("@")
        if what.isdecimal():
            drill.take(Progress(signs.split()[: int(what)], {"it": "next"}))
        elif what == "!":
            drill.take(JutsuCast(float(t), "it"))
        elif what == "?":
            drill.take(JutsuMissed(float(t), "it", "too_slow", "", drill.next_sign))
        else:
            drill.take(SignSeen(float(t), what))
    return drill.done, drill.misread, drill.is_cast, drill.elapsed_s


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("ram@1 1 snake@2 2 tiger@3 !@3 0 ox@9", (3, None, True, 2)),
        ("ox@0", (0, "ox", False, 0)),
        ("tiger@1 1 snake@2 2 ram@3 !@3 0", (3, None, True, 2)),  # look-alikes count
        ("snake@2 2 tiger@3 !@3", (3, None, True, 0)),  # joined halfway, so not timed
        ("ram@1 1 dog@2", (1, "dog", False, 1)),
        ("ram@1 1 dog@1.5 snake@2 2 tiger@3 !@3 0", (3, None, True, 2)),
        ("ram@1 1 ?@4 0 snake@5", (2, None, False, 4)),  # it waits for the player
        ("ram@1 1 ?@4 0 snake@5 tiger@6", (3, None, False, 5)),
        ("ram@1 1 ?@4 0 ram@5 1 snake@6 2 tiger@7 !@7 0", (3, None, True, 2)),
        ("ram@1 1 snake@2 2 tiger@3 !@3 0 ram@8 1", (1, None, False, 0)),
    ],
)
def test_clone(script, expected):
    assert drilled("ram snake tiger", script) == expected


def test_another_jutsus_events_count_for_nothing():
    drill = Drill("it", ["ox", "hare", "monkey"])
    drill.take(Progress(["snake", "ram"], {"fireball": "monkey"}))
    drill.take(JutsuCast(1, "fireball"))
    assert drill.done == 0


def test_a_jutsu_of_one_sign():
    assert drilled("like", "like@0 !@1") == (1, None, True, 0)


def test_a_first_sign_that_comes_again_does_not_start_a_slow_run_over():
    assert drilled("ox dog ox rat", "ox@0 1 ?@3 0 dog@4 ox@5 1")[0] == 3
