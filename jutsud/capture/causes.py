"""Asks the system why a camera gives no picture. OpenCV never says."""

import errno
import struct
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from jutsud.capture.devices import Device
from jutsud.capture.errors import CameraBusyError, CameraError

_CONSENT_KEY = (
    r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"
)
_last_holder: list[int] = []  # tried first, as OBS may keep a camera for hours


def why_no_picture(device: Device, opened: bool) -> CameraError:
    """Call once the camera is released, or it would be found busy with ourselves."""
    if sys.platform == "linux":
        return _on_linux(device, opened)
    if sys.platform == "win32" and _blocked_by_windows():
        return CameraError(
            "Windows blocks the camera. In Settings > Privacy & security > Camera, turn on "
            '"Camera access" and "Let desktop apps access your camera".'
        )
    # These systems may open a camera that another program has, and then send nothing.
    return CameraBusyError(
        f"{device.name} gives no picture. If another program has it, such as OBS or a call, "
        "close that. If it is a virtual camera, start its program. Else plug it in again."
    )


def _holder(path: str) -> str | None:
    """The name of a program that has the device open. psutil lists only regular files."""
    for pid in [*_last_holder, *psutil.pids()]:
        with suppress(OSError, psutil.Error):
            if any(file.readlink() == Path(path) for file in Path(f"/proc/{pid}/fd").iterdir()):
                _last_holder[:] = [pid]
                return psutil.Process(pid).name()
    return None


if sys.platform == "linux":
    import fcntl

    def _on_linux(device: Device, opened: bool) -> CameraError:
        try:
            _claim(device.path)
        except PermissionError:
            return CameraError(
                f"No permission to use {device.path}. Join the `video` group and log in again."
            )
        except OSError as error:
            if error.errno == errno.EBUSY:
                holder = _holder(device.path) or "another program"
                return CameraBusyError(
                    f"{device.name} is busy: {holder} has it. Close that program."
                )
            if device.real:
                return CameraError(f"{device.name} failed: {error.strerror}. Plug it in again.")
        if not device.real:
            return CameraBusyError(f"{device.name} gives no picture. Start the program behind it.")
        if opened:
            return CameraBusyError(f"{device.name} sends no frames. Try it in another USB port.")
        return CameraError(f"{device.name} offers no picture format that jutsud can read.")

    def _claim(path: str) -> None:
        """Asks for no buffers, which V4L2 refuses while another program streams."""
        vidioc_reqbufs, video_capture, mmap = 0xC0145608, 1, 1
        with Path(path).open("r+b", buffering=0) as camera:
            fcntl.ioctl(camera, vidioc_reqbufs, struct.pack("5I", 0, video_capture, mmap, 0, 0))


if sys.platform == "win32":
    import winreg

    def _blocked_by_windows() -> bool:
        switches = [
            (winreg.HKEY_LOCAL_MACHINE, _CONSENT_KEY),
            (winreg.HKEY_CURRENT_USER, _CONSENT_KEY),
            (winreg.HKEY_CURRENT_USER, _CONSENT_KEY + r"\NonPackaged"),
        ]
        for hive, name in switches:
            with suppress(OSError), winreg.OpenKey(hive, name) as key:
                if winreg.QueryValueEx(key, "Value")[0] == "Deny":
                    return True
        return False
