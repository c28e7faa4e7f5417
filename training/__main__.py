"""`python -m training MODEL`: rebuild a shipped model, and its twins that leave a person out."""

from concurrent.futures import BrokenExecutor
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from jutsud import native, paths
from jutsud.errors import JutsudError


class Model(StrEnum):
    """Each learns from the output of those before it."""

    DETECTOR = "detector"
    CROP = "crop"
    POSE = "pose"
    LSTM = "lstm"
    ANCHORS = "anchors"


class Method(StrEnum):
    FULL = "full"
    QUICK_FOLDS = "quick-folds"
    FINE_TUNE = "fine-tune"


class Step(StrEnum):
    BOTH = "both"
    FIT = "fit"
    EXPORT = "export"


def _rebuild(model: Model, step: Step, precision: str, effort: float, skin: str, seed: int) -> None:
    import keras

    if model in (Model.DETECTOR, Model.CROP) and step != Step.EXPORT:
        from training.train_pictures import train_on_corpus

        keras.mixed_precision.set_global_policy(precision)
        train_on_corpus(model, effort, skin, seed)
    if step != Step.FIT:
        from training import stages  # needs TensorFlow, which fitting does not

        keras.mixed_precision.set_global_policy("float32")
        stages.finish(model, effort, seed)


def main(
    models: Annotated[list[Model] | None, typer.Argument(help="All, if none is named.")] = None,
    recipe: Annotated[
        Method, typer.Option(help="The last two suit a CPU: see docs/training.md.")
    ] = Method.FULL,
    effort: Annotated[float, typer.Option(min=0, help="Share of the steps and renders.")] = 1,
    seed: int = 0,
    skin: Annotated[str, typer.Option(help="How hands are rendered: mesh or capsules.")] = "mesh",
    step: Annotated[
        Step, typer.Option(help="For detector and crop: fit on a GPU, export with TensorFlow.")
    ] = Step.BOTH,
    precision: Annotated[str, typer.Option(help="On a GPU, mixed_bfloat16.")] = "float32",
    ship: Annotated[bool, typer.Option(help="Copy the result to --to, once all is done.")] = False,
    to: Annotated[Path, typer.Option(show_default="models/")] = paths.MODELS,
) -> None:
    """Train on the corpus and on rendered hands, into build/folds."""
    if recipe != Method.FULL and (models or step != Step.BOTH):
        raise typer.BadParameter("Only the full recipe takes a model's name or --step.")
    if ship and (recipe == Method.QUICK_FOLDS or step == Step.FIT):
        raise typer.BadParameter("That makes no model to ship.")
    native.configure()
    try:
        if recipe == Method.FULL:
            for model in models or Model:
                _rebuild(model, step, precision, effort, skin, seed)
        if recipe != Method.FULL or ship:
            from training import stages

            if recipe == Method.QUICK_FOLDS:
                stages.build_quick_folds(effort, skin, seed)
            elif recipe == Method.FINE_TUNE:
                stages.fine_tune(effort, skin, seed)
            if ship:
                stages.ship(to)
    except JutsudError as error:
        raise SystemExit(str(error)) from None
    except BrokenExecutor:
        raise SystemExit("A worker died, most likely for want of memory.") from None


if __name__ == "__main__":
    typer.run(main)
