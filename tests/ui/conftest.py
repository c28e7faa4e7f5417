import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.fake_daemon import FakeDaemon

TABLE = """
jutsus:
  clone: {signs: [ram, snake, tiger], do: [{key: 2}]}
  "<b>R&D</b>": {signs: [ox, hare, monkey], do: [{key: 3}]}
profiles:
  storm:
    jutsus:
      taunt: {signs: [bird, dog], do: [{key: enter}], max_gap: 5s}
"""


@pytest.fixture(scope="session", autouse=True)
def application():
    application = QApplication.instance() or QApplication(["test", "-platform", "offscreen"])
    application.setQuitOnLastWindowClosed(False)
    return application


@pytest.fixture
def daemon(home):
    table = home / "jutsus.yaml"
    table.write_text(TABLE)
    daemon = FakeDaemon(table)
    yield daemon
    daemon.close()
