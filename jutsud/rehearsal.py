"""Observations made up from words, to try a table with no camera."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

from jutsud.capture.frame import FPS
from jutsud.errors import JutsudError
from jutsud.rules import Rules
from jutsud.sequence.events import Event
from jutsud.sequence.swipes import HEADINGS
from jutsud.signs import NO_SIGN
from jutsud.table.model import Settings, Table
from jutsud.table.spelling import quoted
from jutsud.table.values import AUTO, parse_seconds, sign_name, words
from jutsud.vision.observation import Box, Observation

_SPARE_S = 0.3
_LONGEST_S = 600
_SURE, _TIED = 1.0, 0.47
_RELEASE_FRAMES = 4
_BOX = Box(0.5, 0.45, 0.12, 0.16)
_STROKE = (*[-0.2] * 4, -0.1, 0.0, 0.1, *[0.2] * 4)
_BETWEEN_SWIPES = (-0.2,) * 7  # or the second would be taken for the hand coming back


@dataclass(frozen=True, slots=True)
class _Step:
    signs: tuple[str, ...]  # none for hands down, several for a near tie
    frames: int


def rehearse(
    table: Table, profile: str | None, script: str, taught: Collection[str] = ()
) -> Iterator[Event]:
    """The events of made-up frames. These have no real hands, so the fallback reads them."""
    settings = table.settings.model_copy(update={"recognizer": "mlp"})
    rules = Rules(table.model_copy(update={"settings": settings}))
    rules.choose_profile(profile or AUTO)
    return rules.play(scripted(script, settings, taught))


def scripted(
    script: str, settings: Settings, taught: Collection[str] = ()
) -> Iterator[Observation]:
    """Its words are `ram`, `ram:200ms`, `ram/tiger` for a near tie, `none:3s` for hands down."""
    steps = [_parse(word, taught, settings.min_hold_s + _SPARE_S) for word in words(script)]
    views = enumerate(_act_out(steps, settings.mirrored))
    return (Observation(n / FPS, box, (), scores) for n, (box, scores) in views)


def _parse(word: str, taught: Collection[str], hold_s: float) -> _Step:
    names, colon, time = word.partition(":")
    try:
        seconds = parse_seconds(time) if colon else hold_s
        is_rest = names.casefold() == NO_SIGN
        signs = () if is_rest else tuple(sign_name(name, taught) for name in names.split("/"))
    except ValueError as error:
        raise JutsudError(str(error)) from error
    if seconds > _LONGEST_S:
        raise JutsudError(f"{quoted(word)} is over {_LONGEST_S}s; a bare number is seconds")
    if len(signs) > 1 and not HEADINGS.keys().isdisjoint(signs):
        raise JutsudError(f"{quoted(word)}: only held signs can tie")
    return _Step(signs, round(seconds * FPS))


def _act_out(
    steps: Iterable[_Step], mirrored: bool
) -> Iterator[tuple[Box | None, Mapping[str, float]]]:
    previous: set[str] = set()
    for step in steps:
        if not step.signs:
            yield from [(None, {})] * step.frames
        elif heading := HEADINGS.get(step.signs[0]):
            dx, dy = heading[0] if mirrored else -heading[0], heading[1]
            for part in _STROKE if previous.isdisjoint(HEADINGS) else _BETWEEN_SWIPES + _STROKE:
                yield Box(_BOX.cx + dx * part, _BOX.cy + dy * part, _BOX.w, _BOX.h), {}
        else:
            if not previous.isdisjoint(step.signs):
                yield from [(_BOX, {})] * _RELEASE_FRAMES
            score = _SURE if len(step.signs) == 1 else _TIED
            yield from [(_BOX, dict.fromkeys(step.signs, score))] * step.frames
        previous = set(step.signs)
