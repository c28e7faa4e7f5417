"""Which of the boxes in a frame are the player's."""

from dataclasses import replace

from jutsud.vision import tuning
from jutsud.vision.boxes import is_inside, overlap, size
from jutsud.vision.detector import Detection
from jutsud.vision.observation import Box


def _is_other_hand(other: Detection, box: Box) -> bool:
    alike = size(other.box) > tuning.OTHER_HAND_SIZES * size(box)
    return alike and other.score > tuning.OTHER_HAND_SCORE and overlap(other.box, box) == 0


class Player:
    """The player is whoever is nearest the camera, so their hands are the large ones."""

    def __init__(self) -> None:
        self._signed: tuple[float, Box] | None = None

    def signed(self, t: float, box: Box) -> None:
        """Remembers their hands, to know a bystander's while theirs are down."""
        self._signed = t, box

    def own(self, t: float, found: list[Detection]) -> list[Detection]:
        if not found:
            return []
        credible = tuning.CREDIBLE_BOX * max(one.score for one in found)
        largest = max(size(one.box) for one in found if one.score >= credible)
        least = tuning.BYSTANDER_SIZES * largest
        mine = [one for one in found if size(one.box) >= least and not self._is_behind(t, one.box)]
        return [
            replace(one, lone=True) if any(_is_other_hand(o, one.box) for o in mine) else one
            for one in mine
        ]

    def _is_behind(self, t: float, box: Box) -> bool:
        if self._signed is None or t - self._signed[0] > tuning.REMEMBER_PLAYER_S:
            return False
        own = self._signed[1]
        return size(box) < tuning.BYSTANDER_REMEMBERED_SIZES * size(own) and not is_inside(box, own)
