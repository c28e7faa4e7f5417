"""Observations made up from words, to try a table with no camera."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from jutsud.capture.frame import FPS
from jutsud.errors import JutsudError
from jutsud.sequence.caster import Caster
from jutsud.sequence.events import Cast, Event
from jutsud.sequence.scorer import Debounce
from jutsud.sequence.swipes import RETURN_S
from jutsud.signs import NO_SIGN, SWIPES
from jutsud.table.model import Jutsu, Pause, SwitchProfile, Table
from jutsud.table.spelling import quoted
from jutsud.table.values import parse_seconds, sign_name
from jutsud.vision.observation import Box, Observation

_SPARE_S = 0.3
_LONGEST_S = 600
_SURE, _TIED = 1.0, 0.47
_RELEASE_FRAMES = 4
_HAND = Box(0.5, 0.45, 0.12, 0.16)
# In the picture of a camera that does not flip it.
_HEADINGS = dict(zip(SWIPES, [(1, 0), (-1, 0), (0, -1), (0, 1)], strict=True))
_STROKE = (*[-0.2] * 4, -0.1, 0.0, 0.1, *[0.2] * 4)

_View = tuple[Box | None, Mapping[str, float]]


@dataclass(frozen=True, slots=True)
class Step:
    signs: tuple[str, ...]  # none for hands down, several for a near tie
    frames: int


def parse_step(word: str, taught: Collection[str], min_hold_s: float) -> Step:
    """`ram`, `ram:200ms`, `ram/tiger` for a near tie, or `none:3s` for hands down."""
    names, colon, time = word.partition(":")
    try:
        seconds = parse_seconds(time) if colon else min_hold_s + _SPARE_S
        is_rest = names.casefold() == NO_SIGN
        signs = () if is_rest else tuple(sign_name(name, taught) for name in names.split("/"))
    except ValueError as error:
        raise JutsudError(str(error)) from error
    if seconds > _LONGEST_S:
        raise JutsudError(f"{quoted(word)} is over {_LONGEST_S}s; a bare number is seconds")
    if len(signs) > 1 and not _HEADINGS.keys().isdisjoint(signs):
        raise JutsudError(f"{quoted(word)}: only held signs can tie")
    return Step(signs, round(seconds * FPS))


def rehearse(table: Table, profile: str | None, steps: Sequence[Step]) -> Iterator[Event]:
    """The events that the steps give. A cast's `profile` and `pause` actions take effect."""
    paused = False

    def in_force() -> list[Jutsu]:
        jutsus = table.active(profile if profile in table.profiles else None)
        return [jutsu for jutsu in jutsus if jutsu.resumes or not paused]

    # Made-up frames have no landmarks for the LSTM to read.
    caster = Caster(table.settings, in_force(), scorer=Debounce())
    for observation in act_out(steps, table.settings.mirrored):
        events = caster.step(observation)
        yield from events
        before = profile, paused
        for action in (a for event in events if isinstance(event, Cast) for a in event.jutsu.do):
            if isinstance(action, SwitchProfile):
                profile = action.name
            elif isinstance(action, Pause):
                paused = not paused if action.mode == "toggle" else action.mode == "on"
        if (profile, paused) != before:
            yield from caster.use(in_force())
    yield from caster.finish()


def act_out(steps: Sequence[Step], mirrored: bool = False) -> Iterator[Observation]:
    for number, (box, scores) in enumerate(_views(steps, mirrored)):
        yield Observation(number / FPS, box, scores=scores)


def _views(steps: Sequence[Step], mirrored: bool) -> Iterator[_View]:
    previous: tuple[str, ...] = ()
    for step in steps:
        if not set(step.signs).isdisjoint(previous):
            yield from [(_HAND, {})] * _RELEASE_FRAMES
        after_swipe, previous = not _HEADINGS.keys().isdisjoint(previous), step.signs
        if not step.signs:
            yield from [(None, {})] * step.frames
        elif heading := _HEADINGS.get(step.signs[0]):
            dx, dy = -heading[0] if mirrored else heading[0], heading[1]
            # A stroke soon after another is taken for the hand's return.
            wait = _STROKE[:1] * round(RETURN_S * FPS) if after_swipe else ()
            for part in wait + _STROKE:
                yield Box(_HAND.cx + dx * part, _HAND.cy + dy * part, _HAND.w, _HAND.h), {}
        else:
            score = _SURE if len(step.signs) == 1 else _TIED
            yield from [(_HAND, dict.fromkeys(step.signs, score))] * step.frames
