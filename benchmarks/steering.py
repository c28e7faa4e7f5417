"""How well `steer: pointer` aims, with rendered hands through the real vision and rules.

    python -m benchmarks.steering [--people 12] [--first-seed 100]

Each person holds still, makes one brisk move, and then goes for targets in a closed loop: a
model of a player watches the pointer, moves the hand, and opens it to click. Time is the
video's, plus the CPU time that each frame takes, so that a busy machine changes nothing.
"""

import argparse
import cmath
import math
import statistics
import time
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from jutsud.actions.steering import Steering
from jutsud.capture.frame import Frame
from jutsud.rules import Rules
from jutsud.sequence.events import Cast, Release
from jutsud.table.loading import parse_table
from jutsud.table.model import Steer
from jutsud.vision.pipeline import Vision
from training.render.catalogue import posed
from training.render.digits import THUMB_RELAXED, fan
from training.render.geometry import smoothstep
from training.render.person import Person
from training.render.pose import Pose
from training.render.scene import Stage
from training.render.sprite import seeded

FPS = 30
FRAME_PX, SCREEN_PX = (640, 480), (1920, 1080)
SIGNS = ("one", "fist", "peace", "hare")
FIELDS_CM = (45, 65, 100)  # the height of what the camera sees at the hand: near to far
TARGET_PX = 40
STILL_S = 2.0
SHUTTER_S = 1 / 60

# The model of a player.
SWAY_CM, SWAY_DEG = 0.1, 0.2  # of each of two slow waves on each axis, as in rendered clips
REACTION_S = 0.2
PX_PER_CM = 45, 90  # what they expect of a slow and of a fast move
SLIP = 0.12  # each move misses by about this share of its length
AIMED_PX = 12  # they click once the pointer rests this near to the target's middle
OPENING_S, OPENING_DRIFT_CM = 0.2, 1.0
GIVE_UP_S = 6.0
_OPEN = np.radians([THUMB_RELAXED, *fan(5, 8, 8, 4)])


class Screen:
    """Steering's output. It remembers where the pointer has been."""

    def __init__(self) -> None:
        self.now = 0.0
        self.times, self.places = [0.0], [complex(*SCREEN_PX) / 2]

    def point(self, x: float, y: float) -> None:
        self.times.append(self.now)
        self.places.append(complex(x * (SCREEN_PX[0] - 1), y * (SCREEN_PX[1] - 1)))

    def pointer(self) -> tuple[float, float]:
        return self.places[-1].real / (SCREEN_PX[0] - 1), self.places[-1].imag / (SCREEN_PX[1] - 1)

    def size_px(self) -> tuple[int, int]:
        return SCREEN_PX

    def move(self, right_px: int, down_px: int) -> None: ...

    def scroll(self, up_notches: int) -> None: ...

    def tilt(self, stick: str, right: float, up: float) -> None: ...

    def at(self, t: float) -> complex:
        return self.places[bisect_right(self.times, t) - 1]

    def strayed_px(self, since: float) -> float:
        later = self.places[bisect_right(self.times, since) - 1 :]
        return max(abs(place - later[0]) for place in later)


@dataclass(frozen=True)
class Reach:
    """With the least jerk, as people reach."""

    start_t: float
    seconds: float
    way_cm: complex  # to the player's right, and down

    def done_cm(self, t: float) -> complex:
        share = min(max((t - self.start_t) / self.seconds, 0), 1)
        return self.way_cm * share**3 * (10 - 15 * share + 6 * share**2)


