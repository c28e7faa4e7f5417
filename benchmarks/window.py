"""How long the window takes: `xvfb-run -a python -m benchmarks.window`. Needs X11.

Opening is timed from the command to the first list of jutsus on the screen. Editing is timed
inside a window, from the click or key to the picture after it.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import islice, permutations
from pathlib import Path

import psutil
from PySide6.QtWidgets import QApplication
from Xlib import X
from Xlib.display import Display

from jutsud import paths
from jutsud.daemon.launch import stop_daemon
from jutsud.daemon.protocol import Status
from jutsud.signs import SEALS
from jutsud.ui import preferences, single, theme
from jutsud.ui.app.daemon_link import DaemonLink
from jutsud.ui.app.editor import EditorPage
from jutsud.ui.app.jutsus import JutsusPage, open_jutsu
from jutsud.ui.app.window import MainWindow
from jutsud.ui.application import start_application

_RUNS = 5
_APP = [sys.executable, "-m", "jutsud", "app"]
_LIST_PIXEL = (200, 215)  # inside the second row


def big_table() -> str:
    sequences = islice(permutations(SEALS, 4), 0, None, 11)
    lines = (
        f"  jutsu_{number}:\n    signs: [{', '.join(signs)}]\n    do: [{{key: {number % 10}}}]\n"
        for number, signs in enumerate(islice(sequences, 1000))
    )
    return "jutsus:\n" + "".join(lines)


def report(what: str, seconds: list[float]) -> None:
    print(f"  {what:44}{1000 * statistics.median(seconds):7.0f} ms")


def time_opening() -> None:
    """With no window manager, the window is at the top left."""
    root = Display().screen().root

    def is_list_shown() -> bool:
        pixel = root.get_image(*_LIST_PIXEL, 1, 1, X.ZPixmap, 0xFFFFFF).data[2::-1]
        return bool(tuple(pixel) == theme.NIGHT.toTuple()[:3])  # type: ignore[index]

    opened, cpu, raised = [], [], []
    for _ in range(_RUNS):
        began = time.perf_counter()
        with subprocess.Popen(_APP) as app:
            while not is_list_shown():
                time.sleep(0.01)
            opened.append(time.perf_counter() - began)
            cpu.append(sum(psutil.Process(app.pid).cpu_times()[:2]))
            time.sleep(3)  # for the daemon to start
            began = time.perf_counter()
            subprocess.run(_APP, check=True)
            raised.append(time.perf_counter() - began)
            single.close_window()
        stop_daemon()
    report("open, while the daemon starts", opened)
    report("  of which on the window's own CPU", cpu)
    report("raise it by a second command", raised)


def time_editing(table: Path) -> None:
    daemon = DaemonLink()
    daemon.status = Status("watching", table=str(table))
    window = MainWindow(daemon)
    window.obey("jutsus")
    times: dict[str, list[float]] = {}

    def timed(what: str, act: Callable[[], object], done: Callable[[], object] = object) -> None:
        began = time.perf_counter()
        act()
        QApplication.processEvents()
        while not done():
            time.sleep(0.002)
            QApplication.processEvents()
        window.repaint()
        times.setdefault(what, []).append(time.perf_counter() - began)
        settled = time.monotonic() + 0.6  # a player's pace
        while time.monotonic() < settled:
            time.sleep(0.01)
            QApplication.processEvents()

    def once(jutsus: JutsusPage) -> None:
        timed("search", lambda: jutsus.search.setText("ram"))
        timed("clear the search", jutsus.search.clear)
        timed(
            "open a jutsu",
            lambda: open_jutsu(window, window.table.now.entries[5]),
            lambda: window.page_name == "editor",
        )
        editor = window.page
        assert isinstance(editor, EditorPage)
        timed("add a sign", lambda: editor.add_sign("like"))
        editor.notes.clear()
        timed("add a sign, and see it checked", lambda: editor.add_sign("ok"), editor.notes.text)
        timed("save", editor.save.click, lambda: window.page_name == "jutsus")
        timed("undo", window.undo, lambda: window.table.now.can_redo)
        for page in ("dojo", "games", "recent", "camera", "settings", "library", "jutsus"):
            timed(f"go to {page}", lambda page=page: window.go(page))  # type: ignore[misc]

    timed("", object, lambda: window.table.now.entries)
    del times[""]
    assert isinstance(window.page, JutsusPage)
    for _ in range(_RUNS):
        once(window.page)
    for what, seconds in times.items():
        report(what, seconds)
    window.close()
    window.table.close()


def main() -> None:
    start_application()
    tables = {"the starter": paths.STARTER_TABLE.read_text("utf-8"), "1,000 jutsus": big_table()}
    for name, text in tables.items():
        with tempfile.TemporaryDirectory() as home:
            os.environ["JUTSUD_HOME"] = home
            table = Path(home, paths.STARTER_TABLE.name)
            table.write_text(text, "utf-8")
            preferences.end_first_run()
            print(f"{name}, median of {_RUNS}")
            time_opening()
            time_editing(table)


if __name__ == "__main__":
    main()
