import time


def eventually(condition, timeout_s=60):
    """Waits for the condition, and returns its value."""
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.005)
    return value
