"""What all commands share: `--version`, and failures told in one line."""

import errno
import io
import logging
import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from jutsud import native
from jutsud.cli.output import complain
from jutsud.errors import JutsudError


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except JutsudError as error:
            complain(str(error))
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # typer leaves quietly, as `| head` expects
            cause = error.strerror or str(error)
            complain(f"{error.filename}: {cause}" if error.filename else cause)
        raise typer.Exit(1)


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # importing rich would double the time that --help takes
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"jutsud {version('jutsud')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Hand signs in front of a webcam press keys. Try `jutsud demo` first."""


def main() -> None:
    native.configure()
    if sys.stderr is None:  # as under pythonw, where native libraries still expect descriptor 2
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    logging.basicConfig(format="%(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal's encoding lacks is no reason to fail.
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="jutsud")