class Session:
    """One person in front of the camera, with the daemon's way from frames to the pointer."""

    def __init__(self, seed: int, sign: str) -> None:
        self.rng = rng = seeded("steering", seed)
        self.sign, self.field_cm = sign, FIELDS_CM[seed % len(FIELDS_CM)]
        person = Person.random(rng)
        self._pose = posed(self.sign, rng, person.build, person.left_handed)
        hands = np.nanmean(self._pose.points(person.build), axis=(0, 1))
        self._stage = Stage.random(rng, person, FRAME_PX, hands, self.field_cm)
        self._sway_hz, self._phases = rng.uniform(0.2, 1.6, (2, 6)), rng.uniform(0, 7, (2, 6))
        self._table = parse_table(
            f"jutsus: {{aim: {{signs: {self.sign}, do: {{steer: pointer}}}}}}"
        )
        self._vision, self._rules = Vision(), Rules(self._table)
        self.screen, self.t, self.sways = Screen(), 0.0, True
        self.steering: Steering | None = None
        self.cpu_s: list[float] = []
        # For each click: how far the pointer flicked as the hand opened, and ended from its aim.
        self.slips_px: list[tuple[float, float]] = []
        self._moves: list[Reach] = []
        self._opening_t = math.inf

    def cast(self) -> bool:
        """Raises the sign in the middle of the picture."""
        self._moves, self._opening_t, give_up_t = [], math.inf, self.t + 2
        self._vision.reset()
        self._rules = Rules(self._table)
        self.steering = None
        while not self.steering and self.t < give_up_t:
            self._frame()
        self.wait(0.2)
        return self.steering is not None

    def wait(self, seconds: float) -> None:
        until = self.t + seconds
        while self.steering and self.t < until:
            self._frame()

    def move(self, way_cm: complex, seconds: float) -> None:
        # It begins anywhere between two frames.
        self._moves.append(Reach(self.t + self.rng.random() / FPS, seconds, way_cm))
        self.wait(seconds + REACTION_S)

    def click(self) -> bool:
        self._opening_t = self.t
        drift_cm = cmath.rect(OPENING_DRIFT_CM, self.rng.uniform(0, math.tau))
        self._moves.append(Reach(self.t, OPENING_S, drift_cm))
        self._moves.append(Reach(self.t + OPENING_S, 0.6, 25j))  # and the hand sinks
        self.wait(1.5)
        off_px = abs(self.screen.places[-1] - self.screen.at(self._opening_t))
        self.slips_px.append((self.screen.strayed_px(self._opening_t), off_px))
        return self.steering is None

    @property
    def last_move(self) -> Reach:
        return self._moves[-1]

    def _pose_at(self, t: float) -> Pose:
        opened = float(smoothstep(0, OPENING_S, t - self._opening_t))
        left, right = (
            hand and replace(hand, angles=hand.angles + opened * (_OPEN - hand.angles))
            for hand in self._pose.hands
        )
        sway = self.sways * np.sin(math.tau * self._sway_hz * t + self._phases).sum(axis=0)
        way = sum(move.done_cm(t) for move in self._moves)
        pose = Pose(left, right).turned(SWAY_DEG * sway[:3]).moved(SWAY_CM * sway[3:])
        return pose.moved((-way.real, -way.imag, 0))

    def _frame(self) -> None:
        ends = self.t - SHUTTER_S / 2, self.t + SHUTTER_S / 2
        blur_cm = abs(sum(move.done_cm(ends[1]) - move.done_cm(ends[0]) for move in self._moves))
        times = (ends[0], self.t, ends[1]) if blur_cm > 0.3 else (self.t,)
        image = self._stage.film([self._pose_at(t) for t in times], self.rng).image
        self._vision.steering = self.steering is not None
        started = time.process_time()
        seen = self._vision.observe(Frame(self.t, image))
        events = self._rules.step(seen)
        self.cpu_s.append(time.process_time() - started)
        self.screen.now = max(self.screen.now, self.t + self.cpu_s[-1])
        for event in events:
            if isinstance(event, Cast):
                [step] = event.jutsu.do
                assert isinstance(step, Steer)
                self.steering = Steering(step, self._table.settings, self.screen)
            elif isinstance(event, Release) and self.steering:
                self.steering.end()
                self.steering = None
        self.t += 1 / FPS
        if self.steering:
            self.steering.see(seen, self.screen.now)
            next_seen_t = self.t + self.cpu_s[-1]
            while (due := self.steering.tick(self.screen.now)) and due < next_seen_t:
                self.screen.now = due


