"""The demo as the terminal shows it: the clip, what is read in it, and the casts."""

from typing import Self

from PIL import Image
from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from jutsud.capture.frame import Frame
from jutsud.cli.drawing import draw
from jutsud.sequence.events import Cast, Event, Sign
from jutsud.table.model import Key
from jutsud.vision.observation import Observation

_CLIP_COLUMNS = 48
_TOP_SCORES = 3
_ACCENT = "dark_orange"


class DemoView:
    def __init__(self) -> None:
        self._console = Console(markup=False, highlight=False)
        self._live = Live(console=self._console, auto_refresh=False, transient=True)
        self._signs: list[str] = []  # since the last cast
        self.animated = self._console.is_interactive and not self._console.options.ascii_only

    def __enter__(self) -> Self:
        self._console.print("A rendered clip, read as your camera would be.\n", style="dim")
        if self.animated:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def show(self, frame: Frame, seen: Observation) -> Observation:
        """Returns what it was given, to be passed on."""
        if self.animated:
            scores = Table.grid(padding=(0, 1))
            for sign in sorted(seen.scores, key=lambda sign: -seen.scores[sign])[:_TOP_SCORES]:
                bar = ProgressBar(
                    1, seen.scores[sign], 12, complete_style=_ACCENT, finished_style=_ACCENT
                )
                scores.add_row(f"{sign:8}", bar, f"{seen.scores[sign]:4.0%}")
            view = Table.grid(padding=(0, 2))
            clip = draw(Image.fromarray(frame.image[..., ::-1]), _CLIP_COLUMNS)
            view.add_row(clip, scores if seen.scores else Text("no hands", "dim"))
            so_far = Text(" > ".join(self._signs), "bold")
            self._live.update(Group(view, so_far), refresh=True)
        return seen

    def tell(self, event: Event) -> None:
        if isinstance(event, Sign):
            self._signs.append(event.sign)
        elif isinstance(event, Cast):
            keys = ["+".join(action.chord) for action in event.jutsu.do if isinstance(action, Key)]
            line = Text.assemble(
                (f"{event.t:5.1f}s  ", "dim"),
                " > ".join(self._signs),
                (f"  cast {event.jutsu.name}", f"bold {_ACCENT}"),
                (f"  would press {', '.join(keys)}" if keys else "", "dim"),
            )
            self._console.print(line, soft_wrap=True)
            self._signs.clear()
