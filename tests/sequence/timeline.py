"""Timed strings in, timed strings out.

`ram@0 -@400 snake@600 _@900` shows ram from 0 ms, hands in flight from 400, snake from 600, and
hands down from 900. `ram=.48/tiger=.45@0` gives the scores. The last entry lasts four seconds.
"""

from jutsud.rules import Rules
from jutsud.sequence.events import Cast, Miss, Release, Sign
from jutsud.table.model import Jutsu, Key, Settings, Table
from jutsud.vision.observation import Box, Observation

HANDS = Box(0.5, 0.5, 0.2, 0.25)
RECOGNIZERS = "lstm", "mlp"


def jutsu(name, signs, **fields):
    return Jutsu(name=name, signs=tuple(signs.split()), do=(Key(chord=("a",)),), **fields)


def table(*jutsus, recognizer="mlp", **settings):
    settings = Settings(recognizer=recognizer, **settings)
    return Table().model_copy(update={"settings": settings, "jutsus": {j.name: j for j in jutsus}})


def rules(*jutsus, **settings):
    made = Rules(table(*jutsus, **settings))
    assert made.fallback_reason is None
    return made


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
        if isinstance(event, Miss):
            details = event.reason, event.wanted, event.read, event.rival
            return ":".join([event.jutsu.name, *filter(None, details)])
        return f"{'up:' if isinstance(event, Release) else ''}{event.jutsu.name}"

    return " ".join(f"{name(e)}@{round(e.t * 1000)}" for e in events if isinstance(e, kinds))


def feed(rules, observations):
    return [event for observation in observations for event in rules.step(observation)]


def play(rules, timeline, kinds=(Cast,), **timing):
    return told(feed(rules, frames(timeline, **timing)), kinds)
