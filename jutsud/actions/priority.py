"""Keeps the threads that press and release keys on time."""

import ctypes
import sys

_THREAD_PRIORITY_ABOVE_NORMAL = 1
_THREAD_POWER_THROTTLING, _EXECUTION_SPEED = 3, 1
_QOS_CLASS_USER_INTERACTIVE = 0x21


def raise_thread_priority() -> None:
    """Of the calling thread. Windows and macOS slow down a process that shows no window."""
    if sys.platform == "win32":
        kernel32, this_thread = ctypes.windll.kernel32, ctypes.c_void_p(-2)
        kernel32.SetThreadPriority(this_thread, _THREAD_PRIORITY_ABOVE_NORMAL)
        # The structure's version, the kinds of throttling to decide, and those to allow: none.
        throttling = (ctypes.c_ulong * 3)(1, _EXECUTION_SPEED, 0)
        kernel32.SetThreadInformation(
            this_thread, _THREAD_POWER_THROTTLING, throttling, ctypes.sizeof(throttling)
        )
    elif sys.platform == "darwin":
        ctypes.CDLL(None).pthread_set_qos_class_self_np(_QOS_CLASS_USER_INTERACTIVE, 0)
