"""Builds the Windows installer, on Linux: `python -m installer`."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
PYTHON_VERSION = "3.13"  # the newest that the pinned Qt allows
