"""Hand crops from a folder of pictures or clips for each sign."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from jutsud.capture.frame import Image
from jutsud.capture.pictures import read_picture
from jutsud.capture.sources import VIDEO_SUFFIXES
from jutsud.capture.video import read_video
from jutsud.errors import JutsudError
from jutsud.learn.fitting import MOST_CROPS
from jutsud.learn.names import known_sign_name, spelled
from jutsud.learn.readings import Cut, LessonExample
from jutsud.learn.steps import Caution, Progress, Tell

_LITTER = ("thumbs.db", "desktop.ini")
_NOT_PICTURES = (".txt", ".json", ".xml", ".csv", ".yaml", ".md")  # labels and notes

_Item = TypeVar("_Item")


def sign_folders(
    root: Path, chosen: Sequence[str], taught: tuple[str, ...], tell: Tell
) -> dict[str, list[Path]]:
    """Of the chosen signs, or of all. Several folders may name one, as `ram` and `sheep` do."""
    if len(chosen) == 1:
        return {chosen[0]: folders_of(chosen[0], root)}
    found: dict[str, list[Path]] = {}
    for folder in filter(Path.is_dir, _listed(root)):
        try:
            found.setdefault(known_sign_name(folder.name, taught), []).append(folder)
        except JutsudError as error:
            tell(Caution(f"{folder} is left out: {error}"))
    if missing := [sign for sign in chosen if sign not in found]:
        raise JutsudError(f"{root} has no folder for {', '.join(missing)}.")
    if not found:
        raise JutsudError(f"{root} has no folder named after a sign, such as {root / 'ram'}.")
    return {sign: found[sign] for sign in chosen or found}


def folders_of(sign: str, root: Path) -> list[Path]:
    """The folders that are named after the sign, or else `root` itself."""
    named = [path for path in _listed(root) if path.is_dir() and spelled(path.name) == sign]
    return named or [root]


def cut_folders(
    cut: Cut, folders: Mapping[str, Sequence[Path]], tell: Tell
) -> dict[str, list[LessonExample]]:
    return {sign: _cut(cut, sign, folders[sign], tell) for sign in folders}


def _cut(cut: Cut, sign: str, folders: Sequence[Path], tell: Tell) -> list[LessonExample]:
    files = picture_files(folders)
    if not files:
        tell(Caution(f"{folders[0]} holds no pictures. Put those of {sign} in it."))
    files = spread(files, MOST_CROPS * 3 // 2)  # some will show no hands
    examples, rejected = [], 0
    for done, file in enumerate(files, 1):
        try:
            for image in images_of(file):
                if example := cut(image):
                    examples.append(example)
                else:
                    rejected += 1
        except JutsudError as error:
            tell(Caution(f"Left out: {error}"))
        tell(Progress(sign, done, len(files), rejected))
    return spread(examples, MOST_CROPS)


def picture_files(folders: Sequence[Path]) -> list[Path]:
    """Clips too."""
    listed = (path for folder in folders for path in _listed(folder))
    return [path for path in listed if path.is_file() and path.suffix.lower() not in _NOT_PICTURES]


def images_of(file: Path) -> Iterator[Image]:
    if file.suffix.lower() in VIDEO_SUFFIXES:
        yield from (frame.image for frame in read_video(file))
    else:
        yield read_picture(file)


def _listed(folder: Path) -> list[Path]:
    """In the order they were taken, if numbered: 2 before 10."""
    if not folder.is_dir():
        raise JutsudError(f"{folder} is not a folder. Name one that holds your pictures.")
    paths = [p for p in folder.iterdir() if p.name[0] != "." and p.name.lower() not in _LITTER]
    return sorted(paths, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(20), path.name))


def spread(items: list[_Item], most: int) -> list[_Item]:
    count = min(len(items), most)
    return [items[index * len(items) // count] for index in range(count)]
