import json

import pytest

from tests.cli.test_table import jutsud

TABLE = """\
settings: {mirrored: true, max_gap: 1s}
jutsus:
  clone: {signs: ram snake tiger, do: {key: a}}
  longer: {signs: ram snake tiger ox, do: {key: a}}
  rest: {signs: boar boar rat, do: {pause: toggle}}
  to_game: {signs: bird dog, do: {profile: game}}
  sweep: {signs: swipe_left swipe_right swipe_up swipe_down, do: {key: a}, max_gap: 2s}
profiles:
  game: {jutsus: {guard: {signs: fist, do: {hold: q}}}}
"""


@pytest.mark.parametrize(
    ("words", "casts"),
    [
        ("Sheep,mi TIGER", "clone"),
        ("ram snake tiger ox", "longer"),
        ("ram snake", ""),
        ("ram dog:200ms snake ram/tiger", "clone"),
        ("ram dog snake tiger", ""),
        ("ram snake none:1.5 tiger", ""),
        ("fist", ""),
        ("fist fist --profile Game", "guard guard"),
        ("bird dog fist", "to_game guard"),
        ("boar boar rat bird dog boar boar rat bird dog", "rest rest to_game"),
        ("swipe_left swipe_right swipe_up swipe_down", "sweep"),
    ],
)
def test_casts(home, words, casts):
    (home / "other.yaml").write_text(TABLE)
    result = jutsud("simulate", "--config", home / "other.yaml", "--json", *words.split())
    assert result.exit_code == 0
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [record["jutsu"] for record in records if record["event"] == "cast"] == casts.split()


def test_the_starter_table_in_plain_text():
    assert jutsud("simulate", "ram", "snake", "tiger").stdout.endswith("1.1s  cast clone\n")
    assert jutsud("simulate", "ram").stdout.endswith("No cast.\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("tigre", "did you mean 'tiger'?"),
        ("ram:soon", "not a length of time"),
        ("ram:9999", "over 600s"),
        ("ram/swipe_up", "only held signs"),
        ("ram --profile nowhere", "unknown profile"),
    ],
)
def test_bad_words(words, cause):
    result = jutsud("simulate", *words.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
