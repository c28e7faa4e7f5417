"""Shows a drill on the stage, and keeps its best time."""

from jutsud.daemon.protocol import Event, JutsuCast, Preview, SignSeen
from jutsud.sign_guide import DESCRIPTIONS
from jutsud.ui import theme
from jutsud.ui.dojo.best_times import BestTimes
from jutsud.ui.dojo.card import Face
from jutsud.ui.dojo.drill import Drill
from jutsud.ui.dojo.stage import Stage
from jutsud.ui.theme import spoken

_LEAST_SCORE = 0.3  # under this, the likeliest sign is no more than the least unlikely


class Practice:
    def __init__(self, stage: Stage, best_times: BestTimes, name: str, drill: Drill) -> None:
        self.drill = drill
        self._stage = stage
        self._best_times = best_times
        self._name = name
        self._is_new_best = False
        self.draw()

    def take(self, event: Event) -> None:
        drill = self.drill
        counted = drill.finished and not drill.flaw
        match event:
            case Preview():
                likely = (sign for sign, score in event.scores.items() if score >= _LEAST_SCORE)
                drill.frame(event.t, next(likely, None))
            case SignSeen():
                drill.sign(event.t, event.sign)
            case JutsuCast() if event.jutsu == self._name:
                drill.cast(event.t)
        if not drill.finished:
            self._is_new_best = False
        elif not drill.flaw and not counted:
            self._is_new_best = self._best_times.submit(drill.signs, drill.elapsed_s)
        self.draw()

    def draw(self) -> None:
        stage, drill = self._stage, self.drill
        best_s = self._best_times.of(drill.signs)
        time = f"{drill.elapsed_s:.1f} s"
        stage.title.setText(spoken(self._name))
        stage.clock.setText(time)
        stage.best.setText("No best time yet" if best_s is None else f"Best {best_s:.1f} s")
        stage.row.mark(drill.signs, drill.done)
        wanted = spoken(drill.next_sign)
        if drill.finished:
            verdict = "New best!" if self._is_new_best else "Almost" if drill.flaw else "Cast!"
            again = f"Make {wanted} to go again."
            stage.card.turn_to(Face(spoken(self._name), verdict, again, figure=time))
        else:
            heading = f"Sign {drill.done + 1} of {len(drill.signs)}"
            description = DESCRIPTIONS.get(drill.next_sign, "A sign that you taught.")
            stage.card.turn_to(Face(heading, wanted, description, drill.next_sign))

        if drill.misread:
            stage.say(f"That read as {spoken(drill.misread)}, not {wanted}.", theme.EMBER)
        elif not drill.finished:
            stage.say(
                f"Now {wanted}." if drill.done else f"The clock starts when you make {wanted}."
            )
        elif drill.flaw is None:
            stage.say(f"{spoken(self._name)} in {time}.", theme.CHAKRA)
        else:
            at, read = drill.flaw
            cause = f"{spoken(read)} came" if read else "the pause was too long"
            stage.say(f"All signs made, but {cause} before {spoken(at)}.", theme.GOLD)
