"""Gives way to the game."""

import os
import sys

_NICENESS = 5
_THREAD_PRIORITY_BELOW_NORMAL = -1
_QOS_CLASS_UTILITY = 0x11


def lower_thread_priority() -> None:
    """Of the calling thread alone, and on Linux of those it starts afterwards.

    The thread that presses keys stays punctual, and the programs it starts inherit nothing.
    """
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_thread = c_void_p(-2)
        windll.kernel32.SetThreadPriority(this_thread, _THREAD_PRIORITY_BELOW_NORMAL)
    elif sys.platform == "darwin":
        from ctypes import CDLL

        CDLL(None).pthread_set_qos_class_self_np(_QOS_CLASS_UTILITY, 0)
    elif os.nice(0) < _NICENESS:
        os.nice(_NICENESS - os.nice(0))  # which Linux keeps per thread
