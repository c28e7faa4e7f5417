"""Where the control channel is: a socket in the user's state folder, or a named pipe."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from jutsud import paths

_LONGEST_SOCKET_PATH_BYTES = 100  # the kernels' limits are 104 and 108


def control_file() -> Path:
    """The socket; on Windows, a file that holds the pipe's name."""
    return paths.state_dir() / ("control.pipe" if sys.platform == "win32" else "control.sock")


@contextmanager
def address() -> Iterator[str]:
    """A name to bind or connect to, good while the block lasts."""
    file = control_file()
    if sys.platform == "win32":
        yield file.read_text(encoding="ascii")
    elif len(os.fsencode(file)) <= _LONGEST_SOCKET_PATH_BYTES:
        yield str(file)
    else:
        from tempfile import TemporaryDirectory

        with TemporaryDirectory(dir="/tmp") as private:
            short_cut = Path(private, "state")
            short_cut.symlink_to(file.parent)
            yield str(short_cut / file.name)
