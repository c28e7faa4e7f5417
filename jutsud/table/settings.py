"""The table's `settings` section."""

import re
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
)

from jutsud.table.keys import MODIFIERS, MOUSE_BUTTONS, PAD_CONTROLS
from jutsud.table.values import (
    ANY_CASE,
    AUTO,
    Chord,
    Folder,
    Gap,
    HoldTime,
    PressTime,
    TablePart,
    decimal_point,
    is_nothing,
    none_if_off,
)


def _hotkey(chord: Chord | None) -> Chord | None:
    if chord and all(key in MODIFIERS for key in chord):
        raise ValueError("modifiers alone are part of too many shortcuts; write it like ctrl+alt+j")
    if chord and any(key in MOUSE_BUTTONS + PAD_CONTROLS for key in chord):
        raise ValueError("only the keyboard's keys can pause; write it like ctrl+alt+j")
    return chord


def _share(value: object) -> object:
    if isinstance(value, str) and (percent := re.fullmatch(r"(\d{1,3}) ?%", value)):
        return int(percent[1]) / 100
    return decimal_point(value)


def _degrees(value: object) -> object:
    if not (turn := re.fullmatch(r"(-?(?:0|90|180|270)) ?\u00b0?", str(value))):
        raise ValueError("expected 0, 90, 180 or 270")
    return int(turn[1]) % 360


def _camera(value: object) -> object:
    if is_nothing(value) or str(value).casefold() == AUTO:
        return None
    if isinstance(value, int):
        return value
    if not isinstance(value, str) or not value.strip() or re.fullmatch(r"-\d+", value):
        raise ValueError("expected auto, or a camera's index (0 is the first), name or path")
    return int(value) if re.fullmatch(r"\d{1,4}", value) else value


class Settings(TablePart):
    """What holds for the whole table."""

    camera: Annotated[int | str | None, BeforeValidator(_camera)] = Field(
        default=None, description="Index, name or path; auto is the first real camera"
    )
    rotate: Annotated[Literal[0, 90, 180, 270], BeforeValidator(_degrees)] = Field(
        default=0, description="How far to turn the picture clockwise, in degrees"
    )
    max_gap_s: Gap = Field(
        default=2.0, validation_alias="max_gap", description="Longest pause between two signs"
    )
    min_hold_s: HoldTime = Field(
        default=0.2, validation_alias="min_hold", description="A sign shown for less is ignored"
    )
    confidence: Annotated[float, Field(gt=0, le=1), BeforeValidator(_share)] = Field(
        default=0.6, description="Least score of a sign"
    )
    recognizer: Annotated[Literal["lstm", "mlp", "combo"], ANY_CASE] = Field(
        default="lstm", description="What turns frames into signs"
    )
    models: Annotated[Folder | None, BeforeValidator(none_if_off)] = Field(
        default=None, description="A folder of your own models, relative to this table"
    )
    mirrored: bool = Field(default=False, description="True if the camera flips its picture")
    press_time_s: PressTime = Field(
        default=0.05, validation_alias="press_time", description="How long a key stays down"
    )
    pause_hotkey: Annotated[Chord | None, BeforeValidator(none_if_off), AfterValidator(_hotkey)] = (
        Field(default=("ctrl", "alt", "j"), description="Pauses and resumes; none for no hotkey")
    )
    overlay: bool = Field(default=True, description="Show the cast under way on screen")
    sounds: bool = Field(default=False, description="Play a sound for each sign and cast")
