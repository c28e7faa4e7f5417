"""Rebuilds the signs' pictures and page, the demo clip, and a contact sheet of every label."""

import argparse
from pathlib import Path

import cv2
import numpy as np

from jutsud import paths, sign_guide
from jutsud.errors import JutsudError
from training.render import LABELS, render_hands
from training.render.demo import write_demo
from training.render.geometry import Pixels
from training.render.sign_page import sign_page
from training.render.sign_pictures import sign_picture

_ROOT = Path(__file__).parents[2]


def contact_sheet(columns: int = 12, size_px: int = 160) -> Pixels:
    """A row for each label."""
    rows = []
    for label in LABELS:
        row = np.hstack([render_hands(label, seed, size_px, 1.4).image for seed in range(columns)])
        alpha = row[..., 3:] / 255
        rows.append((row[..., :3] * alpha + 110 * (1 - alpha)).astype(np.uint8))
        cv2.putText(rows[-1], label, (4, 16), cv2.FONT_HERSHEY_SIMPLEX, 0.55, (0, 255, 255))
    return np.vstack(rows)


def _save(path: Path, image: Pixels) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(".png", image, [cv2.IMWRITE_PNG_COMPRESSION, 9])[1].tobytes())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.render", description=__doc__)
    parser.add_argument("only", nargs="?", choices=("pictures", "demo", "sheet"))
    only = parser.parse_args().only
    if only in (None, "pictures"):
        for sign in sign_guide.DESCRIPTIONS:
            _save(sign_guide.PICTURES / f"{sign}.png", sign_picture(sign))
        (_ROOT / "docs" / "signs.md").write_text(sign_page(), encoding="utf-8")
        print(f"Wrote {sign_guide.PICTURES} and docs/signs.md")
    if only in (None, "demo"):
        write_demo(paths.DATA / "demo.mp4")
        print(f"Wrote {paths.DATA / 'demo.mp4'}")
    if only in (None, "sheet"):
        _save(_ROOT / "build" / "contact-sheet.png", contact_sheet())
        print("Wrote build/contact-sheet.png")


if __name__ == "__main__":
    try:
        main()
    except JutsudError as error:
        raise SystemExit(str(error)) from None
