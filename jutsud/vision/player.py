"""Which of the boxes in a frame are the player's, and in what order to read them."""

from dataclasses import replace

from jutsud.vision.detector import Detection
from jutsud.vision.observation import Box

FOUND = 0.2  # a detector score that counts anywhere
FAINT = 0.1  # and one that counts where the hands just were
_MEMORY_S = 60
_SMALLER_IN_FRAME = 0.45
_SMALLER_THAN_REMEMBERED = 0.4
_RIVAL = 0.75  # of the best score: a large box that is less sure may be a blanket
_OTHER_HAND_SCORE, _OTHER_HAND_SIZE = 0.65, 0.8  # the least of each
_MAX_READ = 2


def overlap(a: Box, b: Box) -> float:
    """Intersection over union."""
    width = min(a.w, b.w, (a.w + b.w) / 2 - abs(a.cx - b.cx))
    height = min(a.h, b.h, (a.h + b.h) / 2 - abs(a.cy - b.cy))
    shared = max(width, 0) * max(height, 0)
    return shared / (a.w * a.h + b.w * b.h - shared)


def _size(box: Box) -> float:
    return float((box.w * box.h) ** 0.5)


def _inside(part: Box, whole: Box) -> bool:
    return abs(part.cx - whole.cx) < whole.w / 2 and abs(part.cy - whole.cy) < whole.h / 2


def _is_other_hand(other: Detection, box: Box) -> bool:
    alike = other.score > _OTHER_HAND_SCORE and _size(other.box) > _OTHER_HAND_SIZE * _size(box)
    return alike and overlap(other.box, box) == 0


class Player:
    """The player is whoever is nearest the camera, so their hands are the large ones."""

    def __init__(self) -> None:
        self._signed: tuple[float, Box] | None = None

    def signed(self, t: float, box: Box) -> None:
        """Remembers their hands, to know a bystander's while theirs are down."""
        self._signed = t, box

    def choose(self, t: float, found: list[Detection], last: Box | None) -> list[Detection]:
        def tracked(box: Box) -> float:
            return overlap(box, last) if last else 0

        found = [one for one in found if one.score > FOUND or tracked(one.box) > 0.5]
        if not found:
            return []
        sure = _RIVAL * max(one.score for one in found)
        least = _SMALLER_IN_FRAME * max(_size(one.box) for one in found if one.score >= sure)
        mine = [one for one in found if _size(one.box) >= least and not self._behind(t, one.box)]
        mine.sort(key=lambda one: -(one.score * (1 + one.signing) + 0.2 * tracked(one.box)))
        return [
            replace(one, lone=any(_is_other_hand(other, one.box) for other in mine))
            for one in mine[:_MAX_READ]
        ]

    def _behind(self, t: float, box: Box) -> bool:
        if self._signed is None or t - self._signed[0] > _MEMORY_S:
            return False
        own = self._signed[1]
        return _size(box) < _SMALLER_THAN_REMEMBERED * _size(own) and not _inside(box, own)
