"""A table's events for a run of observations, with no daemon and no key pressed."""

from collections.abc import Iterable, Iterator

from jutsud import paths
from jutsud.errors import JutsudError
from jutsud.sequence.caster import Caster
from jutsud.sequence.events import Cast, Event
from jutsud.sequence.scorer import Scorer
from jutsud.table.model import Jutsu, Pause, SwitchProfile, Table
from jutsud.table.values import AUTO, profile_name
from jutsud.vision.observation import Observation


def play(
    table: Table,
    profile: str | None,
    observations: Iterable[Observation],
    scorer: Scorer | None = None,
) -> Iterator[Event]:
    """A cast's `profile` and `pause` actions take effect. With no focus, auto is no profile."""
    try:
        chosen, paused = profile_name(profile or AUTO, table.profiles), False
    except ValueError as error:
        raise JutsudError(str(error)) from error

    def in_force() -> list[Jutsu]:
        jutsus = table.active(None if chosen == AUTO else chosen)
        return [jutsu for jutsu in jutsus if jutsu.resumes or not paused]

    caster = Caster(table.settings, in_force(), table.settings.models or paths.MODELS, scorer)
    for observation in observations:
        events = caster.step(observation)
        yield from events
        before = chosen, paused
        for action in (a for event in events if isinstance(event, Cast) for a in event.jutsu.do):
            if isinstance(action, SwitchProfile):
                chosen = action.name
            elif isinstance(action, Pause):
                paused = not paused if action.mode == "toggle" else action.mode == "on"
        if (chosen, paused) != before:
            yield from caster.use(in_force())
    yield from caster.finish()
