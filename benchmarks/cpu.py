"""CPU per frame beside the peer on one thread, on the same videos.

The contenders take turns on each frame, in one process, so that whatever else loads the machine
slows them alike. Loading the models is not counted.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jutsud import native, paths

if TYPE_CHECKING:
    from jutsud.capture.frame import Frame
    from jutsud.vision.adapter import Adapter

Contender = Callable[["Frame"], object]
_TURN_FRAMES = 10  # each has the processor's caches to itself for so long


def _jutsud(models: Path, adapter: "Adapter | None" = None) -> Contender:
    from jutsud.rules import Rules
    from jutsud.table.loading import load_table
    from jutsud.vision.pipeline import Vision

    vision, rules = Vision(models, adapter), Rules(load_table(paths.STARTER_TABLE))
    return lambda frame: rules.step(vision.observe(frame))


def _personal(models: Path) -> "Adapter":
    """All twelve seals calibrated, on 20 pictures each, and two signs taught."""
    from jutsud.capture.pictures import read_picture
    from jutsud.learn.anchors import load_anchors
    from jutsud.learn.fitting import fit
    from jutsud.learn.readings import as_jpeg, read_jpegs
    from jutsud.signs import SEALS
    from jutsud.vision.pipeline import Vision
    from training import corpus

    vision, photos, readings = Vision(models), corpus.photos(), {}
    for sign in (*SEALS, *corpus.TEACH_LETTERS[:2]):
        own = [p for p in photos if p.label == sign and (p.person == "p1" or sign not in SEALS)]
        crops = (vision.cut_hands(read_picture(p.path)) for p in own[:: len(own) // 20 or 1][:20])
        if read := read_jpegs(vision, sign, [as_jpeg(crop.image) for crop in crops if crop]):
            readings[sign] = read
    return fit(readings, load_anchors(models, vision.model_id))


def _ms_per_frame(video: Path, contenders: dict[str, Contender]) -> dict[str, float]:
    from itertools import islice

    from jutsud.capture.video import read_video

    spent_s: dict[str, float] = defaultdict(float)
    frames: Iterator[Frame] = read_video(video)
    count = 0
    while True:
        start = time.process_time()
        some = list(islice(frames, _TURN_FRAMES))
        spent_s["decoding"] += time.process_time() - start
        if not some:
            return {name: 1000 * seconds / count for name, seconds in spent_s.items()}
        count += len(some)
        for name, contender in contenders.items():
            start = time.process_time()
            for frame in some:
                contender(frame)
            spent_s[name] += time.process_time() - start


def main(
    peer: Annotated[Path, typer.Option(help="The peer's yolox_nano.onnx.", exists=True)],
    files: Annotated[
        list[Path] | None, typer.Argument(help="In place of the usual videos.")
    ] = None,
    models: Annotated[Path, typer.Option(help="Such as build/folds/p1.")] = paths.MODELS,
) -> None:
    native.configure()
    from benchmarks import videos
    from training.reference.peer import Peer

    sizes = ("640:480", "1280:720")
    usual = (videos.typing, videos.rooms, videos.signing, videos.webcams, videos.rendered_casts)
    files = files or [*(make() for make in usual), *map(videos.casts, sizes)]
    rival, adapter = Peer(peer, threads=1), _personal(models)
    print("| ms a frame | decoding | peer | jutsud | personal | over peer | with decoding |")
    for file in files:
        contenders: dict[str, Contender] = {
            "peer": lambda frame: rival.sign(frame.image),
            "jutsud": _jutsud(models),
            "personal": _jutsud(models, adapter),
        }
        costs = _ms_per_frame(file, contenders)
        decoding, theirs, ours, _ = costs.values()
        ratios = f"{ours / theirs:.2f} | {(ours + decoding) / (theirs + decoding):.2f}"
        print(f"| {file.stem} | {' | '.join(f'{ms:.2f}' for ms in costs.values())} | {ratios} |")


if __name__ == "__main__":
    typer.run(main)
