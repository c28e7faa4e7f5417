"""`app` and `dojo`: the window."""

from pathlib import Path
from typing import Annotated

import typer

from jutsud.cli.output import ConfigOption
from jutsud.cli.run import SourceOption


def open_app(
    source: SourceOption = None,
    config: ConfigOption = None,
    page: Annotated[str | None, typer.Option(hidden=True)] = None,  # for the tray
) -> None:
    """Open the window, and start jutsud if it is not running."""
    from jutsud.ui.single import RAISE

    _open(page or RAISE, source, config)


def dojo(source: SourceOption = None, config: ConfigOption = None) -> None:
    """Practise, calibrate and teach in the window. Presses nothing."""
    from jutsud.ui.single import PRACTISE

    _open(PRACTISE, source, config)


def _open(request: str, source: str | None, config: Path | None) -> None:
    from jutsud.ui.single import only_window

    with only_window(request) as is_first:
        if not is_first:
            return
        from jutsud.table.loading import read_source

        options = []
        if source:  # the daemon has a working folder of its own
            is_here = not source.isdecimal() and Path(source).is_file()
            options.append(f"--source={Path(source).absolute() if is_here else source}")
        if config:
            read_source(config)
            config = config.absolute()
            options.append(f"--config={config}")

        from jutsud.ui.app.run import run_window

        run_window(request, options, config)
