"""Pause, profile, cooldown and release: the rules between the decoder and whatever acts on it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from jutsud import paths
from jutsud.errors import JutsudError
from jutsud.recognizers.caster import Caster
from jutsud.sequence.decoder import Task
from jutsud.sequence.events import Cast, Event, Miss, PartialCast, Release
from jutsud.table.model import Jutsu, Pause, SwitchProfile, Table
from jutsud.table.values import AUTO, profile_name
from jutsud.vision.observation import Observation


class Rules:
    """Observations in, events out. It reads no clock, and outlasts every change of table.

    Whatever changes the jutsus in force drops the cast under way and releases the last one, so
    every method returns events. A sign that is still held does not count again.
    """

    def __init__(
        self, table: Table, models: Path | None = None, calibrated: Collection[str] = ()
    ) -> None:
        """`models` is in place of the table's."""
        self.paused = False  # by a jutsu: only those that resume are in force
        self.in_force: tuple[Jutsu, ...] = ()
        self._table = table
        self._chosen = AUTO
        self._focused_profile: str | None = None
        self._focused_app: str | None = None
        self._practising = False
        self._drill: tuple[str | None, str | None] = None, None  # its profile and name
        self._cast_t: dict[tuple[str, tuple[str, ...]], float] = {}
        self._unreleased: Jutsu | None = None
        self._in_use: object = None  # what the caster was last set up for
        self._caster = Caster(Task(table.settings, ()), models or _models_of(table))
        self.use(table, models, calibrated)

    @property
    def recognizer(self) -> str:
        """The one really in use."""
        return self._caster.recognizer

    @property
    def fallback_reason(self) -> str | None:
        return self._caster.fallback_reason

    @property
    def profile(self) -> str | None:
        name = self._chosen if self.profile_by_hand else self._focused_profile
        return name if name in self._table.profiles else None

    @property
    def profile_by_hand(self) -> bool:
        return self._chosen != AUTO

    def progress(self) -> PartialCast:
        """The cast under way. Jutsus that are cooling down are not among its candidates."""
        progress, t = self._caster.progress(), self._caster.t
        ready = [one for one in progress.candidates if not self._cooldown_left_s(t, one.jutsu)]
        return replace(progress, candidates=tuple(ready))

    def step(self, observation: Observation) -> list[Event]:
        return self._judge(self._caster.step(observation))

    def tick(self, t: float) -> list[Event]:
        """Time passes with no frame. After a second, release and drop the cast under way."""
        return self._judge(self._caster.tick(t))

    def finish(self) -> list[Event]:
        """The video has ended, which is as if the hands dropped: a waiting jutsu fires."""
        return self._judge(self._caster.finish())

    def reset(self) -> list[Event]:
        """The camera is off or lost. Cooldowns, the profile and a pause last."""
        return self._judge(self._caster.reset(self._caster.t))

    def use(
        self, table: Table, models: Path | None = None, calibrated: Collection[str] = ()
    ) -> list[Event]:
        """Takes a new table. `calibrated` names the signs that the player has calibrated."""
        self._table, self._models = table, models or _models_of(table)
        self._calibrated = frozenset(calibrated)
        if self._chosen not in table.profiles:
            self._chosen = AUTO
        return self._update_in_force()

    def focus(self, profile: str | None, app: str | None) -> list[Event]:
        """The focus is on `app`, whose window matches the `when` of `profile`."""
        before = self.profile
        self._focused_profile, self._focused_app = profile, app
        return self._update_in_force() if self.profile != before else []

    def choose_profile(self, name: str) -> list[Event]:
        """A profile stays chosen until `auto` hands the choice back to the focus."""
        try:
            self._chosen = profile_name(name, self._table.profiles)
        except ValueError as error:
            raise JutsudError(str(error)) from error
        return self._update_in_force()

    def set_paused(self, paused: bool) -> list[Event]:
        self.paused = paused
        return self._update_in_force()

    def practise(
        self, practising: bool, drill: str | None = None, profile: str | None = None
    ) -> list[Event]:
        """Practice knows no pause and no cooldown, and its signs count towards no real cast.

        A drill names a jutsu, and the profile that has it. Only that one can then be cast, and a
        miss is told from its first sign on.
        """
        self._practising, self._drill = practising, (profile, drill)
        return self._update_in_force()

    def play(self, observations: Iterable[Observation]) -> Iterator[Event]:
        """To the end of a video."""
        for observation in observations:
            yield from self.step(observation)
        yield from self.finish()

    def _update_in_force(self) -> list[Event]:
        table = self._table
        jutsus = table.active(self.profile)
        taken = {jutsu.signs for jutsu in jutsus}
        dormant = [j for p in table.profiles.values() for j in p.jutsus.values()]
        dormant = [jutsu for jutsu in reversed(dormant) if jutsu.signs not in taken]
        if self.paused and not self._practising:
            jutsus, dormant = tuple(jutsu for jutsu in jutsus if jutsu.resumes), []
        self.in_force = jutsus
        profile, drill = self._drill
        if in_drill := self._practising and drill is not None:
            held_in = table.active(profile if profile in table.profiles else self.profile)
            jutsus, dormant = tuple(jutsu for jutsu in held_in if jutsu.name == drill), []
        task = Task(table.settings, jutsus, dormant, self._calibrated, in_drill)
        before, self._in_use = self._in_use, (task, self._models, self._practising)
        return self._judge(self._caster.use(task, self._models)) if self._in_use != before else []

    def _judge(self, events: Iterable[Event]) -> list[Event]:
        judged: list[Event] = []
        for event in events:
            if isinstance(event, Cast):
                judged.append(self._cast(event))
            elif isinstance(event, Miss):
                judged += self._miss(event)
            elif not isinstance(event, Release):
                judged.append(event)
            elif self._unreleased:
                self._unreleased = None
                judged.append(event)
        casts = [event for event in judged if isinstance(event, Cast)]
        return judged + [event for cast in casts for event in self._obey(cast.jutsu)]

    def _miss(self, miss: Miss) -> list[Miss]:
        if miss.reason == "profile":
            profiles = self._table.profiles.values()
            name = next(p.name for p in profiles if p.jutsus.get(miss.jutsu.name) == miss.jutsu)
            return [replace(miss, profile=name, focused_app=self._focused_app)]
        return [] if self.paused and not self._practising else [miss]

    def _obey(self, jutsu: Jutsu) -> list[Event]:
        """A cast's `pause` and `profile` actions take effect at once."""
        before = self.paused, self._chosen
        for action in () if self._practising else jutsu.do:
            if isinstance(action, SwitchProfile):
                self._chosen = action.name
            elif isinstance(action, Pause):
                self.paused = not self.paused if action.mode == "toggle" else action.mode == "on"
        return self._update_in_force() if (self.paused, self._chosen) != before else []

    def _cast(self, cast: Cast) -> Cast | Miss:
        t, jutsu = cast.t, cast.jutsu
        if left_s := self._cooldown_left_s(t, jutsu):
            return Miss(t, jutsu, "cooldown", cooldown_left_s=left_s)
        if not self._practising:
            self._cast_t[jutsu.name, jutsu.signs] = t
        self._unreleased = jutsu
        return Cast(t, jutsu, None if self.profile_by_hand else self.profile)

    def _cooldown_left_s(self, t: float, jutsu: Jutsu) -> float:
        since_s = t - self._cast_t.get((jutsu.name, jutsu.signs), float("-inf"))
        if self._practising or since_s < 0:  # a cast in the future is by another source's clock
            return 0
        return round(max(jutsu.cooldown_s - since_s, 0), 3)


def _models_of(table: Table) -> Path:
    return table.settings.models or paths.MODELS