def drift_px(session: Session, sways: bool) -> float:
    session.sways = sways
    session.cast()
    since = session.t
    session.wait(STILL_S)
    return session.screen.strayed_px(since) if session.steering else math.inf


def delays_ms(session: Session) -> tuple[float, float]:
    """Of an 8 cm move in 0.35 s: until the pointer stirs, and how far it lags halfway."""
    screen = session.screen
    screen.point(0.5, 0.5)
    session.cast()
    session.move(8 * session.rng.choice([-1, 1]), 0.35)
    start_t = session.last_move.start_t
    start, way = screen.at(start_t), abs(screen.places[-1] - screen.at(start_t))

    def passing_t(px: float) -> float:
        passed = (t for t in screen.times if t > start_t and abs(screen.at(t) - start) > px)
        return next(passed, math.inf)

    halfway_t = start_t + session.last_move.seconds / 2
    return (passing_t(2) - start_t) * 1000, (passing_t(way / 2) - halfway_t) * 1000


def hit_s(session: Session) -> float | None:
    """How long it took to click a target anywhere on the screen; None for a miss."""
    rng, screen = session.rng, session.screen
    target = complex(*(rng.uniform(TARGET_PX / 2, side - TARGET_PX / 2) for side in SCREEN_PX))
    screen.point(0.5, 0.5)
    session.cast()
    start_t = session.t
    while session.steering and session.t - start_t < GIVE_UP_S:
        error = target - screen.at(session.t)
        if abs(error) <= AIMED_PX:
            clicked_t, clicked = session.t, session.click()
            return (
                clicked_t - start_t
                if clicked and abs(screen.places[-1] - target) <= TARGET_PX / 2
                else None
            )
        way_cm = error / np.interp(abs(error), (100, 600), PX_PER_CM)
        seconds = 0.25 + 0.1 * math.log2(1 + abs(way_cm))
        session.move(way_cm * (1 + complex(*rng.normal(0, SLIP / math.sqrt(2), 2))), seconds)
    return None


def summarise(names: list[str], rows: Sequence[tuple[float, ...]]) -> None:
    for name, values in zip(names, zip(*rows, strict=True), strict=True):
        print(f"{name}: median {statistics.median(values):.1f}, worst {max(values):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--people", type=int, default=12)
    parser.add_argument("--targets", type=int, default=5, help="for each person")
    parser.add_argument("--first-seed", type=int, default=100)
    options = parser.parse_args()
    rows: list[tuple[float, ...]] = []
    hits: list[float | None] = []
    cpu_s: list[float] = []
    slips: list[tuple[float, float]] = []
    print("seed sign  field  drift still, swaying  stirs    lags     hits")
    for seed in range(options.first_seed, options.first_seed + options.people):
        session = Session(seed, SIGNS[seed % len(SIGNS)])
        who = f"{seed:4} {session.sign:5} {session.field_cm:3} cm"
        if not session.cast():
            print(f"{who}  the sign is not cast")
            continue
        rows.append(row := (drift_px(session, False), drift_px(session, True), *delays_ms(session)))
        own = [hit_s(session) for _ in range(options.targets)]
        hits, cpu_s, slips = hits + own, cpu_s + session.cpu_s, slips + session.slips_px
        figures = "{:5.1f} px {:6.1f} px  {:4.0f} ms  {:4.0f} ms ".format(*row)
        print(who, figures, *(f"{s:.1f}s" if s else "miss" for s in own), flush=True)
    summarise(["drift, still (px)", "drift, swaying (px)", "stirs (ms)", "lags (ms)"], rows)
    if taken := [seconds for seconds in hits if seconds]:
        print(f"hits: {len(taken)} of {len(hits)}, in {statistics.median(taken):.1f} s (median)")
        summarise(["flick as the hand opens (px)", "click from the aim (px)"], slips)
    print(f"vision and rules: {statistics.mean(cpu_s) * 1000:.1f} ms of CPU a frame")


if __name__ == "__main__":
    main()
