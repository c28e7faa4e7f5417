"""Where things are: what ships with the package, and what belongs to the user."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

DATA = Path(__file__).parent / "data"
# A wheel carries these inside the package; a checkout keeps them at its top.
_SHIPPED = DATA if (DATA / "models").is_dir() else Path(__file__).parent.parent
MODELS = _SHIPPED / "models"
EXAMPLES = _SHIPPED / "examples"
STARTER_TABLE = _SHIPPED / "jutsus.yaml"

_DIRS = PlatformDirs("jutsud", appauthor=False)


def _home_or(default: Path) -> Path:
    home = os.environ.get("JUTSUD_HOME")
    return Path(home).expanduser().absolute() if home else default


def config_dir() -> Path:
    """Holds the user's table."""
    return _home_or(_DIRS.user_config_path)


def data_dir() -> Path:
    """Holds calibration, taught signs and best times."""
    return _home_or(_DIRS.user_data_path)


def state_dir() -> Path:
    """Holds the log, the lock, the control socket and the note of keys that are down."""
    return _home_or(_DIRS.user_state_path)
