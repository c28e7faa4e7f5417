"""`check` and `edit`."""

from pathlib import Path
from typing import Annotated

import typer

from jutsud.cli.output import ConfigOption, JsonOption, print_json, say

_FileArgument = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="A table in place of your own.")
]


def check(
    file: _FileArgument = None, config: ConfigOption = None, as_json: JsonOption = False
) -> None:
    """Find a table's errors, and list the programs and links that it would start or call."""
    from jutsud.analysis import remarks
    from jutsud.learn.store import lost_signs, taught_signs
    from jutsud.table import loading, review
    from jutsud.table.files import user_table
    from jutsud.table.model import Open, Request, Run
    from jutsud.table.problems import TableError

    path = file or config or user_table()

    def report(event: str, line: int, text: str, **fields: object) -> None:
        if as_json:
            print_json({"event": event, "file": str(path), "line": line, **fields})
        elif event != "error":  # those reach standard error, like any failure
            say(f"{path}:{line}: {event}: {text}")

    try:
        document = loading.parse_document(loading.read_source(path), path)
        table = loading.build_table(
            document, path, taught_signs(), lost_signs(), signs_must_exist=True
        )
    except TableError as error:
        for problem in error.problems:
            report("error", problem.line, problem.cause, cause=problem.cause)
        raise
    for warning in review.warnings(table, document, remarks):
        report("warning", warning.line, warning.cause, cause=warning.cause)
    launches = review.launches(table, document)
    for launch in launches:
        # In full and escaped: a table from a stranger must not be able to hide a part.
        if isinstance(launch.action, Run):
            argv = list(launch.action.argv)
            report("run", launch.line, f"{launch.jutsu!r} starts {argv}", argv=argv)
        elif isinstance(launch.action, Open):
            target = launch.action.target
            report("open", launch.line, f"{launch.jutsu!r} opens {target!r}", target=target)
        else:  # but for the headers' values, which are secrets and go to that link alone
            method, url, body = launch.action.http_method, launch.action.url, launch.action.body
            text = f"{launch.jutsu!r} sends {method} {url!r}" + (f" with {body}" if body else "")
            report("request", launch.line, text, method=method, url=url, body=body)
    jutsus, profiles = len(list(table.all_jutsus())), len(table.profiles)
    if as_json:
        print_json({"event": "ok", "file": str(path), "jutsus": jutsus, "profiles": profiles})
    else:
        contents = f"{_counted(jutsus, 'jutsu')}, {_counted(profiles, 'profile')}"
        requests = sum(isinstance(launch.action, Request) for launch in launches)
        starts = f"{_counted(len(launches) - requests, 'action')} that can start a program"
        calls = f", {_counted(requests, 'request')}" if requests else ""
        say(f"{path}: ok, {contents}, {starts}{calls}")


def edit(file: _FileArgument = None, config: ConfigOption = None) -> None:
    """Open your table in an editor. Saving it reloads it."""
    from jutsud.table.files import open_in_editor, user_table, write_schema
    from jutsud.table.loading import read_source

    path = file or config
    if path is None:
        path = user_table()
        write_schema()  # an upgrade may have added to the format
    before = read_source(path)
    say(f"Opening {path}")
    open_in_editor(path)
    if read_source(path) != before:
        check(path)


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
