"""However the system asks the daemon to go, keys come up first."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from jutsud.daemon.engine import Engine

_CTRL_CLOSE_EVENT = 2  # logging off and shutting down have higher numbers
_WINDOWS_GRACE_S = 4


@contextmanager
def obeying_signals(engine: Engine) -> Iterator[None]:
    """A second Ctrl+C does no more than the first, so it cannot cut the releasing short."""
    with ExitStack() as stack:

        def on(number: int, job: Callable[[], None]) -> None:
            stack.callback(signal.signal, number, signal.signal(number, lambda *_: job()))

        on(signal.SIGINT, engine.stop)
        on(signal.SIGTERM, engine.stop)
        if sys.platform == "win32":
            import ctypes

            def closing_console(event: int) -> bool:
                if event >= _CTRL_CLOSE_EVENT:
                    engine.stop()
                    time.sleep(_WINDOWS_GRACE_S)  # Windows ends the process when this returns
                return False

            on(signal.SIGBREAK, engine.stop)
            handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(closing_console)
            set_handler = ctypes.windll.kernel32.SetConsoleCtrlHandler
            set_handler(handler, True)
            stack.callback(set_handler, handler, False)
        else:

            def suspend() -> None:
                engine.halt()
                os.kill(os.getpid(), signal.SIGSTOP)

            on(signal.SIGQUIT, engine.stop)
            on(signal.SIGTSTP, lambda: engine.mailbox.post(suspend))
            if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as nohup leaves it
                on(signal.SIGHUP, engine.stop)
        yield
