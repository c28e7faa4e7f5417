"""Timed frames from a camera or a video file."""
