"""What sending input costs: cast to key down, and the idle load. Presses F20 on the real desktop.

Run it as `xvfb-run python -m benchmarks.input`.
"""

import statistics
import time
from queue import SimpleQueue

from jutsud.actions.backend import Switch
from jutsud.actions.desktop import open_desktop
from jutsud.actions.performer import Hooks, Performer
from jutsud.table.loading import parse_table

TABLE = """
jutsus: {tap: {signs: [ox], do: {key: f20}}}
profiles: {game: {when: {app: game}}}
"""
CASTS = 50
IDLE_S = 10


def main() -> None:
    table, desktop = parse_table(TABLE), open_desktop()
    down_at: SimpleQueue[float] = SimpleQueue()
    send = desktop.backend.send

    def timed_send(switch: Switch, down: bool) -> None:
        send(switch, down)
        if down:
            down_at.put(time.perf_counter())

    desktop.backend.send = timed_send  # type: ignore[method-assign]
    with Performer(desktop, table, Hooks()) as performer:
        delays_ms = []
        for _ in range(CASTS):
            cast_at = time.perf_counter()
            performer.cast(table.jutsus["tap"])
            delays_ms.append((down_at.get(timeout=5) - cast_at) * 1000)
            time.sleep(0.15)
        before_s = time.process_time()
        time.sleep(IDLE_S)
        idle = (time.process_time() - before_s) / IDLE_S
    median, high = statistics.median(delays_ms), statistics.quantiles(delays_ms, n=20)[-1]
    print(f"cast to key down: median {median:.1f} ms, 95th percentile {high:.1f} ms")
    print(f"idle: {idle:.3%} of a core")


if __name__ == "__main__":
    main()
