import pytest

from jutsud.ui.dojo.drill import Drill


def drilled(signs, script):
    """`ram@0` is a sign read at 0 s; `=ram@1` a frame that still shows it; `!@2` the cast."""
    drill = Drill(signs.split(), max_gap_s=2)
    for word in script.split():
        sign, t = word.split("@")
        if sign == "!":
            drill.cast(float(t))
        elif sign.startswith("="):
            drill.frame(float(t), sign[1:])
        else:
            drill.sign(float(t), sign)
    return drill.done, drill.misread, drill.flaw, drill.elapsed_s


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("ram@1 snake@2 tiger@3 =tiger@9", (3, None, None, 2)),
        ("ox@0", (0, "ox", None, 0)),
        ("ox@0 ram@1 snake@2 tiger@3", (3, None, None, 2)),
        ("ram@1 dog@2", (1, "dog", ("snake", "dog"), 0)),
        ("ram@1 dog@1.5 snake@2 tiger@3", (3, None, ("snake", "dog"), 2)),
        ("ram@1 dog@1.5 snake@2 tiger@3 !@3", (3, None, None, 2)),
        ("ram@1 snake@2 !@3", (3, None, None, 2)),
        ("ram@1 snake@5 tiger@6", (3, None, ("snake", None), 5)),
        ("ram@1 =ram@4 snake@5 tiger@6", (3, None, None, 5)),
        ("ram@1 snake@2 snake@2.5 tiger@3", (3, None, None, 2)),
        ("ram@1 dog@2 ram@5 snake@6 tiger@7", (3, None, None, 2)),
        ("ram@1 snake@2 tiger@3 ox@4", (3, None, None, 2)),
        ("ram@1 snake@2 tiger@3 ram@8", (1, None, None, 0)),
        ("ram@9 =ram@0", (0, None, None, 0)),
        ("!@3", (0, None, None, 0)),
    ],
)
def test_clone(script, expected):
    assert drilled("ram snake tiger", script) == expected


def test_the_same_sign_twice():
    assert drilled("boar boar rat", "boar@0 boar@1 rat@2") == (3, None, None, 2)


def test_ram_read_for_tiger_is_told_and_does_not_start_over():
    told = drilled("ram snake tiger", "ram@0 snake@1 ram@2")
    assert told == (2, "ram", ("tiger", "ram"), 1)
