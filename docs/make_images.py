"""Rebuilds the UI's pictures in docs/images, and its icon: `python docs/make_images.py`.

The signs, scores and casts in them are what the shipped models read in the demo clip.
"""

import os
import shutil
import tempfile
import time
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
from jutsud.daemon.reporter import pack_cast, pack_jutsus, pack_progress
from jutsud.rules import Rules
from jutsud.sequence.events import Cast, Sign
from jutsud.table.editing import TableEditor
from jutsud.table.fields import Fields
from jutsud.table.loading import load_table
from jutsud.ui import brush, icons, medallion, scroll, theme
from jutsud.ui.app.daemon_link import DaemonLink
from jutsud.ui.app.draft import Draft
from jutsud.ui.app.window import MainWindow
from jutsud.ui.application import use_theme
from jutsud.ui.mirror import Mirror
from jutsud.ui.overlay import Overlay
from jutsud.vision.pipeline import Vision

IMAGES = Path(__file__).parent / "images"
_STILL_AT = ["snake", "ram", "monkey", "boar"]  # two thirds into Fireball
_NOISE = 12  # a pixel that changes by less keeps its colour, which keeps the GIF small
_LARGEST_GIF_BYTES = 1_500_000
_DOOM: dict[str, Fields] = {
    "Rocket": {
        "signs": ["snake", "dragon", "boar"],
        "do": [{"key": "5"}, {"steer": "mouse", "speed": 1.5}, {"click": "left"}],
    },
    "Open door": {"signs": ["dog", "rat", "bird"], "do": [{"key": "space"}]},
    "Keep running": {"signs": ["horse", "boar", "snake"], "do": [{"toggle": "shift+w"}]},
}


def read_clip(drill: str | None = None) -> Iterator[tuple[Preview, list[Event]]]:
    """Each frame, and what the daemon would tell of it."""
    vision, rules = Vision(), Rules(load_table(paths.STARTER_TABLE))
    rules.practise(drill is not None, drill)
    events: list[Event] = [pack_jutsus(rules.in_force)]
    for frame in read_video(CLIP):
        seen = vision.observe(frame)
        for event in rules.step(seen):
            if isinstance(event, Sign):
                events.append(SignSeen(event.t, event.sign))
            elif isinstance(event, Cast):
                events.append(pack_cast(event, performed=True))
        yield pack_preview(frame, seen), [*events, pack_progress(rules.progress())]
        events = []


def is_still_due(events: list[Event]) -> bool:
    return any(isinstance(event, Progress) and event.signs == _STILL_AT for event in events)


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


def draw_overlay() -> None:
    now = 0.0
    overlay, mirror = Overlay(lambda: now), Mirror()
    mirror.resize(416, 312)
    overlay.show()
    frames: list[Image.Image] = []
    stills_due: dict[int, str] = {}
    for number, (picture, events) in enumerate(read_clip()):
        now = picture.t
        mirror.show_frame(picture)
        for event in events:
            overlay.take(event)
            if isinstance(event, JutsuCast) and event.jutsu == "fireball":
                stills_due[number + 4] = "overlay-cast"
        if is_still_due(events) and not stills_due:
            stills_due[number + 2] = "overlay"
        overlay.advance()
        QApplication.processEvents()
        frames.append(film_frame(mirror, overlay))
        if number in stills_due:
            save_still(overlay, stills_due[number])
    if len(stills_due) != 2:
        raise SystemExit("The models did not read Fireball in the demo clip.")
    overlay.hide()
    save_gif(frames, IMAGES / "demo.gif")


def draw_window(table: Path) -> None:
    shutil.copy(paths.STARTER_TABLE, table)
    editor = TableEditor(table)
    editor.save_profile("Doom", {"app": ["chocolate-doom"]})
    for name, fields in _DOOM.items():
        editor.save_jutsu(name, fields, "Doom")
    daemon = DaemonLink()
    daemon.status = Status("watching", practice=True, table=str(table), camera=CLIP.name)
    window = MainWindow(daemon)
    window.resize(1160, 668)
    window.obey("jutsus")

    def save(name: str) -> None:
        for _ in range(100):  # for the table to be read and checked
            time.sleep(0.02)
            QApplication.processEvents()
        save_still(window, name)

    save("app-jutsus")
    window.show_game("Doom")
    save("app-games")
    window.edit(Draft.of(("Doom", "Rocket"), editor))
    save("app-editor")
    window.go("dojo")
    for picture, events in read_clip(drill="fireball"):
        for event in (picture, *events):
            daemon.received.emit(event)
        if is_still_due(events):
            save("dojo")
            window.go("camera")
            daemon.received.emit(picture)
            save("preview")
            break
    window.close()
    window.table.close()


def main(home: Path) -> None:
    qInstallMessageHandler(lambda *_: None)  # off screen, Qt remarks on each mask it is given
    QApplication(["make_images", "-platform", "offscreen"])
    use_theme()
    icons.emblem("watching", 256).save(str(paths.DATA / "icon.png"))
    for state in get_args(State):
        icons.emblem(state, 40).save(str(IMAGES / f"tray-{state}.png"))
    draw_overlay()
    draw_window(home / paths.STARTER_TABLE.name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:  # not the user's own table or best times
        os.environ["JUTSUD_HOME"] = folder
        main(Path(folder))
