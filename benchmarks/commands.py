"""Whole commands, as a user runs them, on small inputs and large ones."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import permutations
from pathlib import Path

from benchmarks import videos
from jutsud.signs import SEALS
from training import corpus


def _cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _time(name: str, *arguments: object, runs: int = 1, status: int = 0) -> None:
    command = [str(Path(sys.executable).with_name("jutsud")), *map(str, arguments)]
    walls, cpu_before = [], _cpu_s()
    for _ in range(runs):
        start = time.monotonic()
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        walls.append(time.monotonic() - start)
        if done.returncode != status:
            raise SystemExit(f"{name} failed: {done.stderr}")
    print(f"| {name} | {statistics.median(walls):.2f} s | {(_cpu_s() - cpu_before) / runs:.2f} s |")


def _lesson(folder: Path, per_seal: int) -> Path:
    photos = [photo for photo in corpus.photos() if photo.person == "p4"]
    for seal in SEALS:
        (folder / seal).mkdir(parents=True)
        for photo in [photo for photo in photos if photo.label == seal][:per_seal]:
            (folder / seal / photo.path.name).symlink_to(photo.path)
    return folder


def _long_table(path: Path) -> Path:
    lines = [
        f"  j{n}: {{signs: [{', '.join(signs)}], do: {{key: a}}}}"
        for n, signs in enumerate(permutations(SEALS, 3))
    ]
    path.write_text("\n".join(["jutsus:", *lines[:1000]]))
    return path


def main() -> None:
    pictures = [photo.path for photo in corpus.photos()][::7][:1000]
    minutes = {n: videos.encoded(f"{n}-min", [videos.casts()], seconds=60 * n) for n in (1, 10)}
    with tempfile.TemporaryDirectory() as home:
        os.environ["JUTSUD_HOME"] = home
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
        print("| command | wall | CPU |")
        _time("--help", "--help", runs=9)
        _time("status, with no daemon", "status", runs=9, status=1)
        _time("check", "check", runs=9)
        _time("check, 1,000 jutsus", "check", _long_table(Path(home, "long.yaml")), runs=3)
        _time("classify, 1 picture", "classify", pictures[0], runs=5)
        _time("classify, 1,000 pictures", "classify", *pictures)
        for length, video in minutes.items():
            _time(f"replay, {length} min", "replay", video)
        for count in (20, 100):
            lesson = _lesson(Path(home, f"lesson-{count}"), count)
            _time(f"calibrate, {count} pictures a seal", "calibrate", "--from", lesson)


if __name__ == "__main__":
    main()
