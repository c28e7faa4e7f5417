"""A frame and its observation, packed for the UI."""

from collections.abc import Sequence
from dataclasses import astuple

from jutsud.capture.frame import Frame
from jutsud.capture.thumbnail import thumbnail_base64
from jutsud.daemon.protocol import Preview
from jutsud.vision.observation import Observation

_TOP_SCORES = 3


def pack_preview(frame: Frame, seen: Observation, hints: Sequence[str] = ()) -> Preview:
    best = sorted(seen.scores.items(), key=lambda item: -item[1])[:_TOP_SCORES]
    return Preview(
        t=frame.t,
        jpeg_base64=thumbnail_base64(frame.image),
        box=[float(part) for part in astuple(seen.box)] if seen.box else None,
        landmarks=[hand.landmarks[:, :2].tolist() for hand in seen.hands],
        scores={sign: float(score) for sign, score in best},
        brightness=float(seen.brightness),
        hints=list(hints),
    )
