"""`python -m training MODEL`: rebuild a shipped model, and its twins that leave a person out."""

from enum import StrEnum
from typing import Annotated

import typer

from jutsud import native
from jutsud.errors import JutsudError


class Model(StrEnum):
    """Each learns from the output of those before it."""

    DETECTOR = "detector"
    CROP = "crop"
    POSE = "pose"
    LSTM = "lstm"
    ANCHORS = "anchors"


class Step(StrEnum):
    BOTH = "both"
    FIT = "fit"
    EXPORT = "export"


def main(
    models: Annotated[list[Model] | None, typer.Argument(help="All, if none is named.")] = None,
    effort: Annotated[float, typer.Option(min=0, help="Share of the steps and renders.")] = 1,
    seed: int = 0,
    skin: Annotated[str, typer.Option(help="How hands are rendered: mesh or capsules.")] = "mesh",
    step: Annotated[
        Step, typer.Option(help="For detector and crop: fit on a GPU, export with TensorFlow.")
    ] = Step.BOTH,
    precision: Annotated[str, typer.Option(help="On a GPU, mixed_bfloat16.")] = "float32",
    ship: Annotated[bool, typer.Option(help="Copy the result to models/.")] = False,
) -> None:
    """Train on the corpus and on rendered hands, into build/folds."""
    native.configure()
    import keras

    keras.mixed_precision.set_global_policy(precision)
    try:
        for model in models or Model:
            if model in (Model.DETECTOR, Model.CROP) and step != Step.EXPORT:
                from training.train_pictures import train_on_corpus

                train_on_corpus(model, effort, skin, seed)
            if step != Step.FIT:
                from training import stages  # needs TensorFlow, which fitting does not

                keras.mixed_precision.set_global_policy("float32")
                stages.finish(model, effort, seed)
                keras.mixed_precision.set_global_policy(precision)
                if ship:
                    stages.ship()
    except JutsudError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    typer.run(main)
