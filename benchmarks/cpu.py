"""CPU per frame beside the peer and the reference pipeline, on the same videos in one run.

Each contender has a process of its own, and all its threads count, with decoding. Loading does not.
"""

import statistics
import time
from collections.abc import Callable, Iterator
from multiprocessing import get_context
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jutsud import native, paths

if TYPE_CHECKING:
    from jutsud.capture.frame import Frame

Player = Callable[[Iterator["Frame"]], object]
_REFERENCE_FRAMES = 60  # it takes over 100 ms a frame


def _jutsud(_: Path) -> Player:
    native.configure()
    from jutsud.sequence.lstm import LstmScorer
    from jutsud.sequence.playback import play
    from jutsud.table.loading import load_table
    from jutsud.vision.pipeline import Vision

    vision, table, scorer = Vision(), load_table(paths.STARTER_TABLE), LstmScorer(paths.MODELS)
    return lambda frames: list(play(table, None, map(vision.observe, frames), scorer))


def _peer(model: Path, threads: int | None = None) -> Player:
    from training.reference.peer import Peer

    peer = Peer(model, threads)
    return lambda frames: [peer.sign(frame.image) for frame in frames]


def _peer_on_one_thread(model: Path) -> Player:
    native.configure()
    return _peer(model, threads=1)


def _reference(_: Path) -> Player:
    """MediaPipe's landmarker, and Keras `predict` of the per-sign MLP where it finds a hand."""
    from itertools import islice

    from training.mediapipe_hands import MediaPipeHands
    from training.reference.mlp import build, describe

    find, model = MediaPipeHands(), build(130)  # untrained: the weights do not change the time
    model.predict(describe([])[None], verbose=0)
    return lambda frames: [
        model.predict(describe(hands)[None], verbose=0)
        for frame in islice(frames, _REFERENCE_FRAMES)
        if (hands := find(frame.image))
    ]


def _decoding(_: Path) -> Player:
    native.configure()
    return lambda frames: sum(1 for _ in frames)


CONTENDERS: dict[str, Callable[[Path], Player]] = {
    "jutsud": _jutsud,
    "peer": _peer,
    "peer, one thread": _peer_on_one_thread,
    "reference": _reference,
    "decoding alone": _decoding,
}


def _ms_per_frame(contender: str, model: Path, videos: list[Path]) -> list[float]:
    player = CONTENDERS[contender](model)
    from jutsud.capture.video import read_video

    def cost(video: Path) -> float:
        times: list[float] = []

        def frames() -> Iterator["Frame"]:
            for frame in read_video(video):
                times.append(frame.t)
                yield frame

        start = time.process_time()
        player(frames())
        return 1000 * (time.process_time() - start) / len(times)

    return [cost(video) for video in videos]


def main(
    peer: Annotated[Path, typer.Option(help="The peer's yolox_nano.onnx.", exists=True)],
    files: Annotated[
        list[Path] | None, typer.Argument(help="In place of the usual videos.")
    ] = None,
    rounds: int = 1,
) -> None:
    from benchmarks import videos

    sizes = ("640:480", "1280:720", "1920:1080")
    files = files or [videos.seated(), videos.rooms(), videos.signing(), *map(videos.casts, sizes)]
    runs: dict[str, list[list[float]]] = {name: [] for name in CONTENDERS}
    for _ in range(rounds):
        for name, own in runs.items():
            with get_context("spawn").Pool(1) as process:
                own.append(process.apply(_ms_per_frame, (name, peer, files)))
    print(f"| ms of CPU a frame | {' | '.join(runs)} | over peer | over peer on one thread |")
    for index, file in enumerate(files):
        costs = [statistics.median(run[index] for run in own) for own in runs.values()]
        ratios = f"{costs[0] / costs[1]:.2f} | {costs[0] / costs[2]:.2f}"
        print(f"| {file.stem} | {' | '.join(f'{cost:.1f}' for cost in costs)} | {ratios} |")


if __name__ == "__main__":
    typer.run(main)
