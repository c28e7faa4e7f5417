"""Jutsus as trees of signs: a frame costs about the same for ten as for a thousand."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from jutsud.sequence.model import CostModel
from jutsud.signs import SWIPES
from jutsud.table.model import Jutsu, Settings

NEAREST = 8


@dataclass(eq=False, slots=True)
class TrieNode:
    """The point in a cast that `depth` signs lead to."""

    min_hold_s: float
    max_gap_s: float
    sign: str = ""  # the last of those signs
    depth: int = 0
    worth: float = 0.0  # of them all
    awaits_swipe: bool = False  # then the hand's shape until the next sign does no harm
    after: dict[str, list["TrieNode"]] = field(default_factory=dict)
    jutsu: Jutsu | None = None  # the one that ends here
    allowance: float = 0.0  # that one's
    most_allowance: float = 0.0  # among all that end here or go on
    onward: list[Jutsu] = field(default_factory=list)  # the shortest few that go on

    @property
    def nearest(self) -> Jutsu:
        return self.jutsu or self.onward[0]


def build_tries(jutsus: Iterable[Jutsu], settings: Settings, model: CostModel) -> list[TrieNode]:
    """A root for each pair of min_hold and max_gap, so that a path has only one of each."""
    roots: dict[tuple[float, float], TrieNode] = {}
    for jutsu in sorted(jutsus, key=lambda jutsu: len(jutsu.signs)):
        min_hold_s = settings.min_hold_s if jutsu.min_hold_s is None else jutsu.min_hold_s
        timing = min_hold_s, jutsu.max_gap_s or settings.max_gap_s
        node, allowance = roots.setdefault(timing, TrieNode(*timing)), model.allowance(jutsu.signs)
        for sign, following in zip(jutsu.signs, (*jutsu.signs[1:], None), strict=True):
            if len(node.onward) < NEAREST:
                node.onward.append(jutsu)
            children, awaits_swipe = node.after.setdefault(sign, []), following in SWIPES
            child = next((one for one in children if one.awaits_swipe == awaits_swipe), None)
            if child is None:
                child = TrieNode(*timing, sign, node.depth + 1, node.worth + model.worth(sign))
                child.awaits_swipe = awaits_swipe
                children.append(child)
            node = child
            node.most_allowance = max(node.most_allowance, allowance)
        node.jutsu, node.allowance = jutsu, allowance
    return list(roots.values())
