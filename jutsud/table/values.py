"""The kinds of value in a table: how each is read from text, and how editors see it."""

import os.path
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    WithJsonSchema,
)

from jutsud import signs
from jutsud.table import keys
from jutsud.table.chords import parse_chord
from jutsud.table.problems import MOST_PROBLEMS
from jutsud.table.spelling import likely, quoted, unknown

AUTO = "auto"  # in place of a profile's name: follow the focused window
ANCHORS_PREFIX = "x-"  # top-level sections that only hold anchors, as in Compose files

_Found = TypeVar("_Found")
_Items = TypeVar("_Items", bound=tuple[Any, ...])

_TO_TEACH = ("clap", "mizunoe")
_SECONDS_IN = {
    **dict.fromkeys(["ms", "msec", "millisecond", "milliseconds"], 0.001),
    **dict.fromkeys(["", "s", "sec", "secs", "second", "seconds"], 1.0),
    **dict.fromkeys(["m", "min", "mins", "minute", "minutes"], 60.0),
}
# A comma before three digits could be either mark, so it is refused.
_DURATION = re.compile(r"(\d{1,9}(?:\.\d*|,\d\d?)?|\.\d+)\s*([a-z]*)")


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What a table may refer to. Without it as validation context, any name passes."""

    taught: Collection[str]
    profiles: Collection[str]
    folder: Path
    lost: Collection[str] = ()  # signs that were taught, and can no longer be read
    must_exist: bool = False  # if not, an unknown sign that is no typo counts as not taught yet
    missing_signs: set[str] = field(default_factory=set)
    failed_look_ups: list[ValueError] = field(default_factory=list)


class TablePart(BaseModel):
    """A piece of a table. Code builds one by field name; a file spells the aliases."""

    model_config = ConfigDict(frozen=True, extra="forbid", validate_by_name=True, defer_build=True)


def is_nothing(value: object) -> bool:
    """YAML's ways to leave a section empty. Where text is due they are text."""
    return value in (None, "~", "null", "Null", "NULL", [], {})


def none_if_off(value: object) -> object:
    return None if is_nothing(value) or str(value).casefold() in ("none", "off", "false") else value


def not_empty(items: _Items) -> _Items:
    if not items:
        raise ValueError("the list is empty; it needs at least one entry")
    return items


def decimal_point(value: object) -> object:
    return value.replace(",", ".") if isinstance(value, str) else value


def parse_seconds(text: str) -> float:
    match = _DURATION.fullmatch(text.strip().casefold())
    if not match or match[2] not in _SECONDS_IN:
        raise ValueError(f"{quoted(text)} is not a length of time; write it like 1.5s or 400ms")
    return round(float(match[1].replace(",", ".")) * _SECONDS_IN[match[2]], 6)


def _seconds(value: object) -> object:
    return value if isinstance(value, int | float) else parse_seconds(str(value))


def seconds_within(least_s: float, most_s: float) -> AfterValidator:
    def check(seconds: float) -> float:
        if not least_s <= seconds <= most_s:
            raise ValueError(
                f"{seconds:g}s is out of range, {least_s:g}s to {most_s:g}s"
                + (f"; did you mean {seconds:g}ms?" if least_s <= seconds / 1000 <= most_s else "")
            )
        return seconds

    return AfterValidator(check)


def _looked_up(find: Callable[[], _Found], as_typed: _Found, info: ValidationInfo) -> _Found:
    """Likely words are slow to find, so look-ups stop once no more errors would be shown."""
    failures = info.context.failed_look_ups if info.context else []
    if len(failures) > MOST_PROBLEMS:
        return as_typed
    try:
        return find()
    except ValueError as error:
        failures.append(error)
        raise


def _chord(value: object, info: ValidationInfo) -> object:
    if isinstance(value, tuple):
        return value
    if not isinstance(value, str):
        raise ValueError('expected one key or chord, like f5 or ctrl+a; quote a symbol: "["')
    as_typed: keys.Chord = (value,)
    return _looked_up(lambda: parse_chord(value), as_typed, info)


def words(line: str) -> list[str]:
    return [word for word in re.split(r"(?:->|[\s,;>\u2192\u3001\uff0c])+", line) if word]


def as_list(value: object) -> object:
    """A list may also be one line, with commas, spaces or arrows between its words."""
    if isinstance(value, list) and len(value) == 1:  # [ram snake tiger]
        return words(value[0]) if isinstance(value[0], str) else value
    return words(value) if isinstance(value, str) else value


