"""Which track an observation is about: the hand that signs, while the other is up or on the mouse.

A pose that one hand keeps while the other goes from sign to sign is no sign, so the hand whose sign
is newest leads, and keeps the lead on its way to the next.
"""

from collections.abc import Sequence

from jutsud.signs import SEALS
from jutsud.vision import tuning
from jutsud.vision.tracker import Track

_OPEN_HAND = "palm"  # also how a raised hand waits


def choose_leader(t: float, tracks: Sequence[Track], leader: Track | None) -> Track | None:
    """The tracks come in the detector's order, and `leader` is the last frame's."""
    if leader not in tracks:
        leader = None
    for track in tracks:
        if track is not leader and track.is_hands and (not leader or _takes_over(t, track, leader)):
            leader = track
    return leader


def holds_seal(track: Track) -> bool:
    """Which takes both hands, so that there is no other to read."""
    return track.confidence > tuning.SURE_SIGN and track.sighting.sign in SEALS


def _takes_over(t: float, rival: Track, leader: Track) -> bool:
    if leader.confidence > tuning.LIKELY_SIGN:
        return _interrupts(t, rival, leader)
    is_between_signs = t - leader.signed_t < tuning.BETWEEN_SIGNS_S
    if rival.confidence > max(leader.confidence, tuning.POSSIBLE_SIGN):
        was_held_before = rival.sighting.sign == rival.sign and rival.began_t <= leader.signed_t
        return not (is_between_signs and was_held_before)
    if leader.confidence > tuning.POSSIBLE_SIGN:
        return False
    is_swiping = rival.speed > max(2 * leader.speed, tuning.SWIPING_SIZES_PER_S)
    is_gone = not leader.is_hands and (leader.in_view or leader.speed < tuning.SWIPING_SIZES_PER_S)
    return is_swiping or (is_gone and not is_between_signs)


def _interrupts(t: float, rival: Track, leader: Track) -> bool:
    """Whether a sign on the other hand ends the one that the leader holds."""
    if rival.confidence < tuning.SURE_SIGN or holds_seal(leader):
        return False
    if holds_seal(rival):
        return True
    if (rival.sign == _OPEN_HAND) != (leader.sign == _OPEN_HAND):
        if rival.sign == _OPEN_HAND and t - leader.began_t < tuning.BETWEEN_SIGNS_S:
            return False
        if leader.sign == _OPEN_HAND and rival.began_t >= leader.began_t:
            return True
    return leader.began_t < rival.began_t < t  # not on one frame's word
