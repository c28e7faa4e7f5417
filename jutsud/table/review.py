"""What a valid table's owner should know: warnings, and what it would start or call."""

import os.path
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, count

from jutsud.signs import SWIPES
from jutsud.table.document import Document
from jutsud.table.files import find_program
from jutsud.table.model import Hold, Jutsu, Open, Request, Run, Settings, Steer, Table, When
from jutsud.table.problems import Problem, location_of
from jutsud.table.spelling import quoted
from jutsud.table.surprises import surprises

# The text follows the jutsu's name: "may fire by accident".
Remark = tuple[Jutsu, str]
# The decoder's remarks on jutsus that are in force together.
Analysis = Callable[[Sequence[Jutsu], Settings], Iterable[Remark]]


@dataclass(frozen=True, slots=True)
class Launch:
    line: int
    jutsu: str
    action: Run | Open | Request


def no_analysis(jutsus: Sequence[Jutsu], settings: Settings) -> Iterable[Remark]:
    return ()


def launches(table: Table, document: Document) -> list[Launch]:
    return [
        Launch(document.line((*location_of(profile, jutsu.name), "do", index)), jutsu.name, action)
        for profile, jutsu in table.placed_jutsus()
        for index, action in enumerate(jutsu.do)
        if isinstance(action, Run | Open | Request)
    ]


def warnings(table: Table, document: Document, analysis: Analysis = no_analysis) -> list[Problem]:
    found = [
        Problem(document.line(location_of(*place)), f"{quoted(place[1])} {text}")
        for place, texts in remarks(table, analysis).items()
        for text in texts
    ]
    found += [
        Problem(document.line(("profiles", name, "when")), text)
        for name, profile in table.profiles.items()
        for text in _window_warnings(profile.when)
    ]
    found += surprises(document)
    if not any(table.all_jutsus()) and not table.left_out:
        found.append(Problem(document.line(("jutsus",)), "there are no jutsus, so nothing fires"))
    return sorted(dict.fromkeys(found), key=lambda warning: warning.line)


def remarks(table: Table, analysis: Analysis) -> dict[tuple[str | None, str], list[str]]:
    """By profile, or None, and jutsu's name."""
    places = {id(jutsu): (profile, jutsu.name) for profile, jutsu in table.placed_jutsus()}
    find = cache(find_program)
    made = [(j, text) for j in table.all_jutsus() for text in _own_remarks(j, find)]
    for profile in (None, *(name for name, profile in table.profiles.items() if profile.jutsus)):
        made += joint_remarks(table, profile, analysis)
    found: dict[tuple[str | None, str], list[str]] = defaultdict(list)
    for jutsu, text in made:
        if text not in found[places[id(jutsu)]]:
            found[places[id(jutsu)]].append(text)
    for left in table.left_out:
        found[left.profile, left.jutsu.name] += map(_missing_sign_remark, left.missing)
    return dict(found)


def _missing_sign_remark(sign: str) -> str:
    return f"is off until you teach the sign {quoted(sign)}"


def _window_warnings(when: When | None) -> Iterator[str]:
    if when and not when.app:
        yield (
            "a title alone also matches a browser tab or a chat that names it, and the keys "
            "would go there; name the program with 'app'"
        )


def _own_remarks(jutsu: Jutsu, find: Callable[[str], str | None]) -> Iterator[str]:
    """Those that no other jutsu has a part in."""
    for action in jutsu.do:
        if isinstance(action, Run) and not find(action.argv[0]):
            yield f"runs {quoted(action.argv[0])}, which is not found on this computer"
    for kind, file in [("sound", jutsu.sound), ("picture", jutsu.picture)]:
        if file and not os.path.isfile(file):  # noqa: PTH113 (Path raises on too long a name)
            yield f"has no {kind}: there is no file {str(file)!r}"
    if jutsu.signs[-1] in SWIPES and (lasting := _lasting_part(jutsu)):
        yield f"ends in a swipe, which cannot be held, so its {lasting!r} ends at once"


def _lasting_part(jutsu: Jutsu) -> str | None:
    """What goes on only while the last sign is held."""
    for word, kind in [("hold", Hold), ("steer", Steer)]:
        if any(isinstance(action, kind) for action in jutsu.do):
            return word
    return "repeat" if jutsu.repeat_s else None


def joint_remarks(table: Table, profile: str | None, analysis: Analysis) -> Iterator[Remark]:
    """On the jutsus that are in force together."""
    jutsus = table.active(profile)
    yield from analysis(jutsus, table.settings)
    yield from _waiting(jutsus)
    if profile is not None:
        common = {jutsu.signs: name for name, jutsu in table.jutsus.items()}
        for name, jutsu in table.profiles[profile].jutsus.items():
            if (other := common.get(jutsu.signs, name)) != name:
                yield jutsu, f"has the signs of {quoted(other)}, and replaces it in this profile"


def _waiting(jutsus: Sequence[Jutsu]) -> Iterator[Remark]:
    # With a letter per sign, one text search does the work of comparing every pair.
    letters: dict[str, int] = defaultdict(count(ord("A")).__next__)
    words = ["".join(chr(letters[sign]) for sign in jutsu.signs) for jutsu in jutsus]
    all_but_last_signs = " ".join(word[:-1] for word in words)
    ends = list(accumulate(map(len, words)))
    for jutsu, word in zip(jutsus, words, strict=True):
        if (at := all_but_last_signs.find(word)) >= 0:
            longer = quoted(jutsus[bisect_right(ends, at)].name)
            text = f"waits while the longer {longer} is under way, until hands drop or max_gap ends"
            lasting = _lasting_part(jutsu)
            yield jutsu, f"{text}; its {lasting!r} then ends at once" if lasting else text
