"""Which LSTM is loaded, and what it adds. The tests of the rules run with it too."""

import shutil
from dataclasses import replace

import pytest

from jutsud import paths
from jutsud.recognizers import lstm
from jutsud.rules import Rules
from jutsud.vision.observation import Box
from tests.sequence.timeline import frames, jutsu, play, table

CLONE = jutsu("clone", "ram snake tiger")


@pytest.mark.parametrize("stand_in", [None, "pose.tflite"])
def test_the_fallback_takes_over_and_says_so(tmp_path, caplog, stand_in):
    if stand_in:
        shutil.copy(paths.MODELS / stand_in, tmp_path / lstm.FILE)
    fallen_back = Rules(table(CLONE, recognizer="lstm"), tmp_path)
    assert fallen_back.recognizer == "mlp"
    assert lstm.FILE in fallen_back.fallback_reason
    assert caplog.text.count("per-sign fallback") == 1
    assert play(fallen_back, "ram@0 snake@400 tiger@800") == "clone@900"


def test_the_fallback_can_be_chosen(tmp_path, caplog):
    chosen = Rules(table(CLONE), tmp_path)
    assert (chosen.recognizer, chosen.fallback_reason, caplog.text) == ("mlp", None, "")


def test_a_folder_of_models_from_the_first_release_gets_the_shipped_lstm(tmp_path, request):
    shutil.copy(request.path.with_name("first-release.tflite"), tmp_path / lstm.FILE)
    assert Rules(table(CLONE, recognizer="lstm"), tmp_path).recognizer == "lstm"


def test_a_faint_seal_is_believed_when_held_still_and_less_in_motion():
    def belief(step):
        reader = lstm.Lstm(paths.MODELS)
        for n, one in enumerate(frames("ox@0 snake=.15@500", until_ms=900)):
            beliefs = reader.step(replace(one, box=Box(0.3 + step * max(n - 4, 0), 0.5, 0.2, 0.25)))
        return beliefs.shown.get("snake", 0)

    assert belief(0) > 0.5
    assert belief(0) > belief(0.1) + 0.1
