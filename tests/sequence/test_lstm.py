"""The shipped LSTM, on made-up scores. One word a frame; `-` has no hand."""

import pytest

from jutsud import paths
from jutsud.sequence.events import Sign
from jutsud.sequence.lstm import LstmScorer
from jutsud.sequence.playback import play
from jutsud.table.loading import load_table
from jutsud.vision.observation import Box, Observation


def frames(story):
    for index, word in enumerate(story.split()):
        sign, _, score = word.partition("=")
        seen = {"box": Box(0.5, 0.6, 0.2, 0.2), "scores": {sign: float(score or 0.97)}}
        yield Observation(index / 10, **({} if word == "-" else seen))


@pytest.mark.parametrize(
    ("story", "signs"),
    [
        ("- ram ram ram ram snake snake snake snake", "ram@2 snake@6"),
        ("- ram ram ram ram ox snake snake snake snake", "ram@2 snake@7"),
        ("- ram ram ram - ram ram ram", "ram@2"),
        ("- ram ram ram tiger ram ram ram", "ram@2"),
        ("- boar boar boar boar - - - boar boar boar", "boar@2 boar@9"),
        ("- rasengan rasengan rasengan", "rasengan@2"),
        ("- ram ox dog ram ox dog ram -", ""),
        ("- ram=0.15 ram=0.12 ram=0.15 -", ""),
        ("- " + "ram " * 120, "ram@2"),
    ],
)
def test_which_signs_are_held(story, signs):
    events = play(load_table(paths.STARTER_TABLE), None, frames(story), LstmScorer(paths.MODELS))
    assert " ".join(f"{e.sign}@{e.t * 10:.0f}" for e in events if isinstance(e, Sign)) == signs
