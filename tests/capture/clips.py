"""Small videos whose brightness tells the time: 50 levels a second."""

import cv2
import numpy as np


def write_clip(path, fps=10, seconds=2, size=(64, 48)):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), fps, size)
    for index in range(round(fps * seconds)):
        writer.write(np.full((size[1], size[0], 3), round(50 * index / fps) % 256, np.uint8))
    writer.release()
    return path


def shown_time(frame):
    return frame.image.mean() / 50
