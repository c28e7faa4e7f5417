"""A webcam as frames at 10 FPS, each the newest there is."""

import os
import sys
import time
from collections.abc import Generator
from typing import cast

import cv2
import numpy as np

from jutsud.capture.devices import CameraError, Device, find_camera, list_cameras
from jutsud.capture.frame import FPS, Frame, Image

_MODE = {cv2.CAP_PROP_FRAME_WIDTH: 640, cv2.CAP_PROP_FRAME_HEIGHT: 480, cv2.CAP_PROP_FPS: 30}
_EARLY_S = 0.015  # half a frame at 30 FPS: better this early than a whole frame late
_SILENT_S = 2.0  # cameras drop the odd frame, most of all as they start
_FROZEN_S = 3.0
_ASLEEP_S = 15.0  # longer than any back end waits for a frame
_BREATH_S = 0.005


def read_camera(camera: str) -> Generator[Frame, None, None]:
    """Frames until the generator is closed, or `CameraError`. `t` is the monotonic clock.

    The camera's own frames are all taken off its queue, or they would grow ever older, but only
    those that are due are decoded. A reader that dawdles needs a `Feed` in between.
    """
    device = find_camera(camera, list_cameras())
    capture = cv2.VideoCapture(device.api_index, device.api)
    try:
        if not capture.isOpened():
            raise CameraError(_why_closed(device))
        for setting, value in _MODE.items():
            capture.set(setting, value)
        yield from _unfrozen(_due_frames(capture, device), device)
    except cv2.error as error:
        raise CameraError(f"{device.name} failed: {error.err}. Plug it in again.") from error
    finally:
        capture.release()


def _due_frames(capture: cv2.VideoCapture, device: Device) -> Generator[Frame, None, None]:
    due = heard = time.monotonic()
    started = False
    while True:
        asked = time.time()  # the monotonic clock may stand still while the machine sleeps
        grabbed = capture.grab()
        waited_s, now = time.time() - asked, time.monotonic()
        if waited_s > _ASLEEP_S:
            raise CameraError(f"{device.name} is back from sleep. Opening it again.")
        if grabbed and now >= due - _EARLY_S:
            decoded, image = capture.retrieve()
            if decoded:
                due, started = max(due + 1 / FPS, now + 0.5 / FPS), True
                yield Frame(now, cast(Image, image))
                heard = time.monotonic()
                continue
        if now - heard > _SILENT_S:
            raise CameraError(_why_silent(device, started))
        if waited_s < _BREATH_S:
            time.sleep(_BREATH_S)  # DirectShow's grab, and any that fails, returns at once


def _unfrozen(frames: Generator[Frame, None, None], device: Device) -> Generator[Frame, None, None]:
    """A real sensor's noise never repeats; a camera that hangs repeats its last frame.

    Only a frame that differs from the one before is let through, so a sign caught in a frozen
    picture is not cast anew each time the camera is opened.
    """
    changed = next(frames)
    for frame in frames:
        if not np.array_equal(frame.image[::16], changed.image[::16]):
            changed = frame
            yield frame
        elif frame.t - changed.t > _FROZEN_S:
            if not _plugged_in(device):
                raise CameraError(_why_silent(device, started=True))
            raise CameraError(
                f"{device.name} is frozen: its picture does not change. "
                "Uncover it or plug it in again; if it is virtual, start its program."
            )


def _plugged_in(device: Device) -> bool:
    return any(other.path == device.path for other in list_cameras())


def _why_closed(device: Device) -> str:
    if sys.platform == "linux" and not os.access(device.path, os.R_OK | os.W_OK):
        return f"No permission to use {device.path}. Join the `video` group and log in again."
    return _why_silent(device, started=False)


def _why_silent(device: Device, started: bool) -> str:
    if not _plugged_in(device):
        return f"{device.name} was unplugged. Plug it in again."
    if started:
        return f"{device.name} is frozen: it stopped sending frames. Plug it in again."
    return (
        f"{device.name} is busy. Close the program that has it, such as OBS or a call, "
        "and check that the system's privacy settings allow the camera."
    )
