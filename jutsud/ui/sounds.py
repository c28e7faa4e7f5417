"""A rising pluck for each sign, a drum and chord for a cast, or a jutsu's own sound."""

import hashlib
import math
import shutil
import struct
import sys
import wave
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QProcess, QTemporaryDir

from jutsud.errors import JutsudError

MOST_S = 30
MOST_MB = 50

_RATE_HZ = 22_050
_MOST_RATE_HZ = 192_000
_SCALE_HZ = (440.0, 493.9, 523.3, 659.3, 698.5, 880.0, 987.8, 1046.5)  # hirajoshi, a koto's tuning
_PLAYERS = ("afplay", "pw-play", "paplay", "aplay")


def _pluck(pitch_hz: float, t: float) -> float:
    if t < 0:
        return 0.0
    partials = (
        math.sin(math.tau * pitch_hz * n * t) * math.exp(-(8 + 9 * n) * t) / n for n in (1, 2, 3)
    )
    return sum(partials) * min(1.0, t / 0.003)


def _drum(t: float) -> float:
    return math.sin(math.tau * (60 * t + 3 * (1 - math.exp(-30 * t)))) * math.exp(-9 * t)


def _times(length_s: float) -> list[float]:
    return [index / _RATE_HZ for index in range(round(length_s * _RATE_HZ))]


def _cast() -> list[float]:
    chord_hz = (440.0, 659.3, 880.0, 1318.5)
    return [
        1.5 * _drum(t) + sum(_pluck(hz, t - 0.04 * n) for n, hz in enumerate(chord_hz))
        for t in _times(0.7)
    ]


def _write_wave(path: Path, samples: Sequence[float]) -> None:
    gain = 0.4 * 32_767 / max(map(abs, samples))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, _RATE_HZ, len(samples), "NONE", ""))
        file.writeframes(struct.pack(f"={len(samples)}h", *(round(s * gain) for s in samples)))


def _convert(source: Path, target: Path) -> None:
    """To plain WAV, the one format that every system's player takes."""
    import soundfile

    if not source.is_file():
        raise JutsudError("it is not a file")
    if source.stat().st_size > MOST_MB * 1024 * 1024:
        raise JutsudError(f"it is over {MOST_MB} MB")
    try:
        with soundfile.SoundFile(source) as sound:
            if sound.frames > MOST_S * min(sound.samplerate, _MOST_RATE_HZ) or sound.channels > 8:
                raise JutsudError(f"it is longer than {MOST_S} seconds")
            samples = sound.read(sound.frames, "float32", always_2d=True)[:, :2].clip(-1, 1)
            soundfile.write(target, samples, sound.samplerate, "PCM_16")
    except (soundfile.SoundFileError, TypeError):  # the latter for a name that ends in .raw
        raise JutsudError("use a WAV, MP3, OGG or FLAC file") from None


def _play(path: Path, process: QProcess | None = None) -> None:
    """Through the system's own player, as Qt's is not part of PySide6-Essentials.

    With a `process`, in place of what that is still playing.
    """
    if sys.platform == "win32":
        import winsound

        winsound.PlaySound(str(path), winsound.SND_FILENAME | winsound.SND_ASYNC)
    elif player := next(filter(None, map(shutil.which, _PLAYERS)), None):
        if process is None:
            detached = QProcess()
            detached.setProgram(player)
            detached.setArguments([str(path)])
            detached.setStandardErrorFile(QProcess.nullDevice())
            detached.startDetached()
        else:
            process.kill()
            process.waitForFinished()
            process.start(player, [str(path)])
    else:
        raise JutsudError("Sounds need pw-play, paplay or aplay. Install one of them.")


class Sounds:
    """Each sound is synthesised when first played."""

    def __init__(self) -> None:
        self._folder = QTemporaryDir()
        self._player = QProcess()
        self._refused: set[str] = set()

    def play_file(self, path: str) -> None:
        """Raises JutsudError, once for each cause. It cuts short the last file that was played."""
        try:
            stat = Path(path).stat()
            version = f"{path} {stat.st_mtime_ns} {stat.st_size}".encode(errors="replace")
            copy = Path(self._folder.filePath(f"{hashlib.sha256(version).hexdigest()[:16]}.wav"))
            if not copy.exists():
                _convert(Path(path), copy)
            _play(copy, self._player)
        except (JutsudError, OSError, RuntimeError) as error:  # winsound raises the last
            cause = str(getattr(error, "strerror", None) or error).rstrip(".")
            if (text := f"Cannot play {path}: {cause}.") not in self._refused:
                self._refused.add(text)
                raise JutsudError(text) from None

    def sign(self, count: int) -> None:
        """For the `count`-th sign of a cast."""
        pitch_hz = _SCALE_HZ[(count - 1) % len(_SCALE_HZ)]
        path = Path(self._folder.filePath(f"sign-{pitch_hz:.0f}.wav"))
        if not path.exists():
            _write_wave(path, [_pluck(pitch_hz, t) for t in _times(0.3)])
        _play(path)

    def cast(self) -> None:
        path = Path(self._folder.filePath("cast.wav"))
        if not path.exists():
            _write_wave(path, _cast())
        _play(path)
