"""Rebuilds the UI's pictures in docs/images, and its icon: `python docs/make_images.py`.

The signs, scores and casts in them are what the shipped models read in the demo clip.
"""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

import numpy as np
from PIL import Image, ImageQt
from PySide6.QtCore import QPoint, QPointF, QRectF, qInstallMessageHandler
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from jutsud import paths
from jutsud.capture.frame import FPS
from jutsud.capture.video import read_video
from jutsud.cli.demo import CLIP
from jutsud.daemon.preview import pack_preview
from jutsud.daemon.protocol import Event, JutsuCast, Preview, Progress, SignSeen, State, Status
from jutsud.daemon.reports import pack_jutsus, pack_progress
from jutsud.sequence.caster import Caster
from jutsud.sequence.events import Cast, Sign
from jutsud.table.loading import load_table
from jutsud.ui import brush, icons, medallion, scroll, theme
from jutsud.ui.dojo.window import DojoWindow
from jutsud.ui.mirror import Mirror
from jutsud.ui.overlay import Overlay
from jutsud.ui.preview import PreviewWindow
from jutsud.vision.pipeline import Vision

IMAGES = Path(__file__).parent / "images"
_STILL_AT = ["snake", "ram", "monkey", "boar"]  # two thirds into Fireball
_NOISE = 12  # a pixel that changes by less keeps its colour, which keeps the GIF small
_LARGEST_GIF_BYTES = 1_500_000


def read_clip() -> Iterator[tuple[Preview, list[Event]]]:
    table, vision = load_table(paths.STARTER_TABLE), Vision()
    caster = Caster(table.settings, table.active(None))
    events: list[Event] = [
        Status("watching", table=str(paths.STARTER_TABLE)),
        pack_jutsus(table.active(None)),
    ]
    for frame in read_video(CLIP):
        seen = vision.observe(frame)
        for event in caster.step(seen):
            if isinstance(event, Sign):
                events.append(SignSeen(event.t, event.sign))
            elif isinstance(event, Cast):
                events.append(JutsuCast(event.t, event.jutsu.name))
        yield pack_preview(frame, seen), [*events, pack_progress(caster.progress())]
        events = []


def film_frame(mirror: Mirror, overlay: Overlay) -> Image.Image:
    image = QImage(672, 448, QImage.Format.Format_RGB32)
    image.fill(theme.INK)
    with brush.painting(image) as painter:
        medallion.draw_sealing_circle(painter, QPointF(336, 224), 330, theme.DUSK)
        brush.write(painter, QRectF(0, 340, 672, 70), "jutsud", theme.serif(44), theme.MIST)
        mirror.render(painter, QPoint(128, 10), renderFlags=QWidget.RenderFlag.DrawChildren)
        painter.drawPixmap(16, 442 - scroll.SIZE.height(), overlay.grab())
    return ImageQt.fromqimage(image).convert("RGB").resize((540, 360), Image.Resampling.LANCZOS)


def save_gif(frames: list[Image.Image], path: Path) -> None:
    samples = Image.fromarray(np.vstack([np.asarray(frame) for frame in frames[::8]]))
    palette = samples.quantize(127, Image.Quantize.FASTOCTREE)
    held = np.asarray(frames[0], np.int16)
    steady = []
    for frame in frames:
        pixels = np.asarray(frame, np.int16)
        held = np.where(np.abs(pixels - held).max(axis=2, keepdims=True) > _NOISE, pixels, held)
        picture = Image.fromarray(held.astype(np.uint8))
        steady.append(picture.quantize(palette=palette, dither=Image.Dither.NONE))
    steady[0].save(
        path, save_all=True, append_images=steady[1:], duration=1000 // FPS, loop=0, optimize=True
    )
    if path.stat().st_size > _LARGEST_GIF_BYTES:
        raise SystemExit(f"{path} is over {_LARGEST_GIF_BYTES} bytes.")


def save_still(widget: QWidget, name: str) -> None:
    ImageQt.fromqimage(widget.grab().toImage()).save(IMAGES / f"{name}.png", optimize=True)


def main() -> None:
    qInstallMessageHandler(lambda *_: None)  # off screen, Qt remarks on each mask it is given
    QApplication(["make_images", "-platform", "offscreen"])
    icons.emblem("watching", 256).save(str(paths.DATA / "icon.png"))
    for state in get_args(State):
        icons.emblem(state, 40).save(str(IMAGES / f"tray-{state}.png"))

    now = 0.0
    overlay, mirror = Overlay(lambda: now), Mirror()
    preview, dojo = PreviewWindow(), DojoWindow()
    mirror.resize(416, 312)
    for widget in (overlay, preview, dojo):
        widget.show()
    frames: list[Image.Image] = []
    stills_due: dict[int, dict[str, QWidget]] = {}
    for number, (picture, events) in enumerate(read_clip()):
        now = picture.t
        mirror.show_frame(picture)
        for event in (picture, *events):
            for take in (overlay.take, preview.received.emit, dojo.take):
                take(event)
            if isinstance(event, Progress) and event.signs == _STILL_AT and not stills_due:
                stills_due[number + 2] = {"overlay": overlay, "preview": preview, "dojo": dojo}
            elif isinstance(event, JutsuCast) and event.jutsu == "fireball":
                stills_due[number + 4] = {"overlay-cast": overlay}
        overlay.advance()
        QApplication.processEvents()
        frames.append(film_frame(mirror, overlay))
        for name, subject in stills_due.get(number, {}).items():
            save_still(subject, name)
    if len(stills_due) != 2:
        raise SystemExit("The models did not read Fireball in the demo clip.")
    save_gif(frames, IMAGES / "demo.gif")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:  # not the user's own best times
        os.environ["JUTSUD_HOME"] = home
        main()
