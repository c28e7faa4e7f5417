"""Vectors and rotations. Lengths are in cm; x is the picture's right, y up, z towards the lens."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

import cv2
import numba
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Pixels = NDArray[np.uint8]
Vector = Sequence[float] | Array
Rng = np.random.Generator

_Function = TypeVar("_Function", bound=Callable[..., Any])

MIRROR = np.array([-1.0, 1.0, 1.0])


def compiled(function: _Function) -> _Function:
    return cast(_Function, numba.njit(cache=True, fastmath=True, error_model="numpy")(function))


def unit(vector: Vector) -> Array:
    array = np.asarray(vector, float)
    return np.asarray(array / (math.sqrt(array @ array) + 1e-12))


def frame(along: Vector, facing: Vector) -> Array:
    """The rotation that takes y to `along` and z as near as it can to `facing`."""
    y = unit(along)
    z = unit(np.asarray(facing) - y * (y @ np.asarray(facing)) + 1e-7)
    x = (y[1] * z[2] - y[2] * z[1], y[2] * z[0] - y[0] * z[2], y[0] * z[1] - y[1] * z[0])
    return np.array([x, y, z]).T.copy()


def turn(axis_deg: Vector) -> Array:
    """The rotation about a vector, by as many degrees as it is long."""
    return np.asarray(cv2.Rodrigues(np.radians(np.asarray(axis_deg, float)))[0], float)


def turn_between(start: Array, end: Array) -> Array:
    """The vector for `turn` that takes one rotation to another."""
    return np.asarray(np.degrees(cv2.Rodrigues(end @ start.T)[0].ravel()), float)


def smoothstep(low: float, high: float, value: Array | float) -> Array:
    t = np.clip((np.asarray(value) - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


_Option = TypeVar("_Option")


def pick(rng: Rng, *options: _Option) -> _Option:
    return options[rng.integers(len(options))]
