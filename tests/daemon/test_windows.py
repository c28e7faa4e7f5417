"""The named pipe and the lock, under Wine."""

from tests.daemon.rig import TABLE
from tests.daemon.scripted import write_signs
from tests.wine import wine  # noqa: F401

SESSION = """
import subprocess, sys, time
from jutsud.daemon.client import Client, NotRunningError
from jutsud.daemon.instance import ends_within

run = ["-m", "tests.daemon.scripted", "run", "--dry-run", "--no-ui", "--source", sys.argv[1]]
daemon = subprocess.Popen([sys.executable, *run])
while daemon.poll() is None:
    try:
        client = Client()
        break
    except NotRunningError:
        time.sleep(0.1)
with client, Client() as ui:
    ui.subscribe()
    while getattr(ui.next_event(60), "jutsu", None) != "guard":
        pass
    print(client.pause().state, ends_within(0))
    client.quit()
print(daemon.wait(), ends_within(0))
"""


def test_the_daemon_runs_on_windows(wine, home):  # noqa: F811
    (home / "jutsus.yaml").write_text(TABLE)
    (home / "session.py").write_text(SESSION)
    video = write_signs(home / "a.avi", "fist - " * 100).rename(home / "印 1.avi")
    said = wine.run(home / "session.py", video).splitlines()
    assert said == ["paused False", "0 True"]
