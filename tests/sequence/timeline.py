"""Timed strings in, timed strings out.

`ram@0 -@400 snake@600 _@900` shows ram from 0 ms, hands in flight from 400, snake from 600, and
hands down from 900. `ram=.48/tiger=.45@0` gives the scores. The last entry lasts four seconds.
"""

from jutsud.sequence.caster import Caster
from jutsud.sequence.events import Cast, Release, Sign
from jutsud.sequence.scorer import Debounce
from jutsud.table.model import Jutsu, Key, Settings
from jutsud.vision.observation import Box, Observation

HANDS = Box(0.5, 0.5, 0.2, 0.25)


class LateScorer:
    """Like the LSTM: silent on a sign's first frame, and again on the one after a dropout."""

    def __init__(self):
        self.reset()

    def step(self, observation):
        previous, self.previous = self.previous, observation.scores
        return {s: p for s, p in observation.scores.items() if previous.get(s, 0) > 0.2}

    def reset(self):
        self.previous = {}


def jutsu(name, signs, **fields):
    return Jutsu(name=name, signs=tuple(signs.split()), do=(Key(chord=("a",)),), **fields)


def caster(*jutsus, scorer=Debounce, **settings):
    return Caster(Settings(**settings), jutsus, scorer=scorer())


def frame(t, shown):
    if shown in "_-":
        return Observation(t, None if shown == "_" else HANDS)
    parts = (part.partition("=") for part in shown.split("/"))
    return Observation(t, HANDS, scores={sign: float(p or 0.95) for sign, _, p in parts})


def frames(timeline, step_ms=100, until_ms=None):
    entries = [(shown, int(ms)) for shown, ms in (word.split("@") for word in timeline.split())]
    for ms in range(entries[0][1], until_ms or entries[-1][1] + 4000, step_ms):
        yield frame(ms / 1000, [shown for shown, from_ms in entries if from_ms <= ms][-1])


def told(events, kinds=(Cast,)):
    def name(event):
        if isinstance(event, Sign):
            return event.sign
        return f"{'up:' if isinstance(event, Release) else ''}{event.jutsu.name}"

    return " ".join(f"{name(e)}@{round(e.t * 1000)}" for e in events if isinstance(e, kinds))


def feed(caster, observations):
    return [event for observation in observations for event in caster.step(observation)]


def play(caster, timeline, kinds=(Cast,), **timing):
    return told(feed(caster, frames(timeline, **timing)), kinds)
