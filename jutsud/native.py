"""What native libraries need as they load: settings in the environment, and parts of Windows."""

import importlib
import os
import sys

from jutsud.errors import JutsudError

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
}
_NO_CPP_RUNTIME = (
    "jutsud needs the Microsoft Visual C++ runtime, which is missing or too old on this PC. "
    "Install it from https://aka.ms/vc14/vc_redist.x64.exe and start jutsud again."
)
_NO_MEDIA_FOUNDATION = (
    "jutsud needs Windows' media features, which the N editions leave out. Add the Media Feature "
    "Pack under Optional features in Settings, and restart the PC."
)
# A module, the DLLs that it imports and its wheel does not carry, and what to do without them.
_WINDOWS_PARTS = [
    ("ai_edge_litert.interpreter", ["msvcp140.dll", "vcruntime140_threads.dll"], _NO_CPP_RUNTIME),
    ("cv2", ["mfplat.dll"], _NO_MEDIA_FOUNDATION),
]
_added: list[str] = []


class MissingRuntimeError(JutsudError):
    """A part of the system is not installed."""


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


def check_runtime() -> None:
    """Says what to install, where Windows would only say that some DLL did not load."""
    if sys.platform == "win32":
        import ctypes

        for module, libraries, advice in _WINDOWS_PARTS:
            try:
                for library in libraries:
                    ctypes.WinDLL(library)
            except OSError:
                try:
                    importlib.import_module(module)  # slow, but it has the last word
                except ImportError as error:
                    raise MissingRuntimeError(advice) from error
