import os
import wave

import numpy as np
import pytest
import soundfile

from jutsud.errors import JutsudError
from jutsud.ui import sounds


@pytest.fixture
def played(monkeypatch):
    """The length in seconds of each file that went to the system's player."""
    lengths = []

    def play(path, _):
        with wave.open(str(path)) as file:
            assert file.getsampwidth() == 2
            lengths.append(file.getnframes() / file.getframerate())

    monkeypatch.setattr(sounds, "_play", play)
    return lengths


def write_tone(path, length_s=0.5, **options):
    soundfile.write(path, 0.5 * np.sin(np.arange(8000 * length_s) / 4), 8000, **options)


@pytest.mark.parametrize("name", ["a.wav", "a.mp3", "a.ogg", "炎.flac"])
def test_each_format_plays_and_a_changed_file_is_read_again(played, tmp_path, name):
    player = sounds.Sounds()
    for length_s in (0.5, 1):
        write_tone(tmp_path / name, length_s)
        player.play_file(str(tmp_path / name))
    assert played == pytest.approx([0.5, 1], abs=0.15)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "fire.wav"),
        (lambda path: path.mkdir(), "not a file"),
        (lambda path: path.write_bytes(b"RIFF" + bytes(99)), "use a WAV"),
        (lambda path: write_tone(path, sounds.MOST_S + 1), "longer than"),
        (lambda path: (path.touch(), os.truncate(path, sounds.MOST_MB * 2**20 + 1)), "MB"),
    ],
)
def test_a_bad_sound_costs_one_notice(played, tmp_path, make, cause):
    make(tmp_path / "fire.wav")
    player = sounds.Sounds()
    with pytest.raises(JutsudError, match=cause):
        player.play_file(str(tmp_path / "fire.wav"))
    player.play_file(str(tmp_path / "fire.wav"))
    assert played == []
