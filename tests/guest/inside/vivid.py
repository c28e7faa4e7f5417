"""The kernel's vivid driver as a webcam. What is written to its output comes out of its camera."""

import subprocess
import threading
import time
from contextlib import suppress
from functools import cache
from itertools import count, takewhile
from pathlib import Path

import cv2
import psutil

from jutsud import paths
from jutsud.capture.video import read_video
from tests.guest.inside.waiting import eventually

NAME = "vivid-000-vid-cap"
CLONE_S = 2.7  # the demo opens with ram, snake, tiger
POSES_S = {"rest": 0.0, "ram": 0.9, "snake": 1.8, "tiger": 2.6}

_WIDTH, _HEIGHT = 720, 576  # vivid loops only a TV input, whose size is fixed
_OUTPUT = "/dev/video20"
_DRIVER = Path("/sys/bus/platform/drivers/vivid")


def load(**parameters):
    words = [f"{name}={value}" for name, value in parameters.items()]
    subprocess.run(["/busybox", "insmod", "/modules/vivid.ko", *words], check=True)


def unplug():
    """The devices vanish under whoever has them open, as when a USB plug is pulled."""
    if (_DRIVER / "vivid.0").exists():
        (_DRIVER / "unbind").write_text("vivid.0")


def unload():
    unplug()
    remove = ["/busybox", "rmmod", "vivid"]  # fails while a program has a device open
    eventually(lambda: not _DRIVER.exists() or not subprocess.run(remove).returncode)


def streams():
    """The kernel's threads that make a camera's frames. Each opening starts a new one."""
    processes = psutil.process_iter(["name"])
    return [process.pid for process in processes if "-vid-c" in process.info["name"]]


def v4l2_ctl(device, *arguments):
    command = ["v4l2-ctl", "--device", str(device), *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@cache
def _clip():
    frames = takewhile(lambda frame: frame.t <= CLONE_S, read_video(paths.DATA / "demo.mp4"))
    return [cv2.resize(frame.image, (_WIDTH, _HEIGHT)) for frame in frames]


class Camera:
    """It shows a player at rest until told otherwise."""

    def __init__(self, index):
        self.show("rest")
        self.plug_in(index)

    def plug_in(self, index):
        unload()
        load(
            node_types=0x101,  # one camera, one output
            vid_cap_nr=index,
            vid_out_nr=_OUTPUT.removeprefix("/dev/video"),
            num_inputs=1,
            input_types=2,  # S-Video
            num_outputs=1,
            output_types=0,
            ccs_cap_mode=0,  # no cropping or scaling
            ccs_out_mode=0,
        )
        self.path = f"/dev/video{index}"
        v4l2_ctl(_OUTPUT, "--set-fmt-video-out=pixelformat=BGR3")
        v4l2_ctl(self.path, "--set-ctrl=loop_video=1,osd_text_mode=2,test_pattern=5")
        threading.Thread(target=self._write, daemon=True).start()

    def show(self, pose):
        self._image, self._noisy = _clip()[round(10 * POSES_S[pose])], True

    def play_clone(self):
        """At half speed, as the guest is a slow computer. The last sign stays up."""
        for self._image in _clip():
            time.sleep(0.2)

    def cover(self):
        self._image, self._noisy = self._image * 0, False

    def freeze(self):
        self._noisy = False

    def drop_frames(self, drop):
        v4l2_ctl(self.path, f"--set-ctrl=percentage_of_dropped_buffers={100 * drop}")

    def _write(self):
        """Until it is unplugged."""
        command = ["v4l2-ctl", "--device", _OUTPUT, "--stream-out-mmap=2", "--stream-from=-"]
        pipes = {
            "stdin": subprocess.PIPE,
            "stdout": subprocess.DEVNULL,
            "stderr": subprocess.STDOUT,
        }
        with suppress(BrokenPipeError), subprocess.Popen(command, **pipes) as output:
            for number in count():
                image = self._image
                if self._noisy:  # a sensor never gives the same picture twice
                    image[0, 0] = number % 256
                output.stdin.write(image.data)
                time.sleep(0.07)
