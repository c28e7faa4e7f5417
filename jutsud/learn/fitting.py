"""From the readings of a player's crops to an adapter."""

from collections.abc import Mapping

import numpy as np

from jutsud.learn.adapter import PersonalAdapter
from jutsud.learn.anchors import Anchors, place
from jutsud.learn.readings import Readings
from jutsud.signs import CLASSES

_LEAST_REACH = 0.6


def fit(readings: Mapping[str, Readings], anchors: Anchors) -> PersonalAdapter:
    examples, reach = [], []
    for sign, read in readings.items():
        points = place(np.concatenate(read.features), anchors.centre, anchors.axes)
        others = anchors.points[anchors.labels != (CLASSES.index(sign) if sign in CLASSES else -1)]
        examples.append(points)
        reach.append(max(_LEAST_REACH, np.quantile((points @ others.T).max(axis=1), 0.75) + 0.05))
    return PersonalAdapter(
        np.array(list(readings)),
        anchors.centre,
        anchors.axes,
        np.concatenate(examples),
        np.cumsum([0, *map(len, examples[:-1])]),
        np.array(reach, np.float32),
    )
