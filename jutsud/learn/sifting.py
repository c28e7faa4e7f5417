"""Which of a lesson's crops really show the sign that was asked for.

A beginner shows the wrong sign; a stranger's right sign is misread. The shipped scores cannot tell
those apart, but the player's other crops can: a wrong sign has the shape of that player's own
example of it, and a misread one has a shape of its own.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jutsud.learn.shapes import RELATED, SAME_SHAPE, Mask, Shapes, are_look_alikes
from jutsud.signs import CLASSES, HELD_SIGNS, NO_SIGN, SEALS
from jutsud.vision.observation import Floats

LEAST_CROPS = 3

_LEAST_SHARE = 1 / 3  # of a sign's crops, that must be left
_ONE_SHAPE_SHARE = 0.6  # the same, if the shipped models do not recognise them
_RUN_OVER_SHARE = 1 / 3  # of a sign's crops, that may still show the last one
_FUMBLED_SHARE = 0.2  # of all crops showing other signs: then only recognised ones are believed
_PLAINLY = 0.8  # the score from which a taught sign is taken for a seal, unless shown to differ
# How much more typical of the sign read than of the asked one a crop may be, with no example of
# the player's to go by. Left-out people's misread twins reach 0.17, and wrong seals mostly pass
# 0.4. Real gestures pass 0.5, and a finger letter that is read as one reaches 0.43.
_MOST_SEAL_LEAD, _MOST_GESTURE_LEAD = 0.35, 0.5
_APART = 0.55  # likeness to the player's own example of the sign read, below which it was misread
_RELATED_TAUGHT = 0.25  # the network was not trained on a taught sign, so its crops scatter more
_HINT = 0.05  # the least score that speaks for a sign


@dataclass(frozen=True, slots=True)
class Sifted:
    kept: Mask  # none, if the sign is left out
    rival: str | None = None  # the sign that most of the dropped crops show
    unchecked: str | None = None  # kept crops are read as this, of which there is no example


def sift(new: Mapping[str, Shapes], old: Mapping[str, Shapes]) -> dict[str, Sifted]:
    """`old` is what earlier lessons kept."""
    earlier = {sign: shapes.views for sign, shapes in old.items() if sign not in new}
    claimed = earlier | {sign: shapes.views for sign, shapes in new.items()}
    recognised = {sign: shapes.views[_recognised(sign, shapes)] for sign, shapes in new.items()}
    known = {sign: views for sign, views in recognised.items() if len(views) >= LEAST_CROPS}
    rivals = {sign: _rivals(sign, new, claimed, known, earlier) for sign in new}
    wrong = [rivals[sign] != "" for sign in new if sign != NO_SIGN]
    fumbled = bool(wrong) and np.concatenate(wrong).mean() > _FUMBLED_SHARE
    sound = {sign: _one_shape(sign, new[sign], rivals[sign] == "", fumbled) for sign in new}
    # Where most signs were wrong throughout, one that looks right may well be wrong and misread.
    hopeless = fumbled and np.mean([kept.any() for kept in sound.values()]) < 0.5
    sifted = {}
    for sign, shapes in new.items():
        kept = sound[sign] & (not hopeless)
        misread = [other for other in shapes.read[kept] if other not in (sign, NO_SIGN, *claimed)]
        sifted[sign] = Sifted(
            kept,
            _commonest(rivals[sign][rivals[sign] != ""].tolist(), (~kept).sum() / 3),
            _commonest(misread, kept.sum() / 3),
        )
    return sifted


def _recognised(sign: str, shapes: Shapes) -> Mask:
    """The asked sign has the best score, however low."""
    best = shapes.scores[:, : len(HELD_SIGNS)].max(axis=1)
    return np.asarray(shapes.score_of(sign) >= np.maximum(best, _HINT))


def _rivals(
    sign: str,
    new: Mapping[str, Shapes],
    claimed: Mapping[str, Floats],
    known: Mapping[str, Floats],
    earlier: Mapping[str, Floats],
) -> NDArray[np.object_]:
    """For each crop, the other sign that it shows, or ""."""
    shapes = new[sign]
    rivals = np.full(len(shapes.read), "", object)
    to_own = shapes.likeness_to(known.get(sign, shapes.views[:0]))

    # One shape under two names goes to the name that the shipped models favour, or to neither.
    for other in sorted(claimed.keys() - {sign}):
        shared = shapes.likeness_to(claimed[other]) >= SAME_SHAPE
        favoured = shapes.score_of(sign) >= np.maximum(shapes.score_of(other), _HINT)
        if shared.any() and other in new:  # a few frames that ran over into its turn prove nothing
            favoured |= (
                new[other].likeness_to(shapes.views) >= SAME_SHAPE
            ).mean() < _RUN_OVER_SHARE
        rivals[shared & ~favoured] = other

    for other in sorted(set(shapes.read.tolist()) - {sign, NO_SIGN}):
        alike, taught = are_look_alikes(sign, other), sign not in CLASSES
        lead = (shapes.typicality_of(other) - shapes.typicality_of(sign))[shapes.read == other]
        unusual = np.median(lead) < (_MOST_SEAL_LEAD if other in SEALS else _MOST_GESTURE_LEAD)
        # Between two sittings one sign may look unlike itself, so those prove less.
        example = known.get(other, earlier.get(other) if alike or taught else None)
        if example is not None:
            to_other = shapes.likeness_to(example)
            misread = to_other < (SAME_SHAPE if alike else _APART)
            misread &= (to_own > to_other) | (sign not in known)
        elif taught:
            plain = other in SEALS and np.median(shapes.sureness) >= _PLAINLY
            misread = np.full(len(rivals), unusual and not plain)
        elif sign in known:
            misread = to_own >= (_APART if alike else SAME_SHAPE)
        else:
            misread = np.full(len(rivals), alike and unusual and other not in new)
        rivals[(shapes.read == other) & ~misread] = other
    return rivals


def _one_shape(sign: str, shapes: Shapes, candidates: Mask, fumbled: bool) -> Mask:
    """Those round the recognised crops, or else round the most typical one."""
    nothing = np.zeros_like(candidates)
    if candidates.sum() < LEAST_CROPS:
        return nothing
    if sign == NO_SIGN:  # hands rest in many ways
        return np.asarray(candidates & ((shapes.read == NO_SIGN) | (not fumbled)))
    core = candidates & _recognised(sign, shapes)
    if core.sum() >= LEAST_CROPS:
        kept = core | (
            shapes.likeness_to(shapes.views[core]) >= (SAME_SHAPE if fumbled else RELATED)
        )
        if (kept & candidates).mean() >= _LEAST_SHARE:
            return kept & candidates
    if fumbled:
        return nothing
    pairs = np.einsum("id,jvd->ijv", shapes.views[:, 0], shapes.views).max(axis=2)
    related = (pairs >= RELATED) & candidates & candidates[:, None]
    core = related[related.sum(axis=1).argmax()]
    least = RELATED if sign in CLASSES else _RELATED_TAUGHT
    kept = candidates & (core | (shapes.likeness_to(shapes.views[core]) >= least))
    return kept if kept.sum() >= max(LEAST_CROPS, _ONE_SHAPE_SHARE * len(kept)) else nothing


def _commonest(signs: list[str], least: float) -> str | None:
    return next(
        (str(sign) for sign, count in Counter(signs).most_common(1) if count >= least), None
    )
