"""A lesson's steps, drawn in the terminal."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from jutsud.cli.drawing import half_blocks
from jutsud.learn import steps
from jutsud.sign_guide import picture
from jutsud.signs import NO_SIGN

_PICTURE_COLUMNS = 36  # 18 rows: with its words it fits a terminal of 24


@contextmanager
def in_terminal(command: str) -> Iterator[steps.Tell]:
    console = Console(markup=False, emoji=False, highlight=False)
    console.soft_wrap = not console.is_terminal  # in a pipe, a sentence stays on one line
    warnings = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    said: set[str] = set()

    def tell(step: steps.Step) -> None:
        match step:
            case steps.Plan() if step.keeps not in said:  # it comes again when a sign is added
                said.add(step.keeps)
                console.print(step.keeps)
            case steps.Sign():
                live.update("")
                console.print(f"\n{step.number}/{step.of}  {_title(step.sign)}", style="bold")
                if console.is_terminal and (path := picture(step.sign)):
                    console.print(half_blocks(path, _PICTURE_COLUMNS))
                console.print(step.description)
            case steps.Countdown():
                live.update(Text(f"Get ready: {step.seconds_left}", "bold yellow"), refresh=True)
            case steps.Progress():
                live.update(_bar(step))
            case steps.Caution():
                (console if console.is_terminal else warnings).print(step.text, style="yellow")
            case steps.Fitting():
                live.update(Spinner("dots", "Learning"))
            case steps.Result():
                live.update("")
                if len(step.signs) > 1:
                    console.print(_scores(step))
                console.print(step.text)
                for line in _next_commands(command, step):
                    console.print(line)

    with Live("", console=console, transient=True, redirect_stderr=console.is_terminal) as live:
        yield tell


def _next_commands(command: str, result: steps.Result) -> Iterator[str]:
    if result.retry:
        yield f"To try again: jutsud {command} {' '.join(result.retry)}"
    if result.learned:
        yield f"To take it back: jutsud {command} --undo"


def _title(sign: str) -> str:
    return "at rest" if sign == NO_SIGN else sign


def _bar(step: steps.Progress) -> Table:
    row = Table.grid(padding=(0, 1))
    bar = ProgressBar(step.wanted, step.done, width=20)
    row.add_row(Text(_title(step.sign)), bar, Text(step.hint))
    return row


def _scores(result: steps.Result) -> Table:
    table = Table("sign", "before", "after", box=None)
    for sign, shares in result.signs.items():
        table.add_row(Text(_title(sign)), *(f"{share:>5.0%}" for share in shares))
    return table
