"""Settings that native libraries read from the environment as they load."""

import os

_ONE_THREAD = dict.fromkeys(
    [
        "OMP_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "OPENCV_FOR_THREADS_NUM",
        "VECLIB_MAXIMUM_THREADS",
    ],
    "1",  # pools of threads spin between frames, on the game's cores
)
_OPENCV = {
    "OPENCV_LOG_LEVEL": "SILENT",
    "OPENCV_FFMPEG_LOGLEVEL": "-8",  # quiet
    "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS": "0",  # or a camera takes many seconds to open
    "OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT": "2",  # seconds to wait for a silent camera, not 10
}
_added: list[str] = []


def configure() -> None:
    """Call before NumPy or OpenCV is imported. What the user has set stays."""
    for name, value in (_ONE_THREAD | _OPENCV).items():
        if name not in os.environ:
            os.environ[name] = value
            _added.append(name)


def forget_thread_limits() -> None:
    """Call once the libraries have loaded, so that a program started by a jutsu is not limited."""
    for name in _ONE_THREAD.keys() & _added:
        os.environ.pop(name, None)
