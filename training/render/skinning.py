"""Bends the skin at rest onto a posed skeleton."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from training.render.complexion import Complexion, mark_maps, nearest_on
from training.render.geometry import Array, Ints, compiled, frame, turn_between
from training.render.geometry import turn as rotation_by
from training.render.hand_mesh import FOREARM, FOREARM_CM, PALM, RestHand, rest_hand
from training.render.pose import Hand
from training.render.raster import vertex_normals
from training.render.skeleton import CAPSULES, Build, articulate
from training.render.solids import Material, Mesh


@dataclass(frozen=True, slots=True)
class Skin:
    """Each vertex is a place on the bones plus flesh, whose depth a bent joint then keeps."""

    rest: RestHand
    bones: Ints  # vertices x 4
    shares: Array
    cores: Array
    flesh: Array
    relief: Array
    marks: Array
    uv: Array
    unbind: Array  # for each bone of a digit, from the hand at rest to a bone 1 long
    on_hand: Ints  # a sample of the vertices, enough to box the hand without its forearm


@cache
def bound_skin(kind: str, subdivisions: int = 1) -> Skin:
    rest = rest_hand(kind, subdivisions)
    vertices, weights = rest.vertices, rest.weights
    normals = vertex_normals(vertices.astype(np.float32), rest.faces.astype(np.int32))
    nearest = [nearest_on(vertices, rest.points[a], rest.points[b]) for a, b in CAPSULES[:15]]
    width = np.interp(vertices[:, 1], (0, 6), (0.5, 3.0))
    on_palm = [np.clip(vertices[:, 0], -width, width), vertices[:, 1], width * 0.15]
    nearest += [np.column_stack(on_palm), vertices * (0, 1, 0)]
    cores = np.einsum("vb,bvk->vk", weights, np.array(nearest))
    bones = np.argsort(-weights, axis=1)[:, :4]
    shares = np.take_along_axis(weights, bones, axis=1)
    shares /= shares.sum(axis=1, keepdims=True) + 1e-12
    marks, relief = mark_maps(rest, normals)
    unbind = rest.frames.transpose(0, 2, 1).copy()
    unbind[:, 1] /= np.linalg.norm(np.diff(rest.points[CAPSULES[:15]], axis=1), axis=2)
    uv = (vertices[:, :2] + vertices[:, 2:] * (0.7, 0.3)) / 14
    on_hand = np.flatnonzero(weights[:, FOREARM] < 0.5)[::5]
    # The mesh's fingers are slimmer than most people's, the more so once smoothed.
    plump = 1 + (0.13 if kind == "mesh" else 0) * weights[:, 1:15].sum(axis=1, keepdims=True)
    flesh, raised = (vertices - cores) * plump, normals * relief[:, None]
    return Skin(rest, bones, shares, cores, flesh, raised, marks, uv, unbind, on_hand)


def forearm_axes(hand: Hand) -> Array:
    """The hand's own frame, bent at the wrist without a twist."""
    straight = hand.rotation[:, 1]
    common = frame(straight, hand.to_elbow)[:, 0]
    bend = turn_between(frame(straight, common), frame(-hand.to_elbow, common))
    return np.asarray(rotation_by(bend) @ hand.rotation)


def elbow_of(hand: Hand) -> Array:
    return hand.wrist + hand.to_elbow * FOREARM_CM


@compiled
def _bend(
    bones: Ints, shares: Array, cores: Array, flesh: Array, relief: Array,
    moves: Array, bony: float, girth: float,
) -> Array:  # fmt: skip
    posed = np.empty((len(cores), 3))
    move, out = np.empty(12), np.empty(3)
    for v in range(len(cores)):
        move[:] = 0
        for k in range(4):
            if shares[v, k] > 0:
                for cell in range(12):
                    move[cell] += shares[v, k] * moves[bones[v, k], cell]
        x = flesh[v, 0] + bony * relief[v, 0]
        y = flesh[v, 1] + bony * relief[v, 1]
        z = flesh[v, 2] + bony * relief[v, 2]
        for row in range(3):
            out[row] = move[4 * row] * x + move[4 * row + 1] * y + move[4 * row + 2] * z
        shrunk = out[0] ** 2 + out[1] ** 2 + out[2] ** 2 + 1e-9
        scale = girth * np.sqrt((x * x + y * y + z * z) / shrunk)
        for row in range(3):
            posed[v, row] = move[4 * row + 3] + out[row] * scale
            for column in range(3):
                posed[v, row] += move[4 * row + column] * cores[v, column]
    return posed


def skinned(skin: Skin, hand: Hand, build: Build, complexion: Complexion, grain: int) -> Mesh:
    """The hand and its forearm, in the hand's own space."""
    points, frames, _ = articulate(
        hand.rotation, hand.wrist, hand.angles, build.fixed, build.lengths
    )
    roots = CAPSULES[:15, 0]
    moves = np.empty((17, 3, 4))
    stretched = frames.copy()
    stretched[:, :, 1] *= build.lengths.reshape(15, 1)
    moves[:15, :, :3] = stretched @ skin.unbind
    moves[:15, :, 3] = (
        points[roots] - (moves[:15, :, :3] @ skin.rest.points[roots, :, None])[..., 0]
    )
    moves[PALM, :, :3], moves[FOREARM, :, :3] = hand.rotation * build.palm, forearm_axes(hand)
    moves[PALM:, :, 3] = hand.wrist
    vertices = _bend(
        skin.bones, skin.shares, skin.cores, skin.flesh, skin.relief,
        moves.reshape(17, 12), complexion.relief, build.girth * 1.04,
    )  # fmt: skip
    tint = np.exp(np.einsum("vm,mc->vc", skin.marks, complexion.marks, optimize=True))
    return Mesh(vertices, skin.rest.faces, skin.uv, skin_material(complexion, grain), tint)


def skin_material(complexion: Complexion, grain: int) -> Material:
    return Material(complexion.colour * 1.06, complexion.colour * 0.86, grain, complexion.gloss, 1)
