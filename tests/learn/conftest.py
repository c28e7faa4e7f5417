import json
import shutil

import pytest
from typer.testing import CliRunner

from jutsud import paths
from jutsud.cli import app
from jutsud.learn import lesson, personal
from jutsud.learn.trial import read_as
from tests.learn import fakes


@pytest.fixture
def models(tmp_path, monkeypatch):
    folder = fakes.write_models(tmp_path / "models", "first")
    shutil.copy(paths.MODELS / "decoder.json", folder)
    monkeypatch.setattr(paths, "MODELS", folder)
    monkeypatch.setattr(lesson, "Vision", fakes.FakeVision)
    monkeypatch.setattr(personal, "Vision", fakes.FakeVision)
    return folder


@pytest.fixture
def jutsud():
    def run(*words, fails=False):
        result = CliRunner().invoke(app, [str(word) for word in words], catch_exceptions=False)
        assert (result.exit_code != 0) == fails, result.output
        return result

    return run


@pytest.fixture
def steps_of(jutsud):
    return lambda *words: list(map(json.loads, jutsud(*words, "--json").stdout.splitlines()))


@pytest.fixture
def read(models):
    """What a fresh start makes of a picture that no lesson has seen."""

    def read_shape(shape, mirrored=False):
        vision = personal.load_vision(models)
        picture = fakes.picture(shape, seed=777)
        return read_as(
            vision.glance_crop(picture[:, :: -1 if mirrored else 1]), vision.adapter, 0.6
        )

    return read_shape


@pytest.fixture
def lesson_from(tmp_path_factory, models, jutsud):
    """`lesson_from("calibrate", ram="ram+tiger")` makes a folder of pictures per sign and runs."""

    def run(*words, fails=False, **shapes):
        root = tmp_path_factory.mktemp("pictures")
        for name, shape in shapes.items():
            fakes.write_pictures(root / name, shape)
        return jutsud(*words, "--from", root, fails=fails)

    return run
