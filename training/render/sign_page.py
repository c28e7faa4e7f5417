"""The manual's page of signs, made from the same descriptions that the program shows."""

from collections.abc import Sequence

from jutsud.sign_guide import DESCRIPTIONS
from jutsud.signs import ALIASES, GESTURES, SEALS, SWIPES

_PAGE = """\
<!-- Written by `python -m training.render pictures`; edit training/render/sign_page.py. -->
# Signs

Make each sign in front of your chest, facing the camera, and hold it for about half a second.
Either hand may lead. `jutsud signs` lists the signs in a terminal; `jutsud dojo` lets you practise.

## Seals

The pictures show what the camera sees, with each hand in its own shade. Your hands must touch.

{seals}

Tiger and ram are the closest pair: keep your hands level for tiger, and slide one up by half a
finger for ram. For dog, let the fist show below the flat hand, or it looks like monkey.

## One-hand gestures

{gestures}

## Swipes

Left and right are your own.

{swipes}

## Signs of your own

`jutsud teach NAME` adds a sign. Clap is a good first one: it is not built in.

{clap}

The pictures are [rendered](renderer.md) from the generic hand of WebXR Input Profiles
(MIT licence, copyright 2019 Amazon).
"""


def _table(signs: Sequence[str]) -> str:
    rows = ["| | sign | how |", "|---|---|---|"]
    for sign in signs:
        image = f'<img src="../jutsud/data/signs/{sign}.png" width="112" alt="{sign}">'
        aliases = ", ".join(alias for alias, meant in ALIASES.items() if meant == sign)
        name = f"`{sign}` ({aliases})" if aliases else f"`{sign}`"
        rows.append(f"| {image} | {name} | {DESCRIPTIONS[sign]} |")
    return "\n".join(rows)


def sign_page() -> str:
    return _PAGE.format(
        seals=_table(SEALS), gestures=_table(GESTURES), swipes=_table(SWIPES), clap=_table(["clap"])
    )
