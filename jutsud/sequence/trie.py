"""The jutsus in force, as a tree of signs: a frame costs the same for ten as for a thousand."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from jutsud.table.model import Jutsu

_NEAREST = 8


@dataclass(eq=False, slots=True)
class Node:
    """The point in a cast that `depth` signs lead to."""

    depth: int = 0
    sign: str = ""  # the last of those signs
    after: dict[str, "Node"] = field(default_factory=dict)
    jutsu: Jutsu | None = None  # the one that ends here
    own_gap_s: float = -1.0  # its max_gap
    onward_gap_s: float = -1.0  # the widest max_gap among the jutsus that go on from here
    onward: list[Jutsu] = field(default_factory=list)  # the shortest few of those


def build_trie(jutsus: Iterable[Jutsu], max_gap_s: float) -> Node:
    root = Node()
    for jutsu in sorted(jutsus, key=lambda jutsu: len(jutsu.signs)):
        node, gap_s = root, jutsu.max_gap_s or max_gap_s
        for sign in jutsu.signs:
            node.onward_gap_s = max(node.onward_gap_s, gap_s)
            if len(node.onward) < _NEAREST:
                node.onward.append(jutsu)
            if sign not in node.after:
                node.after[sign] = Node(node.depth + 1, sign)
            node = node.after[sign]
        node.jutsu, node.own_gap_s = jutsu, gap_s
    return root
