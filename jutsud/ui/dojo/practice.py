"""Shows a drill on the stage, and keeps its best time."""

from collections.abc import Sequence

from jutsud.daemon.protocol import Event, JutsuCast
from jutsud.sign_guide import describe_sign
from jutsud.table.model import Action
from jutsud.ui import theme
from jutsud.ui.dojo.best_times import BestTimes
from jutsud.ui.dojo.card import CardFace
from jutsud.ui.dojo.drill import DrillProgress
from jutsud.ui.dojo.stage import DojoStage
from jutsud.ui.summary import describe
from jutsud.ui.words import readable


class Practice:
    def __init__(
        self,
        stage: DojoStage,
        best_times: BestTimes,
        name: str,
        signs: Sequence[str],
        actions: Sequence[Action],
    ) -> None:
        self.drill = DrillProgress(name, signs)
        self._stage = stage
        self._best_times = best_times
        self._name = readable(name)
        self._actions = actions
        self._is_new_best = False
        self._draw()

    def take(self, event: Event) -> None:
        self.drill.take(event)
        if isinstance(event, JutsuCast) and self.drill.is_cast:
            self._is_new_best = self._best_times.submit(self.drill.signs, self.drill.elapsed_s)
        self._draw()

    def _draw(self) -> None:
        stage, drill = self._stage, self.drill
        best_s = self._best_times.of(drill.signs)
        time = f"{drill.elapsed_s:.1f} s"
        stage.title.setText(self._name)
        stage.does.show_actions(self._actions)
        stage.clock.setText(time)
        stage.aside.setText("No best time yet" if best_s is None else f"Best {best_s:.1f} s")
        stage.row.mark(drill.signs, drill.done)
        wanted = readable(drill.next_sign)
        if drill.finished:
            verdict = (
                "Almost" if not drill.is_cast else "New best!" if self._is_new_best else "Cast!"
            )
            stage.card.turn_to(
                CardFace(self._name, verdict, f"Make {wanted} to go again.", figure=time)
            )
        else:
            heading = f"Sign {drill.done + 1} of {len(drill.signs)}"
            description = describe_sign(drill.next_sign)
            stage.card.turn_to(CardFace(heading, wanted, description, drill.next_sign))

        if drill.misread:
            stage.say(f"That read as {readable(drill.misread)}, not {wanted}.", theme.EMBER)
        elif drill.is_cast:
            does = describe(self._actions[:3])
            stage.say(f"{self._name} in {time}. In a game: {does}.", theme.CHAKRA)
        elif drill.finished:
            stage.say(f"All signs made, but {self._cause()}.", theme.GOLD)
        elif drill.done:
            stage.say(f"Now {wanted}.")
        else:
            stage.say(f"The clock starts when you make {wanted}.")

    def _cause(self) -> str:
        miss = self.drill.miss
        if miss and miss.read and miss.wanted:
            return f"{readable(miss.read)} came before {readable(miss.wanted)}"
        return "the pause was too long" + (
            f" before {readable(miss.wanted)}" if miss and miss.wanted else ""
        )