def sign_name(word: str, taught: Collection[str]) -> str:
    """A sign's own name. Raises ValueError with the likely word."""
    name = signs.canonical(word)
    known = (*signs.BUILT_IN, *taught)
    if name in known:
        return name
    if (joined := re.sub(r"[\s-]", "_", name)) in known:
        return joined
    if name in _TO_TEACH:
        raise ValueError(f"the sign {name!r} has to be taught first: run `jutsud teach {name}`")
    advice = "`jutsud signs` lists the signs, and `jutsud teach` adds one"
    raise ValueError(unknown("sign", word, (*known, *signs.ALIASES), advice))


def _sign(word: str, info: ValidationInfo) -> str:
    if not (around := info.context):
        return sign_name(word, (signs.canonical(word),))
    return _looked_up(lambda: _sign_among(word, around), word, info)


def _sign_among(word: str, around: Surroundings) -> str:
    if (name := signs.canonical(word)) in signs.BUILT_IN or name in around.missing_signs:
        return name
    try:
        name = sign_name(word, (*around.taught, *around.lost))
    except ValueError:
        if around.must_exist or not _could_be_taught(name, around):
            raise
    if name not in signs.BUILT_IN and name not in around.taught:
        around.missing_signs.add(name)
    return name


def _could_be_taught(name: str, around: Surroundings) -> bool:
    is_name = re.fullmatch(r"\w{1,40}", name) and name != signs.NO_SIGN
    if not is_name or len(around.missing_signs) >= MOST_PROBLEMS:
        return False
    return not likely(name, (*signs.BUILT_IN, *signs.ALIASES, *around.taught))


def profile_name(word: str, profiles: Collection[str]) -> str:
    """A profile's own name, or AUTO, from any case. Raises ValueError with the likely word."""
    if word in profiles:
        return word
    known = (AUTO, *profiles)
    for name in known:
        if name.casefold() == word.casefold():
            return name
    raise ValueError(unknown("profile", word, known, "the table has none of that name"))


def _profile_name(word: str, info: ValidationInfo) -> str:
    profiles = info.context.profiles if info.context else (word,)
    return _looked_up(lambda: profile_name(word, profiles), word, info)


def _beside_table(path: Path, info: ValidationInfo) -> Path:
    if not info.context:
        return path
    # Path's own methods raise on an unknown ~name, and on a name that is too long.
    return Path(info.context.folder, os.path.expanduser(_no_nul(str(path))))  # noqa: PTH111


def _existing_folder(folder: Path, info: ValidationInfo) -> Path:
    if info.context and not os.path.isdir(folder):  # noqa: PTH112
        raise ValueError(f"there is no folder {str(folder)!r}")
    return folder


def _no_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("text cannot hold a NUL character")
    return text


def _word_or(*examples: str) -> dict[str, Any]:
    """Editors complete the examples, and accept any other word."""
    return {"anyOf": [{"enum": list(examples)}, {"type": ["string", "number"]}]}


# An editor's YAML parser retypes `on` and `007`, which jutsud reads as text.
SCALAR_SCHEMA = {"type": ["string", "number", "boolean", "null"]}
_SIGN_SCHEMA = _word_or(*signs.BUILT_IN)

ANY_CASE = BeforeValidator(lambda word: word.strip().casefold() if isinstance(word, str) else word)
Seconds = Annotated[
    float,
    BeforeValidator(_seconds),
    WithJsonSchema({"type": ["string", "number"], "examples": ["2s", "400ms"]}),
]
PressTime = Annotated[Seconds, seconds_within(0.001, 60)]
Gap = Annotated[Seconds, seconds_within(0.1, 60)]
HoldTime = Annotated[Seconds, seconds_within(0, 5)]
Argument = Annotated[str, AfterValidator(_no_nul), WithJsonSchema(SCALAR_SCHEMA)]
Text = Annotated[str, Field(min_length=1), AfterValidator(_no_nul), WithJsonSchema(SCALAR_SCHEMA)]
File = Annotated[Path, AfterValidator(_beside_table)]
Folder = Annotated[File, AfterValidator(_existing_folder)]
ProfileName = Annotated[Text, AfterValidator(_profile_name)]
Chord = Annotated[keys.Chord, BeforeValidator(_chord), WithJsonSchema(_word_or(*keys.ALL_NAMES))]
Signs = Annotated[
    tuple[Annotated[str, AfterValidator(_sign)], ...],
    BeforeValidator(as_list),
    WithJsonSchema(
        {"anyOf": [{"type": "array", "items": _SIGN_SCHEMA, "minItems": 1}, {"type": "string"}]}
    ),
]
