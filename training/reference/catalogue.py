"""What each reference model learns from. Each is imported late, as their libraries differ."""

from pathlib import Path

from jutsud.errors import JutsudError
from jutsud.signs import SEALS
from training import corpus
from training.reference.measuring import Results, measure


def _photos(data: Path | None) -> list[corpus.Photo]:
    if data is None:
        return corpus.photos()
    from training.own.yolo import yolo_photos

    return yolo_photos(data)


def run(
    name: str, model: Path | None, data: Path | None, every: int, effort: float, seed: int
) -> Results:
    if name == "combo":
        from training.reference import combo_clips

        if data:
            raise JutsudError("`python -m training.own --combos` trains it on data of your own.")
        return combo_clips.measure(effort, seed)
    photos = [photo for photo in _photos(data)[::every] if corpus.trainable(photo)]
    seals = [photo for photo in photos if photo.label in SEALS]
    if name == "jutsud":
        from training.reference import ours

        if data:
            raise JutsudError("`python -m training.own` tunes jutsud on data of your own.")
        return ours.measure(seals, effort, seed)
    if name == "cnn":
        from training.reference.cnn import Cnn

        return measure(lambda chosen: Cnn(chosen, effort, seed), photos, seed)
    if name == "detector":
        from training.reference.lone_detector import LoneDetector

        return measure(lambda chosen: LoneDetector(chosen, effort, seed), seals, seed)
    if name == "peer":
        if model is None:
            raise JutsudError("Name the peer's yolox_nano.onnx with --model.")
        from training.reference.peer import PeerOnPhotos

        return measure(lambda chosen: PeerOnPhotos(chosen, model), seals, seed)
    from training.reference.mlp import Mlp

    return measure(lambda chosen: Mlp(chosen, int(name.removeprefix("mlp")), effort), seals, seed)
