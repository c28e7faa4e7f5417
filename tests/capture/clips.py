"""Small videos of plain grey frames."""

import cv2
import numpy as np


def write_levels(path, levels, fps=10, size=(64, 48)):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), fps, size)
    for level in levels:
        writer.write(np.full((size[1], size[0], 3), level, np.uint8))
    writer.release()
    return path


def write_clip(path, fps=10, seconds=2, size=(64, 48)):
    """Its brightness tells the time: 50 levels a second."""
    levels = [round(50 * index / fps) % 256 for index in range(round(fps * seconds))]
    return write_levels(path, levels, fps, size)


def shown_time(frame):
    return frame.image.mean() / 50
