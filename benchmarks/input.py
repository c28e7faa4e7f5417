"""What sending input costs, and how soon keys come up. Presses F20 on the real desktop.

Run it on X11, as `xvfb-run python -m benchmarks.input`.
"""

import multiprocessing
import os
import signal
import statistics
import subprocess
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial

import psutil

from jutsud.actions.backend import Backend
from jutsud.actions.desktop import open_desktop
from jutsud.actions.performer import Hooks, Performer
from jutsud.actions.x11.backend import open_backend
from jutsud.table.loading import parse_table

TABLE = parse_table("""
jutsus:
  hold: {signs: [ox], do: {toggle: f20}}
profiles: {game: {when: {app: game}}}
""")
HOLD = TABLE.jutsus["hold"]
CASTS = 30
ENDS = 5
LOAD_S = 10


def main() -> None:
    with closing(open_backend()) as observer:
        with Performer(open_desktop(), TABLE, Hooks()) as performer:
            _measure_running(performer, observer)
        for end in (signal.SIGKILL, signal.SIGSTOP):
            delays_ms = [_release_delay_ms(observer, end) for _ in range(ENDS)]
            _report(f"{end.name} to key up", delays_ms)


def _measure_running(performer: Performer, observer: Backend) -> None:
    (watchdog,) = psutil.Process().children()
    print(f"idle: {_load(watchdog):.2%} of a core")
    cast = partial(performer.cast, HOLD)
    presses_ms, hotkeys_ms = [], []
    with subprocess.Popen(["xdotool", "-"], stdin=subprocess.PIPE, bufsize=0) as player:
        assert player.stdin
        hotkey = partial(player.stdin.write, b"key --delay 0 ctrl+alt+j\n")
        for _ in range(CASTS):
            presses_ms.append(_delay_ms(observer, cast, down=True))
            hotkeys_ms.append(_delay_ms(observer, hotkey, down=False))
            time.sleep(0.15)
            performer.unsilence()
    _report("cast to key down", presses_ms)
    _report("hotkey to key up", hotkeys_ms)
    cast()
    print(f"with a key down: {_load(watchdog):.2%} of a core")
    memory = watchdog.memory_full_info()
    print(f"watchdog: {memory.rss / 1e6:.0f} MB resident, {memory.uss / 1e6:.0f} MB of it its own")


def _load(watchdog: psutil.Process) -> float:
    def used_s() -> float:
        return time.process_time() + sum(watchdog.cpu_times()[:2])

    time.sleep(1)
    before_s = used_s()
    time.sleep(LOAD_S)
    return (used_s() - before_s) / LOAD_S


def _release_delay_ms(observer: Backend, end: signal.Signals) -> float:
    daemon = multiprocessing.get_context("spawn").Process(target=_hold)
    _delay_ms(observer, daemon.start, down=True)
    time.sleep(1)
    assert daemon.pid
    delay_ms = _delay_ms(observer, partial(os.kill, daemon.pid, end), down=False)
    daemon.kill()
    daemon.join()
    return delay_ms


def _hold() -> None:
    with Performer(open_desktop(), TABLE, Hooks()) as performer:
        performer.cast(HOLD)
        time.sleep(60)


def _delay_ms(observer: Backend, cause: Callable[[], object], down: bool) -> float:
    key, began = observer.find("f20"), time.perf_counter()
    cause()
    while bool(observer.down_among(key)) != down:
        time.sleep(0.0005)
    return (time.perf_counter() - began) * 1000


def _report(what: str, delays_ms: list[float]) -> None:
    print(f"{what}: median {statistics.median(delays_ms):.1f} ms, longest {max(delays_ms):.1f} ms")


if __name__ == "__main__":
    main()
