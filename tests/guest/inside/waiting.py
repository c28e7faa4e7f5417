import time

TIMEOUT_S = 25  # by the guest's clock


def eventually(condition):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + TIMEOUT_S
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value
