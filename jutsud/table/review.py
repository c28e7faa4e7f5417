"""What a valid table's owner should know: warnings, and what it would start."""

import os.path
import shutil
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, count

from jutsud.signs import CONFUSABLE, GESTURES, SWIPES
from jutsud.table.document import Document
from jutsud.table.model import Hold, Jutsu, Open, Run, Table
from jutsud.table.problems import Location, Problem
from jutsud.table.spelling import quoted

_EVERYDAY = frozenset(GESTURES + SWIPES)
_EASILY_CONFUSED = frozenset().union(*CONFUSABLE)


@dataclass(frozen=True, slots=True)
class Launch:
    line: int
    jutsu: str
    action: Run | Open


def _placed(table: Table) -> Iterator[tuple[Location, Jutsu]]:
    for name, jutsu in table.jutsus.items():
        yield ("jutsus", name), jutsu
    for profile in table.profiles.values():
        for name, jutsu in profile.jutsus.items():
            yield ("profiles", profile.name, "jutsus", name), jutsu


def launches(table: Table, document: Document) -> list[Launch]:
    return [
        Launch(document.line((*location, "do", index)), jutsu.name, action)
        for location, jutsu in _placed(table)
        for index, action in enumerate(jutsu.do)
        if isinstance(action, Run | Open)
    ]


def warnings(table: Table, document: Document) -> list[Problem]:
    lines = {id(jutsu): document.line(location) for location, jutsu in _placed(table)}
    remarks = [*_accident_prone(table), *_replacing(table)]
    for profile in (None, *(name for name, profile in table.profiles.items() if profile.jutsus)):
        jutsus = table.active(profile)
        remarks += [*_waiting(jutsus), *_alike(jutsus)]
    found = [Problem(lines[id(jutsu)], f"{quoted(jutsu.name)} {text}") for jutsu, text in remarks]
    found += _missing_programs(launches(table, document))
    if not lines:
        found.append(Problem(document.line(("jutsus",)), "there are no jutsus, so nothing fires"))
    return sorted(dict.fromkeys(found), key=lambda warning: warning.line)


def _accident_prone(table: Table) -> Iterator[tuple[Jutsu, str]]:
    for _, jutsu in _placed(table):
        different = set(jutsu.signs)
        if len(jutsu.signs) == 1:
            yield jutsu, "may fire by accident: it has only one sign"
        elif different <= _EVERYDAY and (len(jutsu.signs) == 2 or len(different) == 1):
            yield jutsu, "may fire by accident: everyday hands make its signs; add a seal"


def _replacing(table: Table) -> Iterator[tuple[Jutsu, str]]:
    common = {jutsu.signs: name for name, jutsu in table.jutsus.items()}
    for profile in table.profiles.values():
        for name, jutsu in profile.jutsus.items():
            if (other := common.get(jutsu.signs, name)) != name:
                yield jutsu, f"has the signs of {quoted(other)}, and replaces it in this profile"


def _waiting(jutsus: Sequence[Jutsu]) -> Iterator[tuple[Jutsu, str]]:
    # With a letter per sign, one text search does the work of comparing every pair.
    letters: dict[str, int] = defaultdict(count(ord("A")).__next__)
    words = ["".join(chr(letters[sign]) for sign in jutsu.signs) for jutsu in jutsus]
    all_but_last_signs = " ".join(word[:-1] for word in words)
    ends = list(accumulate(map(len, words)))
    for jutsu, word in zip(jutsus, words, strict=True):
        if (at := all_but_last_signs.find(word)) >= 0:
            longer = quoted(jutsus[bisect_right(ends, at)].name)
            text = f"waits while the longer {longer} is under way, until hands drop or max_gap ends"
            holds = any(isinstance(action, Hold) for action in jutsu.do)
            yield jutsu, f"{text}; its 'hold' is then only a tap" if holds else text


def _alike(jutsus: Sequence[Jutsu]) -> Iterator[tuple[Jutsu, str]]:
    by_outline: dict[tuple[str, ...], list[Jutsu]] = defaultdict(list)
    for jutsu in jutsus:
        earlier = by_outline[tuple("" if s in _EASILY_CONFUSED else s for s in jutsu.signs)]
        for other in earlier:
            if pairs := _confusions(jutsu, other):
                yield jutsu, f"differs from {quoted(other.name)} only in easily confused {pairs}"
                break
        earlier.append(jutsu)


def _confusions(a: Jutsu, b: Jutsu) -> str | None:
    pairs = set()
    for pair in zip(a.signs, b.signs, strict=True):
        if pair[0] != pair[1]:
            if frozenset(pair) not in CONFUSABLE:
                return None
            pairs.add("/".join(sorted(pair)))
    return f"signs: {', '.join(sorted(pairs))}"


def _missing_programs(started: list[Launch]) -> Iterator[Problem]:
    lines = {s.action.argv[0]: s.line for s in reversed(started) if isinstance(s.action, Run)}
    for program, line in lines.items():
        if not shutil.which(os.path.expanduser(program)):  # noqa: PTH111 (Path would drop a ./)
            yield Problem(line, f"the program {quoted(program)} is not found on this computer")
