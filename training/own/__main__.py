"""`python -m training.own DATA --out DIR`: models of your own. See docs/own-models.md."""

import json
from pathlib import Path
from typing import Annotated

import typer

from jutsud import native, paths
from jutsud.errors import JutsudError


def main(
    data: Annotated[
        list[Path], typer.Argument(help="Folders from `jutsud record`, or YOLO data.yaml files.")
    ],
    out: Annotated[Path, typer.Option(help="The folder for the new models.")],
    combos: Annotated[
        Path | None, typer.Option(help="Also train a combo LSTM, on this table's jutsus.")
    ] = None,
    start: Annotated[Path, typer.Option(help="The models to start from.")] = paths.MODELS,
    effort: Annotated[float, typer.Option(min=0, max=5, help="Share of renders and epochs.")] = 1,
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Tune the shipped models to your own recordings."""
    native.configure()
    from jutsud.learn.store import taught_signs
    from jutsud.table.loading import load_table
    from training.own.building import build
    from training.own.footage import listed

    try:
        table = load_table(combos, taught_signs()) if combos else None
        photos = [photo for place in data for photo in listed(place)]
        report = list(build(photos, start, out, table, effort, seed))
    except (JutsudError, OSError) as error:
        raise SystemExit(str(error)) from None
    print(*report, "To use the models, put this under `settings:` in your table:", sep="\n")
    print(f"  models: {json.dumps(str(out.resolve()), ensure_ascii=False)}")
    if combos:
        print("  recognizer: combo")


if __name__ == "__main__":
    typer.run(main)
