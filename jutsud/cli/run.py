"""`run`, `start`, `stop` and `service`: the daemon's life."""

import os
from pathlib import Path
from typing import Annotated

import typer

from jutsud.cli.control import show_status
from jutsud.cli.output import ConfigOption, say

SourceOption = Annotated[
    str | None,
    typer.Option(metavar="N|FILE", help="A camera's index, name or path, or a video file."),
]
_DryRun = Annotated[bool, typer.Option("--dry-run", help="Log actions in place of doing them.")]
_NoUi = Annotated[bool, typer.Option("--no-ui", help="Show no tray icon and no overlay.")]


def run(
    source: SourceOption = None,
    config: ConfigOption = None,
    dry_run: _DryRun = False,
    trace: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save what is seen, with no pixels, for `replay`."),
    ] = None,
    no_ui: _NoUi = False,
    # For `start`, the service and the window, which run this command.
    service: Annotated[bool, typer.Option("--service", hidden=True)] = False,
    home: Annotated[str | None, typer.Option(hidden=True)] = None,  # older login files put it here
    for_dojo: Annotated[bool, typer.Option("--for-dojo", hidden=True)] = False,
) -> None:
    """Watch and cast, in the foreground. Ctrl+C ends it."""
    from jutsud.daemon.instance import Instance
    from jutsud.daemon.logs import logging_to_file

    if home:
        os.environ["JUTSUD_HOME"] = home
    with Instance() as instance, logging_to_file(terminal=not (service or for_dojo)):
        from jutsud.daemon.assembly import run_daemon
        from jutsud.daemon.engine import Options
        from jutsud.table.files import user_table

        options = Options(source, dry_run or for_dojo, patient=service, for_practice=for_dojo)
        table = (config or user_table()).absolute()
        run_daemon(instance, table, options, trace, not (no_ui or for_dojo))


def start(
    source: SourceOption = None,
    config: ConfigOption = None,
    dry_run: _DryRun = False,
    no_ui: _NoUi = False,
) -> None:
    """Watch and cast, in the background."""
    from jutsud.daemon.instance import Instance
    from jutsud.daemon.launch import start_in_background
    from jutsud.learn.store import lost_signs, taught_signs
    from jutsud.table.files import user_table
    from jutsud.table.loading import load_table

    with Instance():
        load_table(config or user_table(), taught_signs(), lost_signs())
    options = ["--dry-run"] * dry_run + ["--no-ui"] * no_ui
    if source:  # the daemon has a working folder of its own
        is_file = not source.isdecimal() and Path(source).is_file()
        options.append(f"--source={Path(source).absolute() if is_file else source}")
    if config:
        options.append(f"--config={config.absolute()}")
    show_status(start_in_background(options))


def stop() -> None:
    """End the running daemon."""
    from jutsud.daemon.launch import stop_daemon

    print("Stopped." if stop_daemon() else "jutsud is not running.")


service = typer.Typer(
    name="service", help="Start at login, or stop doing so.", no_args_is_help=True
)


@service.command()
def install() -> None:
    """Start at login, and add a launcher to the applications menu."""
    from jutsud.daemon import service as system

    for file in system.install():
        say(f"Wrote {file}")
    print("jutsud will start when you log in. `jutsud start` starts it now.")


@service.command()
def launcher() -> None:
    """Add jutsud to the applications menu, without starting it at login."""
    from jutsud.daemon import service as system

    for file in system.add_launcher():
        say(f"Wrote {file}")


@service.command()
def uninstall() -> None:
    """Undo install. Your table and calibration stay."""
    from jutsud.daemon import service as system

    removed = system.uninstall()
    for file in removed:
        say(f"Removed {file}")
    print("jutsud will not start at login." if removed else "The service was not installed.")
