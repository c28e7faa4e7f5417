"""Takes each sign from the camera at the player's pace: it waits until the sign is held."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from jutsud.capture.frame import FPS, Frame
from jutsud.learn.anchors import place
from jutsud.learn.guide import Guide
from jutsud.learn.lesson import Lesson
from jutsud.learn.readings import LessonExample
from jutsud.learn.shapes import RELATED, SAME_SHAPE, are_look_alikes, likeness, sign_read
from jutsud.learn.steps import Progress
from jutsud.signs import CLASSES, NO_SIGN
from jutsud.vision.observation import Floats

FRAMES_TO_CALIBRATE = 20
FRAMES_TO_TEACH = 50
REST_S = 3.0
# A sign is passed over after so long with no hands in view, or so long in all.
NO_HANDS_TIMEOUT_S = 8.0
SIGN_TIMEOUT_S = 30.0

# How many times as long a shape must be held, if it is read as no sign or as another.
_UNREAD_FACTOR, _MISREAD_FACTOR = 2, 3
_DARK = 0.15
_SHIFT = "Hold it, and shift a little: left, right, nearer, further."
_WAITING = "Take your time. Make the sign, and hold it still."


@dataclass(slots=True)
class _Pose:
    """The frames in which the hands had one shape."""

    repeats: str | None = None  # an earlier sign of the lesson that had this shape
    points: list[Floats] = field(default_factory=list)
    read: Counter[str] = field(default_factory=Counter)
    examples: list[LessonExample] = field(default_factory=list)  # those after the countdown

    def likeness_of(self, point: Floats) -> float:
        return float(likeness(point[None], np.array(self.points)[:, None])[0])

    @property
    def mostly_read(self) -> str:
        return max(self.read, key=self.read.__getitem__)


class _Attempt:
    """The poses that the player goes through while one sign is asked for."""

    def __init__(self, sign: str, earlier: Mapping[str, _Pose]) -> None:
        self.sign = sign
        self.wanted = FRAMES_TO_CALIBRATE if sign in CLASSES else FRAMES_TO_TEACH
        self._earlier = earlier
        self._poses: list[_Pose] = []

    def add(self, example: LessonExample, point: Floats, counts: bool) -> str:
        """Returns the hint for the player."""
        read = sign_read(example.reading.scores)[0]
        repeats = next(
            (s for s, taken in self._earlier.items() if taken.likeness_of(point) >= SAME_SHAPE),
            None,
        )
        if repeats and read != self.sign:
            return self._move_on_from(repeats)
        pose = self._pose_for(point, read, repeats)
        pose.points.append(point)
        pose.read[read] += 1
        pose.examples += [example] * counts
        factor = self._factor(pose)
        if factor == _MISREAD_FACTOR:
            if repeats:  # and read as the asked sign, so the earlier take may be the wrong one
                return self._move_on_from(repeats)
            return f"That looks like {pose.mostly_read}. Check the picture, or keep holding it."
        return _SHIFT if factor == 1 else _WAITING

    @property
    def best(self) -> _Pose | None:
        return max(self._poses, key=self.progress, default=None)

    def progress(self, pose: _Pose | None) -> int:
        return min(len(pose.examples), len(pose.points) // self._factor(pose)) if pose else 0

    def examples(self) -> list[LessonExample]:
        """If time ran out, a doubtful pose counts only if it was held for a whole take."""
        pose = self.best
        if pose is None or (self._factor(pose) > 1 and len(pose.examples) < self.wanted):
            return []
        return pose.examples[-self.wanted :]

    def _move_on_from(self, sign: str) -> str:
        return _WAITING if sign == NO_SIGN else f"That is your {sign}. Now make {self.sign}."

    def _pose_for(self, point: Floats, read: str, repeats: str | None) -> _Pose:
        def fit(pose: _Pose) -> float:
            if read == pose.mostly_read:
                return 1 if read == self.sign else pose.likeness_of(point)
            # Two look-alikes are related, so a change of reading asks for more.
            return pose.likeness_of(point) - (SAME_SHAPE - RELATED) / 2

        pose = max((pose for pose in self._poses if pose.repeats == repeats), key=fit, default=None)
        if pose is None or fit(pose) < RELATED:
            self._poses.append(pose := _Pose(repeats))
        return pose

    def _factor(self, pose: _Pose) -> int:
        read = pose.mostly_read
        if pose.repeats:
            return _MISREAD_FACTOR
        if self.sign not in CLASSES or read == self.sign or are_look_alikes(self.sign, read):
            return 1
        return _UNREAD_FACTOR if read == NO_SIGN else _MISREAD_FACTOR


class Pacer:
    def __init__(self, guide: Guide, lesson: Lesson) -> None:
        self._guide, self._lesson = guide, lesson
        self._signs: list[str] = []
        self._poses: dict[str, _Pose] = {}
        self._examples: dict[str, list[LessonExample]] = {}

    def take(self, signs: Sequence[str]) -> dict[str, list[LessonExample]]:
        """For each sign that was reached, and for those that one of them was read as."""
        self._signs = list(signs)
        self._guide.lead(
            self._signs, lambda s: self._take_rest() if s == NO_SIGN else self._take(s)
        )
        return self._examples

    def _look(self, frame: Frame) -> tuple[LessonExample, Floats] | None:
        example, anchors = self._lesson.cut(frame.image), self._lesson.anchors
        self._guide.show(frame, example.box if example else None)
        if example is None:
            return None
        return example, place(example.reading.features, anchors.centre, anchors.axes)

    def _take_rest(self) -> None:
        """Hands out of view are a fine way to rest, so this goes by the clock."""
        self._guide.wait(NO_SIGN)
        pose = _Pose()
        self._examples[NO_SIGN] = pose.examples
        for frame, left_s in self._guide.frames_for(REST_S):
            if seen := self._look(frame):
                pose.examples.append(seen[0])
                pose.points.append(seen[1])
                self._poses[NO_SIGN] = pose
            done = round((REST_S - left_s) * FPS) + 1
            self._guide.tell(Progress(NO_SIGN, done, round(REST_S * FPS)))

    def _take(self, sign: str) -> None:
        attempt = _Attempt(sign, self._poses)
        for frame in self._guide.count_down(sign):
            if seen := self._look(frame):
                attempt.add(*seen, counts=False)
        try:
            self._follow(attempt)
        finally:
            self._examples[sign] = attempt.examples()
        if self._examples[sign] and (pose := attempt.best):
            self._poses[sign] = pose
            # Only the player's own example of that sign can show that this one differs from it.
            if pose.mostly_read not in (NO_SIGN, *self._signs):
                self._signs.append(pose.mostly_read)
                self._lesson.announce(self._signs)

    def _follow(self, attempt: _Attempt) -> None:
        rejected, frame = 0, self._guide.next_frame()
        began_t = seen_t = frame.t
        while True:
            if seen := self._look(frame):
                hint, seen_t = attempt.add(*seen, counts=True), frame.t
            else:
                hint = _why_no_hands(frame)
            rejected += hint != _SHIFT
            done = attempt.progress(attempt.best)
            self._guide.tell(Progress(attempt.sign, done, attempt.wanted, rejected, hint))
            timed_out = (
                frame.t - seen_t >= NO_HANDS_TIMEOUT_S or frame.t - began_t >= SIGN_TIMEOUT_S
            )
            if done >= attempt.wanted or timed_out:
                return
            frame = self._guide.next_frame()


def _why_no_hands(frame: Frame) -> str:
    if frame.covered:
        return "The camera is covered."
    if frame.image[::8, ::8].mean() < 255 * _DARK:
        return "Too dark: turn on a light."
    return "No hands in view: hold them up in front of your chest."
