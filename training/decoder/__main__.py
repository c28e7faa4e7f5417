"""`python -m training.decoder STEP`. Each step works from what the one before it left."""

from typing import Annotated

import typer

from jutsud import native, paths

app = typer.Typer(add_completion=False, no_args_is_help=True)


@app.command()
def observe() -> None:
    """Make the traces anew, from the corpus and the folds' models in build/folds."""
    from training.decoder import build

    build.observe()


@app.command()
def train(seed: int = 0) -> None:
    """Train the LSTM on the traces, into models/, and a twin without each fold."""
    from training.decoder import build

    build.train(paths.MODELS, seed)


@app.command()
def fit() -> None:
    """Fit the decoder's parameters on the traces, into models/, and a twin without each fold."""
    from training.decoder import fit

    fit.fit(paths.MODELS)


@app.command()
def report(casts: Annotated[int, typer.Option(min=3, help="Of each person.")] = 600) -> None:
    """Print the decoder's figures."""
    from training.decoder import report

    print("\n".join(report.report(casts)))


if __name__ == "__main__":
    native.configure()
    app()
