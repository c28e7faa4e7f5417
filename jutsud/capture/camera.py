"""A webcam as frames at the rate that is wanted, each the newest there is."""

import time
from collections.abc import Generator
from contextlib import closing
from functools import cache
from typing import cast

import cv2
import numpy as np

from jutsud.capture.causes import why_no_picture
from jutsud.capture.choice import CameraChoice
from jutsud.capture.devices import Device, list_cameras
from jutsud.capture.errors import CameraBusyError, CameraError
from jutsud.capture.frame import MAX_FPS, Frame, FrameRate, Image, Stream
from jutsud.capture.stillness import Liveness, Stillness

FIRST_FRAME_S = 10.0
_NEXT_FRAME_S = 2.0  # cameras drop the odd frame
_HANDOVER_S = 1.5  # for whoever had the camera a moment ago, jutsud included, to let go of it
_HANDOVER_POLL_S = 0.2
_RECHECK_S = 5.0  # how often to ask whether a covered camera is still plugged in
_ASLEEP_S = 25.0  # longer than any back end waits for a frame
_POLL_INTERVAL_S = 0.05
_SIZE = {cv2.CAP_PROP_FRAME_WIDTH: 640, cv2.CAP_PROP_FRAME_HEIGHT: 480}
_COMMON_FPS = (10, 15, MAX_FPS)
# These keep only their newest frame. The others queue frames, which grow old unless taken.
_WITHOUT_QUEUE = (cv2.CAP_AVFOUNDATION, cv2.CAP_DSHOW)

_choice_of = cache(CameraChoice)  # so that a pause does not forget which camera was meant


def read_camera(wanted: str | None, rate: FrameRate) -> Stream:
    """Frames until the generator is closed, or `CameraError`. `t` is the monotonic clock.

    A reader that is slower than the camera needs a `Feed` in between.
    """
    choice = _choice_of(wanted)
    busy_after = time.monotonic() + _HANDOVER_S
    while True:
        device, opened = choice.find(list_cameras()), False
        for backend, index in device.backends:
            with closing(_Capture(backend, index)) as capture:
                opened |= capture.opened
                try:
                    yield from _watch(capture, rate, device, choice)
                except cv2.error as error:
                    if capture.started:
                        raise CameraError(f"{device.name} failed: {error.err}.") from error
            if capture.started:
                _check_plugged_in(device, choice)
                raise CameraError(f"{device.name} is frozen. If that lasts, plug it in again.")
        if time.monotonic() > busy_after:
            _check_plugged_in(device, choice)
            raise why_no_picture(device, opened)
        yield None
        time.sleep(_HANDOVER_POLL_S)


def _watch(capture: "_Capture", rate: FrameRate, device: Device, choice: CameraChoice) -> Stream:
    """Ends when frames stop coming or stop changing."""
    stillness, checked_at = Stillness(), time.monotonic()
    for image in capture.images(rate, device.name):
        now = time.monotonic()
        if image is None:
            yield None
            continue
        match stillness.judge(now, image):
            case Liveness.LIVE:
                yield Frame(now, image, device.name)
            case Liveness.REPEATED:
                yield None
            case Liveness.COVERED:
                if now - checked_at > _RECHECK_S:  # an unplugged camera may repeat a black frame
                    checked_at = now
                    _check_plugged_in(device, choice)
                yield Frame(now, np.zeros_like(image), device.name, covered=True)
            case Liveness.FROZEN:
                return


def _check_plugged_in(device: Device, choice: CameraChoice) -> None:
    devices = list_cameras()
    if not any((other.model, other.path) == (device.model, device.path) for other in devices):
        raise CameraError(f"{device.name} was unplugged. Plug it in again.")
    if (better := choice.find(devices)).path != device.path:
        raise CameraBusyError(f"{device.name} shows nothing. Changing to {better.name}.")


class _Capture:
    """One opening of a camera, through one of OpenCV's back ends."""

    def __init__(self, backend: int, index: int) -> None:
        self._backend = backend
        self._capture = cv2.VideoCapture(index, backend)
        self.opened = self._capture.isOpened()
        self.started = False  # a frame has come

    def close(self) -> None:
        self._capture.release()

    def images(self, rate: FrameRate, name: str) -> Generator[Image | None, None, None]:
        """Decodes only the frames that are due. Ends when the camera falls silent."""
        if not self.opened:
            return
        for setting, value in _SIZE.items():
            self._capture.set(setting, value)
        asked_fps, early_s, due, deadline = 0.0, 0.0, 0.0, 0.0
        while True:
            if rate.camera_fps != asked_fps:
                asked_fps = rate.camera_fps
                early_s = 0.5 / self._ask_for(asked_fps)  # better than a whole frame late
                deadline = time.monotonic() + FIRST_FRAME_S
            if self._backend in _WITHOUT_QUEUE:  # AVFoundation converts each frame it grabs
                time.sleep(max(0.0, due - early_s - time.monotonic()))
            grabbed = self._grab(name)
            now = time.monotonic()
            if grabbed and now < due - early_s:
                continue
            decoded, image = self._capture.retrieve() if grabbed else (False, None)
            if decoded:
                self.started = True
                due = max(due + 1 / rate.fps, now + 0.5 / rate.fps)
                yield cast(Image, image)
                deadline = time.monotonic() + _NEXT_FRAME_S
            elif now > deadline or self._failed_to_start():
                return
            else:
                yield None
                time.sleep(_POLL_INTERVAL_S)  # a grab that fails may return at once

    def _failed_to_start(self) -> bool:
        """Media Foundation itself waits 10 s for a frame, and a stream that fails stays failed."""
        return self._backend == cv2.CAP_MSMF and not self.started

    def _ask_for(self, fps: float) -> float:
        """Sets the lowest common rate that is enough, and returns the rate that the camera took."""
        if self._backend == cv2.CAP_DSHOW:  # it reports the rate asked for, not the one in force
            return MAX_FPS
        for common in _COMMON_FPS:
            if common >= min(fps, MAX_FPS):
                self._capture.set(cv2.CAP_PROP_FPS, common)
                if (taken := self._capture.get(cv2.CAP_PROP_FPS)) >= 0.95 * fps:
                    return taken
        return MAX_FPS

    def _grab(self, name: str) -> bool:
        asked = time.time()  # the monotonic clock may stand still while the machine sleeps
        grabbed = self._capture.grab()
        if time.time() - asked > _ASLEEP_S:
            raise CameraBusyError(f"{name} is back from sleep. Opening it again.")
        return grabbed
