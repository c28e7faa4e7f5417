"""`doctor`."""

import logging
import textwrap
from dataclasses import asdict

import typer

from jutsud.cli.output import ConfigOption, JsonOption, print_json
from jutsud.cli.run import SourceOption
from jutsud.text import printable_lines

_COLOURS = {"ok": "green", "warn": "yellow", "fail": "red"}
_MARGIN = " " * 18


def doctor(
    source: SourceOption = None, config: ConfigOption = None, as_json: JsonOption = False
) -> None:
    """Find what stops you casting. Tries the table, models, camera, light and input."""
    from jutsud.daemon.doctor import examine

    logging.getLogger("jutsud.recognizers").setLevel(logging.ERROR)  # a finding says the same
    failed = False
    for finding in examine(config, source):
        failed |= finding.level == "fail"
        if as_json:
            print_json(asdict(finding))
            continue
        level = typer.style(f"{finding.level:6}", fg=_COLOURS[finding.level])
        text = printable_lines("\n".join(filter(None, [finding.detail, finding.fix])))
        typer.echo(f"{level}{finding.topic:11} {textwrap.indent(text, _MARGIN).lstrip()}")
    if failed:
        raise typer.Exit(1)
