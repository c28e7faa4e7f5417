"""A file to a Table, or to every problem in it."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from jutsud.errors import JutsudError
from jutsud.signs import canonical
from jutsud.table.causes import cause
from jutsud.table.document import Document, Unreadable, read_document
from jutsud.table.model import Table
from jutsud.table.problems import MOST_PROBLEMS, Location, Problem, TableError, location_of
from jutsud.table.spelling import quoted
from jutsud.table.syntax import paste_problems, syntax_problem
from jutsud.table.values import ANCHORS_PREFIX, AUTO, Surroundings, as_list, is_nothing

MOST_BYTES = 1024 * 1024


def load_table(path: Path, taught: Collection[str] = (), lost: Collection[str] = ()) -> Table:
    """Jutsus with a sign that is lost, or unknown and no typo, end up in `Table.left_out`."""
    return parse_table(read_source(path), path, taught, lost)


def read_source(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise JutsudError(f"{path}: cannot read the table: {error.strerror}") from error


def parse_table(
    source: bytes | str,
    path: Path = Path("table"),
    taught: Collection[str] = (),
    lost: Collection[str] = (),
) -> Table:
    return build_table(parse_document(source, path), path, taught, lost)


def parse_document(source: bytes | str, path: Path) -> Document:
    source = source.encode() if isinstance(source, str) else source
    if len(source) > MOST_BYTES:
        raise TableError(path, [Problem(1, "too large: a table may be 1 MB at most")])
    if problems := paste_problems(source):
        raise TableError(path, problems)
    try:
        return read_document(source)
    except Unreadable as error:
        raise TableError(path, [error.problem]) from error
    except yaml.YAMLError as error:
        raise TableError(path, [syntax_problem(error, source)]) from error


def build_table(
    document: Document,
    path: Path,
    taught: Collection[str],
    lost: Collection[str] = (),
    *,
    signs_must_exist: bool = False,
) -> Table:
    if is_nothing(document.value) or not isinstance(document.value, dict):
        found = "the table is empty" if is_nothing(document.value) else "this is not a table"
        raise TableError(
            path, [Problem(document.line(()), f"{found}; it needs a 'jutsus:' section")]
        )
    data = {k: v for k, v in document.value.items() if not k.startswith(ANCHORS_PREFIX)}
    profiles, folder = _mapping(data, "profiles"), path.absolute().parent
    surroundings = Surroundings(taught, profiles, folder, lost, signs_must_exist)
    problems = document.problems + list(_clashes(data, document))
    try:
        table = Table.model_validate(data, context=surroundings, by_name=False)
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False)
        for error in errors[:MOST_PROBLEMS]:
            if text := cause(error):
                problems.append(Problem(document.line(error["loc"]), text))
        if len(errors) > MOST_PROBLEMS:
            last_line = max(problem.line for problem in problems)
            problems.append(Problem(last_line, f"checking stopped after {MOST_PROBLEMS} errors"))
        raise TableError(path, problems) from invalid
    if problems:
        raise TableError(path, problems)
    if not surroundings.missing_signs:
        return table
    return table.without_signs(
        surroundings.missing_signs, lambda *place: f"{path}:{document.line(location_of(*place))}"
    )


def _mapping(parent: object, key: str) -> dict[str, Any]:
    value = parent.get(key) if isinstance(parent, dict) else None
    return value if isinstance(value, dict) else {}


def _clashes(data: dict[str, Any], document: Document) -> Iterator[Problem]:
    """Read from the plain data, so that they are reported along with the model's errors."""
    settings = _mapping(data, "settings")
    if str(settings.get("recognizer")).casefold() == "combo" and is_nothing(settings.get("models")):
        line = document.line(("settings", "recognizer"))
        yield Problem(line, "recognizer: combo needs 'models', the folder that holds it")
    sections: dict[Location, object] = {(): data}
    for name, profile in _mapping(data, "profiles").items():
        sections["profiles", name] = profile
        if name.casefold() == AUTO:
            cause = f"a profile cannot be named {AUTO!r}: that word means following the focus"
            yield Problem(document.line(("profiles", name)), cause)
    for location, section in sections.items():
        first_with: dict[tuple[str, ...], str] = {}
        for name, jutsu in _mapping(section, "jutsus").items():
            spelt = as_list(jutsu.get("signs")) if isinstance(jutsu, dict) else None
            if not spelt or not isinstance(spelt, list):
                continue
            first = first_with.setdefault(tuple(canonical(str(word)) for word in spelt), name)
            if first != name:
                first_line = document.line((*location, "jutsus", first))
                cause = f"{quoted(name)} has the same signs as {quoted(first)} on line {first_line}"
                yield Problem(document.line((*location, "jutsus", name, "signs")), cause)
