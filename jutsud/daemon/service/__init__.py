"""Start at login, and a launcher in the applications menu.

One module per system, each with `install(command)` and `uninstall()`, which return the files
that they wrote or removed.
"""

import sys

if sys.platform == "win32":
    from jutsud.daemon.service.windows import install, uninstall
elif sys.platform == "darwin":
    from jutsud.daemon.service.macos import install, uninstall
else:
    from jutsud.daemon.service.linux import install, uninstall

__all__ = ["install", "uninstall"]
