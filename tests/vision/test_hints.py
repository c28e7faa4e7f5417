import numpy as np
import pytest

from jutsud import paths
from jutsud.capture.frame import Frame
from jutsud.capture.rotation import rotated
from jutsud.capture.video import read_video
from jutsud.vision.hints import Adviser, framing_hint, light_hint
from jutsud.vision.observation import Box
from jutsud.vision.pipeline import Vision


@pytest.fixture(scope="module")
def demo():
    return list(read_video(paths.DATA / "demo.mp4"))[:30]


def cause(hint):
    return hint and hint.partition(":")[0]


def against_a_window(image):
    image = image // 6
    image[: len(image) // 2, : image.shape[1] // 3] = 255
    return image


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda image: image, None),
        (lambda image: image[..., [1, 1, 1]], None),
        (lambda image: image // 8, "Too dark"),
        (lambda image: 255 - image // 10, "Too bright"),
        (lambda image: image * (1, 0.25, 0.12), "Strongly coloured light"),
        (lambda image: image * (0.1, 0.1, 1), "Strongly coloured light"),
        (against_a_window, "Lit from behind"),
    ],
)
def test_poor_light_is_named(demo, change, expected):
    assert cause(light_hint(np.ascontiguousarray(change(demo[0].image), np.uint8))) == expected


@pytest.mark.parametrize(
    ("box", "expected"),
    [
        ((0.5, 0.8, 0.3, 0.4), None),
        ((0.5, 0.5, 0.06, 0.09), "Too far"),
        ((0.5, 0.5, 0.8, 0.95), "Too close"),
        ((0.9, 0.5, 0.3, 0.3), "At the edge"),
    ],
)
def test_poor_framing_is_named(box, expected):
    assert cause(framing_hint(Box(*box))) == expected


def advice(frames, hangs, rotate=0):
    adviser = Adviser(Vision())
    hints = [adviser.hints(rotated(f, (hangs + rotate) % 360), rotate=rotate) for f in frames][-1]
    return [int(hint.split()[-1]) for hint in hints if "rotate" in hint]


@pytest.mark.parametrize(
    ("hangs", "rotate", "advised"),
    [(0, 0, []), (90, 0, [270]), (180, 0, [180]), (180, 180, []), (270, 270, [90]), (0, 90, [0])],
)
def test_a_turned_camera_is_told_by_the_face_of_someone_at_rest(corpus, hangs, rotate, advised):
    frames = list(read_video(corpus / "clips" / "ipn_no_gesture_01.mp4"))[:10]
    assert advice(frames, hangs, rotate) == advised


def test_a_turned_camera_is_noticed_in_the_demo(demo):
    assert (advice(demo, 0), advice(demo, 180)) == ([], [180])


@pytest.mark.parametrize("shape", [(480, 640), (1, 1), (2, 900)])
def test_an_empty_picture_is_not_called_turned(shape):
    assert advice([Frame(n / 10, np.full((*shape, 3), 99, np.uint8)) for n in range(9)], 0) == []
