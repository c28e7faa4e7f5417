"""The clip that `jutsud demo` plays: three casts from the starter table."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from jutsud.errors import JutsudError
from jutsud.signs import SEALS
from training.render.body import body_meshes
from training.render.camera import Camera
from training.render.clip import Passage, held, perform
from training.render.lighting import Lighting
from training.render.movement import HANDS_DOWN
from training.render.scene import Stage
from training.render.showcase import model, model_pose
from training.render.solids import ellipsoid

CASTS = (
    ("ram", "snake", "tiger"),
    ("snake", "ram", "monkey", "boar", "horse", "tiger"),
    ("palm", "ok", "peace"),
)
_SIZE, _FPS, _SEED = (640, 480), 20, 3
_HOLD_S, _REST_S = 0.6, 0.4


def _holds() -> Iterator[Passage]:
    yield held(None, 0.3, HANDS_DOWN)
    for cast in CASTS:
        for sign in cast:
            place = (0, -8, 27) if sign in SEALS else (-13, -6, 27)
            yield held(sign, _HOLD_S, model_pose(sign).moved(place))
        yield held(None, _REST_S, HANDS_DOWN)


def write_demo(path: Path) -> None:
    ffmpeg = shutil.which("ffmpeg")
    if ffmpeg is None:
        raise JutsudError("ffmpeg is not installed; the demo clip needs it for H.264")
    rng, person, (width, height) = np.random.default_rng(_SEED), model(), _SIZE
    aimed = Camera.aimed((0, -8, 27), 70, (9, 0, 0))
    camera = Camera(aimed.position, aimed.axes, 900, (width / 2, height / 2))
    mask = ellipsoid((0, 11, 2), np.eye(3), (9.5, 13, 12), person.shirt)
    body = [*body_meshes(rng, person), mask]
    backdrop = np.linspace((0.84, 0.88, 0.9), (0.6, 0.66, 0.72), height)[:, None].repeat(width, 1)
    stage = Stage(person, body, backdrop, Lighting.studio(), camera, 0.5, 0, oversample=2)
    frames = b"".join(scene.image.tobytes() for scene, _ in perform(stage, [*_holds()], rng, _FPS))
    source = f"-f rawvideo -pix_fmt bgr24 -s {width}x{height} -r {_FPS} -i -"
    codec = "-c:v libx264 -preset slow -crf 26 -pix_fmt yuv420p -movflags +faststart"
    command = [ffmpeg, "-y", "-v", "error", *source.split(), *codec.split(), str(path)]
    subprocess.run(command, input=frames, check=True)
