import sys

# These import python-xlib or evdev, which only Linux has.
collect_ignore_glob = [] if sys.platform == "linux" else ["test_x11*.py", "test_wayland.py"]
