"""Build hook: refuse a machine that jutsud cannot run on, and fetch MediaPipe's networks.

The networks come from the last wheel that their makers shipped them in.
"""

from __future__ import annotations  # a Python that is too old must get as far as being told so

import hashlib
import platform
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

WHEEL = "mediapipe==0.10.21"
# One fixed platform, so that every machine checks the same file.
PLATFORM = ["--platform=win_amd64", "--python-version=3.11", "--only-binary=:all:"]
WHEEL_SHA256 = "c9ad3adcf2b606f0ebde89afce29da8852f1c93f4fcb7f8dc93d72313625aa6d"
MEMBERS = [
    "mediapipe/modules/face_detection/face_detection_full_range_sparse.tflite",
    "mediapipe/modules/hand_landmark/hand_landmark_full.tflite",
    "mediapipe/modules/hand_landmark/hand_landmark_lite.tflite",
    "mediapipe/modules/palm_detection/palm_detection_full.tflite",
]


def obstacle() -> str | None:
    """Why LiteRT, which runs the models, has no wheel for this Python. pip would not say."""
    if sys.platform == "darwin" and platform.machine() != "arm64":
        return (
            "jutsud does not run on an Intel Mac: LiteRT is not made for it. There, use Windows "
            "or Linux. On a Mac with Apple silicon, use an arm64 Python, outside Rosetta."
        )
    free_threaded = sysconfig.get_config_var("Py_GIL_DISABLED")
    if not (3, 11) <= sys.version_info < (3, 15) or free_threaded or sys.maxsize < 2**32:
        return (
            "jutsud needs an ordinary 64-bit Python 3.11 to 3.14, and this is "
            f"{sys.version.split()[0]}. Install 3.14 beside it, delete .venv, and run the same "
            "line with `python3.14` for `python3`, or `py -3.14` for `py`."
        )
    return None


class Hook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name == "wheel" and (reason := obstacle()):
            sys.exit(reason)
        folder = Path(self.root, "jutsud", "data")
        targets = {member: folder / Path(member).name for member in MEMBERS}
        if self.target_name != "wheel" or all(path.exists() for path in targets.values()):
            return
        with tempfile.TemporaryDirectory() as scratch:
            download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
            subprocess.run([*download, *PLATFORM, "--dest", scratch, WHEEL], check=True)
            (wheel,) = Path(scratch).glob("*.whl")
            if hashlib.sha256(wheel.read_bytes()).hexdigest() != WHEEL_SHA256:
                raise RuntimeError(f"{wheel.name} does not have the expected SHA-256")
            folder.mkdir(exist_ok=True)
            with zipfile.ZipFile(wheel) as archive:
                for member, path in targets.items():
                    path.write_bytes(archive.read(member))
