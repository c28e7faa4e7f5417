"""Gives way to the game."""

import os
import sys

_NICENESS = 5
_QOS_CLASS_UTILITY = 0x11


def lower_thread_priority() -> None:
    """Of the calling thread alone, and on Linux of those it starts afterwards.

    The thread that presses keys stays punctual, and the programs it starts inherit nothing.
    Not on Windows, where a lower thread gets no time at all while a game fills every core.
    """
    if sys.platform == "darwin":
        from ctypes import CDLL

        CDLL(None).pthread_set_qos_class_self_np(_QOS_CLASS_UTILITY, 0)
    elif sys.platform != "win32" and os.nice(0) < _NICENESS:
        os.nice(_NICENESS - os.nice(0))  # which Linux keeps per thread
