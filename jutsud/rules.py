"""Pause, profile, cooldown and release: the rules between the decoder and whatever acts on it."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from jutsud import paths
from jutsud.capture.frame import FPS
from jutsud.errors import JutsudError
from jutsud.sequence.caster import Caster
from jutsud.sequence.events import Cast, Event, Miss, Progress, Release
from jutsud.sequence.scorer import Scorer
from jutsud.table.model import Jutsu, Pause, SwitchProfile, Table
from jutsud.table.values import AUTO, profile_name
from jutsud.vision.observation import Observation


class Rules:
    """Observations in, events out. It reads no clock, and outlasts every change of table.

    Whatever changes the jutsus in force drops the cast under way and releases the last one, so
    every method returns events. A sign that is still held does not count again.
    """

    def __init__(
        self,
        table: Table,
        models: Path | None = None,
        calibrated: Collection[str] = (),
        scorer: Scorer | None = None,
    ) -> None:
        """`models` is in place of the table's. `scorer` is in place of its `recognizer`."""
        self.paused = False  # by a jutsu: only those that resume are in force
        self.in_force: tuple[Jutsu, ...] = ()
        self._table = table
        self._scorer = scorer
        self._chosen = AUTO
        self._focused_profile: str | None = None
        self._focused_app: str | None = None
        self._practising = False
        self._drill: str | None = None
        self._cast_t: dict[tuple[str, tuple[str, ...]], float] = {}
        self._unreleased: Jutsu | None = None
        self._watched: tuple[Jutsu, ...] = ()
        self._caster = Caster(table.settings, (), self._models(models), scorer)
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

    @property
    def wanted_fps(self) -> int:
        """How many frames a second the next moments are worth."""
        return FPS

    def progress(self) -> Progress:
        return self._caster.progress()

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
        return self._judge(self._caster.reset())

    def use(
        self, table: Table, models: Path | None = None, calibrated: Collection[str] = ()
    ) -> list[Event]:
        """Takes a new table. `calibrated` names the signs that the player has calibrated."""
        before, self._table = self._table.settings, table
        if self._chosen not in table.profiles:
            self._chosen = AUTO
        self._caster.configure(before, table.settings, self._models(models), self._scorer)
        return self._settle()

    def focus(self, profile: str | None, app: str | None) -> list[Event]:
        """The focus is on `app`, whose window matches the `when` of `profile`."""
        before = self.profile
        self._focused_profile, self._focused_app = profile, app
        return self._settle() if self.profile != before else []

    def choose_profile(self, name: str) -> list[Event]:
        """A profile stays chosen until `auto` hands the choice back to the focus."""
        try:
            self._chosen = profile_name(name, self._table.profiles)
        except ValueError as error:
            raise JutsudError(str(error)) from error
        return self._settle()

    def set_paused(self, paused: bool) -> list[Event]:
        self.paused = paused
        return self._settle()

    def practise(self, practising: bool, drill: str | None = None) -> list[Event]:
        """Practice knows no pause and no cooldown, and its signs count towards no real cast.

        In a drill only the jutsu of that name can be cast, and a miss is told from its first sign.
        """
        if (practising, drill) == (self._practising, self._drill):
            return []
        self._practising, self._drill = practising, drill
        return self._settle(afresh=True)

    def play(self, observations: Iterable[Observation]) -> Iterator[Event]:
        """To the end of a video."""
        for observation in observations:
            yield from self.step(observation)
        yield from self.finish()

    def _models(self, models: Path | None) -> Path:
        return models or self._table.settings.models or paths.MODELS

    def _settle(self, afresh: bool = False) -> list[Event]:
        jutsus = self._table.active(self.profile)
        if self.paused and not self._practising:
            jutsus = tuple(jutsu for jutsu in jutsus if jutsu.resumes)
        self.in_force = jutsus
        if self._practising and self._drill:
            jutsus = tuple(jutsu for jutsu in jutsus if jutsu.name == self._drill)
        if jutsus == self._watched and not afresh:
            return []
        self._watched = jutsus
        return self._judge(self._caster.use(jutsus))

    def _judge(self, events: Iterable[Event]) -> list[Event]:
        judged: list[Event] = []
        for event in events:
            if isinstance(event, Cast):
                judged.append(self._cast(event))
            elif not isinstance(event, Release):
                judged.append(event)
            elif self._unreleased:
                self._unreleased = None
                judged.append(event)
        casts = [event for event in judged if isinstance(event, Cast)]
        return judged + [event for cast in casts for event in self._obey(cast.jutsu)]

    def _obey(self, jutsu: Jutsu) -> list[Event]:
        """A cast's `pause` and `profile` actions take effect at once."""
        before = self.paused, self._chosen
        for action in () if self._practising else jutsu.do:
            if isinstance(action, SwitchProfile):
                self._chosen = action.name
            elif isinstance(action, Pause):
                self.paused = not self.paused if action.mode == "toggle" else action.mode == "on"
        return self._settle() if (self.paused, self._chosen) != before else []

    def _cast(self, cast: Cast) -> Cast | Miss:
        t, jutsu = cast.t, cast.jutsu
        if not self._practising:
            if left_s := self._cooldown_left_s(t, jutsu):
                return Miss(t, jutsu, "cooldown", cooldown_left_s=left_s)
            self._cast_t[jutsu.name, jutsu.signs] = t
        self._unreleased = jutsu
        return Cast(t, jutsu, None if self.profile_by_hand else self.profile)

    def _cooldown_left_s(self, t: float, jutsu: Jutsu) -> float:
        since_s = t - self._cast_t.get((jutsu.name, jutsu.signs), float("-inf"))
        # A cast in the future was timed by another source's clock.
        return round(max(jutsu.cooldown_s - since_s, 0), 3) if since_s >= 0 else 0
