"""`python -m training.reference NAME`: train a reference model on each split, and measure it."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from rich import print as show
from rich.table import Table

from jutsud import native
from jutsud.errors import JutsudError


class Name(StrEnum):
    CNN = "cnn"
    DETECTOR = "detector"
    MLP_126 = "mlp126"
    MLP_130 = "mlp130"
    COMBO = "combo"
    PEER = "peer"
    JUTSUD = "jutsud"


def _table(name: str, results: dict[str, dict[str, float]]) -> Table:
    table = Table(name, *results)
    for figure in next(iter(results.values())):
        values = (split[figure] for split in results.values())
        table.add_row(figure, *(str(v) if isinstance(v, int) else f"{v:.1%}" for v in values))
    return table


def main(
    name: Name,
    model: Annotated[Path | None, typer.Option(help="For peer: its yolox_nano.onnx.")] = None,
    data: Annotated[Path | None, typer.Option(help="A data.yaml, in place of the corpus.")] = None,
    effort: Annotated[float, typer.Option(min=0, help="Share of the training steps.")] = 1,
    every: Annotated[int, typer.Option(min=1, help="Use every Nth photo, for a trial.")] = 1,
    seed: int = 0,
    precision: Annotated[str, typer.Option(help="On a GPU, mixed_bfloat16.")] = "float32",
    out: Annotated[Path | None, typer.Option(help="In place of build/reference.")] = None,
) -> None:
    """On a random split, then with each person left out. Writes NAME.json after each."""
    native.configure()
    import keras

    from training import corpus
    from training.reference import catalogue

    keras.mixed_precision.set_global_policy(precision)
    keras.utils.set_random_seed(seed)
    file = (out or corpus.BUILD / "reference") / f"{name}.json"
    results = {}
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        for split, figures in catalogue.run(name, model, data, every, effort, seed):
            results[split] = figures
            file.write_text(json.dumps(results, indent=1) + "\n")
            print(name, split, figures, flush=True)
    except (JutsudError, OSError) as error:
        raise SystemExit(str(error)) from None
    show(_table(name, results))


if __name__ == "__main__":
    typer.run(main)
