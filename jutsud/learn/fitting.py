"""From the readings of a player's crops to an adapter: kernel ridge regression.

Each sign is fitted to 1 at its examples, and to 0 at the other signs' and at the anchors, so it
reaches as far as it can without taking in any other hand.
"""

from collections.abc import Mapping

import numpy as np

from jutsud.learn.adapter import PersonalAdapter, nearness
from jutsud.learn.anchors import Anchors, place
from jutsud.learn.readings import Readings
from jutsud.signs import HELD_SIGNS
from jutsud.vision.observation import Floats

MOST_CROPS = 60  # of one sign: more would slow the fit, and add little

# Every frame is compared with every pivot.
_PIVOTS_PER_SIGN = 40
_ANCHOR_PIVOTS = 300
_RIDGE = 0.05
_STRAY = 0.15  # a crop's likeness to the others, as a share of the usual one


def fit(readings: Mapping[str, Readings], anchors: Anchors) -> PersonalAdapter:
    examples = [
        _without_strays(place(read.features, anchors.centre, anchors.axes))
        for read in readings.values()
    ]
    # Where the player has shown a sign, other people's ways of making it no longer count.
    shown = [HELD_SIGNS.index(sign) for sign in readings if sign in HELD_SIGNS]
    others = anchors.points[~np.isin(anchors.labels, shown)]
    own = np.concatenate([_centres(points, _PIVOTS_PER_SIGN) for points in examples])
    closest = np.argsort(-(others @ own.T).max(axis=1))[:_ANCHOR_PIVOTS]
    pivots = np.concatenate([own, others[closest]])

    near = [nearness(points, pivots).astype(np.float64) for points in examples]
    rows = np.concatenate([*near, nearness(others, pivots)])
    # Crops may repeat, as a still picture's do, so the identity keeps this solvable.
    stiffness = _RIDGE * (nearness(pivots, pivots) + 0.01 * np.eye(len(pivots)))
    wanted = np.stack([block.sum(axis=0) for block in near], axis=1)
    weights = np.linalg.solve(rows.T @ rows + stiffness, wanted).astype(np.float32)
    return PersonalAdapter(np.array(list(readings)), anchors.centre, anchors.axes, pivots, weights)


def _without_strays(views: Floats) -> Floats:
    """All views of the crops that resemble the rest: not hands on their way, or a lamp."""
    likeness = np.median(views[:, 0] @ views[:, 0].T, axis=1)
    return np.concatenate(views[likeness >= min(np.median(likeness), _STRAY * np.median(likeness))])


def _centres(points: Floats, count: int) -> Floats:
    """A few rounds of k-means, from evenly spaced points."""
    centres: Floats = points[np.linspace(0, len(points) - 1, min(count, len(points))).astype(int)]
    for _ in range(3):
        nearest = (points @ centres.T).argmax(axis=1)
        sums = (np.unique(nearest)[:, None] == nearest).astype(np.float32) @ points
        centres = sums / np.linalg.norm(sums, axis=1, keepdims=True)
    return centres
