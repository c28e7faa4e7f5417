"""Whole pictures or clips, saved into a folder for each sign, for training or `--from`."""

import tempfile
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import cv2

from jutsud.atomic import write_atomically
from jutsud.capture.frame import FPS
from jutsud.errors import JutsudError
from jutsud.learn.guide import Guide
from jutsud.learn.readings import as_jpeg
from jutsud.learn.steps import Progress

_EARLY_S = 0.5 / FPS


def record_pictures(
    guide: Guide, root: Path, signs: Sequence[str], pictures: int, every_s: float
) -> list[Path]:
    saved = []

    def take(sign: str) -> None:
        guide.wait(sign)
        done, due = 0, float("-inf")
        while done < pictures:
            frame = guide.next_frame()
            guide.show(frame)
            if frame.t >= due - _EARLY_S:
                saved.append(_save_new(root / sign, ".jpg", as_jpeg(frame.image)))
                done, due = done + 1, frame.t + every_s
                guide.tell(Progress(sign, done, pictures))

    guide.lead(signs, take)
    return saved


def record_clips(
    guide: Guide, root: Path, signs: Sequence[str], clips: int, length_s: float
) -> list[Path]:
    """Each clip has a countdown of its own, to lower the hands and raise them again."""
    saved = []

    def take(sign: str) -> None:
        guide.wait(sign)
        saved.append(_save_new(root / sign, ".mp4", _film(guide, sign, length_s)))

    guide.lead([sign for sign in signs for _ in range(clips)], take)
    return saved


def _film(guide: Guide, sign: str, length_s: float) -> bytes:
    wanted, done = max(1, round(length_s * FPS)), 0
    # OpenCV overwrites, and on Windows misses names that are not ASCII, so it gets its own file.
    with tempfile.TemporaryDirectory() as scratch:
        path, writer = Path(scratch) / "clip.mp4", cv2.VideoWriter()
        try:
            first = frame = guide.next_frame()
            writer.open(str(path), writer.fourcc(*"mp4v"), FPS, first.image.shape[1::-1])
            while True:
                # A slow camera's frames are repeated, so that the clip keeps real time.
                while done < wanted and done <= round((frame.t - first.t) * FPS):
                    writer.write(frame.image)
                    done += 1
                guide.show(frame)
                guide.tell(Progress(sign, done, wanted))
                if done == wanted:
                    break
                frame = guide.next_frame()
        finally:
            writer.release()
        # The writer reports no failure, so the clip is read back.
        if cv2.VideoCapture(str(path)).get(cv2.CAP_PROP_FRAME_COUNT) != wanted:
            raise JutsudError(f"Cannot write a clip in {Path(scratch).parent}. Is the disk full?")
        return path.read_bytes()


def _save_new(folder: Path, suffix: str, data: bytes) -> Path:
    """Numbered after all that are there, so that names keep the order of taking."""
    folder.mkdir(parents=True, exist_ok=True)
    last = max((int(path.stem) for path in folder.iterdir() if path.stem.isdecimal()), default=0)
    numbers = count(last + 1)
    while True:
        path = folder / f"{next(numbers):04}{suffix}"
        try:
            path.touch(mode=0o600, exist_ok=False)
        except FileExistsError:
            continue  # another command took the number
        try:
            write_atomically(path, data)
        except JutsudError:
            path.unlink()
            raise
        return path
