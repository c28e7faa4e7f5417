"""`signs`."""

from typing import Annotated

import typer

from jutsud.cli.output import JsonOption, print_json
from jutsud.errors import JutsudError
from jutsud.signs import ALIASES, GESTURES, SEALS, SWIPES

_PICTURE_COLUMNS = 56


def signs(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[SIGN]...", help="Show these as pictures.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Show how each sign is made."""
    from rich.console import Console
    from rich.table import Column, Table

    from jutsud.learn.store import taught_signs
    from jutsud.sign_guide import DESCRIPTIONS, picture

    groups = {"seal": SEALS, "gesture": GESTURES, "swipe": SWIPES, "taught": taught_signs()}
    kinds = {sign: kind for kind, members in groups.items() for sign in members}
    chosen = _named(names, groups["taught"]) if names else list(kinds)
    # Taught names are the user's own text.
    console = Console(markup=False, highlight=False, emoji=False)

    def described(sign: str) -> str:
        return DESCRIPTIONS.get(sign, "As you taught it.")

    if as_json:
        for sign in chosen:
            file = picture(sign)
            about = {"sign": sign, "kind": kinds[sign], "description": described(sign)}
            print_json(about | {"aliases": _aliases(sign), "picture": file and str(file)})
    elif names:
        from jutsud.cli.drawing import half_blocks

        for sign in chosen:
            file = picture(sign)
            if file and console.color_system:
                console.print(half_blocks(file, min(_PICTURE_COLUMNS, console.width)))
            console.print(", or ".join([sign, *_aliases(sign)]), style="bold")
            console.print(described(sign))
            console.print(f"{file}\n" if file else "", style="dim", soft_wrap=True)
    else:
        table = Table.grid(Column(style="dim"), Column(style="bold"), Column(), padding=(0, 2))
        for kind, members in groups.items():
            for place, sign in enumerate(members):
                table.add_row("" if place else kind, sign, described(sign))
        console.print(table)
        console.print("\n`jutsud signs ram tiger` shows pictures.")


def _named(names: list[str], taught: tuple[str, ...]) -> list[str]:
    from jutsud.table.values import sign_name, words

    try:
        return [sign_name(word, taught) for word in words(" ".join(names))]
    except ValueError as error:
        raise JutsudError(str(error)) from error


def _aliases(sign: str) -> list[str]:
    return [alias for alias, meaning in ALIASES.items() if meaning == sign]
