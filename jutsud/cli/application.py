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
from jutsud.text import printable_lines

_ERROR_ICON, _IN_FRONT = 0x10, 0x1_0000  # of a Windows message box


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (JutsudError, OSError) as error:
            if isinstance(error, OSError) and error.errno == errno.EPIPE:
                raise  # typer leaves quietly, as `| head` expects
            if sys.stderr is not None:
                complain(_cause(error))
            elif ctx.invoked_subcommand != "run" or isinstance(error, native.MissingRuntimeError):
                _show_box(_cause(error))  # the daemon tells its other troubles to the log
        raise typer.Exit(1)


class _Printable(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable_lines(super().format(record))


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def _show_box(text: str) -> None:
    """For a player who clicked a shortcut, and so has no console."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, "jutsud", _ERROR_ICON | _IN_FRONT)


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
    home: Annotated[str | None, typer.Option(hidden=True)] = None,  # a shortcut has no environment
) -> None:
    """Hand signs in front of a webcam press keys. Try `jutsud demo` first."""
    if home:
        os.environ["JUTSUD_HOME"] = home
    native.check_runtime()


def main() -> None:
    native.configure()
    if sys.stderr is None:  # as under pythonw, where native libraries still expect descriptor 2
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    to_terminal = logging.StreamHandler()
    to_terminal.setFormatter(_Printable())
    logging.basicConfig(handlers=[to_terminal])
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal's encoding lacks is no reason to fail.
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="jutsud")
