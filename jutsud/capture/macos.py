"""What OpenCV does not do on macOS: wait for the user's consent, and tell webcams from phones."""

import threading
from importlib import import_module
from typing import Any

from jutsud.capture.errors import CameraBusyError, CameraError

_NOT_ASKED, _RESTRICTED, _DENIED, _ALLOWED = range(4)  # AVAuthorizationStatus
_VIRTUAL_TRANSPORT = int.from_bytes(b"virt")  # kIOAudioDeviceTransportTypeVirtual
_SHOW_DIALOG_S = 0.1


def _avfoundation() -> Any:
    return import_module("AVFoundation")


class Consent:
    """Asks for the camera if the user has not been asked yet. Make it on the main thread.

    OpenCV would ask too, but fails without waiting for the answer.
    """

    def __init__(self) -> None:
        self._answered = threading.Event()
        self._granted = False
        if _status() != _NOT_ASKED:
            self._answered.set()
            return
        av = _avfoundation()
        av.AVCaptureDevice.requestAccessForMediaType_completionHandler_(
            av.AVMediaTypeVideo, self._note_answer
        )
        until = av.NSDate.dateWithTimeIntervalSinceNow_(_SHOW_DIALOG_S)
        av.NSRunLoop.currentRunLoop().runUntilDate_(until)

    def wait(self) -> None:
        self._answered.wait()

    def check(self) -> None:
        """Raises `CameraError` unless the camera may be opened now."""
        status = _status()
        if status == _ALLOWED or self._granted:
            return
        if status == _NOT_ASKED and not self._answered.is_set():
            raise CameraBusyError("macOS is asking whether jutsud may use the camera. Allow it.")
        if status == _RESTRICTED:
            raise CameraError("Screen Time or this Mac's administrator has blocked the camera.")
        raise CameraError(
            "No permission to use the camera. In System Settings > Privacy & Security > Camera, "
            "allow jutsud, or the terminal that it runs in. Then start jutsud again."
        )

    def _note_answer(self, granted: bool) -> None:
        self._granted = granted
        self._answered.set()


def _status() -> int:
    av = _avfoundation()
    return int(av.AVCaptureDevice.authorizationStatusForMediaType_(av.AVMediaTypeVideo))


def is_webcam(unique_id: str) -> bool:
    device = _avfoundation().AVCaptureDevice.deviceWithUniqueID_(unique_id)
    if device is None or device.transportType() == _VIRTUAL_TRANSPORT:
        return False
    return not (hasattr(device, "isContinuityCamera") and device.isContinuityCamera())  # macOS 13
