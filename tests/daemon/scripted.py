"""`jutsud`, with a vision stage that reads a sign from a frame's brightness.

Tests of the process, not of the models, run `python -m tests.daemon.scripted`.
"""

import sys
from types import SimpleNamespace

from jutsud import native
from jutsud.signs import HELD_SIGNS

_STEP = 10


def write_signs(path, script):
    """A video of `ram snake:20 -`: five frames of each sign unless told, `-` for hands down."""
    from tests.capture.clips import write_levels

    levels = []
    for word in script.split():
        sign, _, frames = word.partition(":")
        levels += [0 if sign == "-" else _STEP * (HELD_SIGNS.index(sign) + 1)] * int(frames or 5)
    return write_levels(path, levels)


class Vision:
    def __init__(self, models=None):
        pass

    def observe(self, frame):
        return self.observe_picture(frame.image, frame.t)

    def observe_picture(self, image, t=0):
        from jutsud.vision.observation import Box, Observation

        brightness = float(image.mean())
        if not (number := round(brightness / _STEP)):
            return Observation(t, brightness=0)
        scores = {HELD_SIGNS[number - 1]: 0.95}
        return Observation(t, Box(0.5, 0.5, 0.2, 0.2), scores=scores, brightness=brightness / 255)

    def cut_and_read(self, image):
        return None

    def reset(self):
        pass


if __name__ == "__main__":
    native.configure()
    sys.modules["jutsud.learn.personal"] = SimpleNamespace(load_vision=Vision)
    from jutsud.cli import main

    main()
