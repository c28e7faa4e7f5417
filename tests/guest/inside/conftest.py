import pytest

from jutsud import native

native.configure()
pytest.register_assert_rewrite("tests.guest.inside.daemon")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    from jutsud.capture.camera import _choice_of
    from tests.guest.inside import vivid

    _choice_of.cache_clear()
    monkeypatch.setenv("JUTSUD_HOME", str(tmp_path))
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    yield tmp_path
    vivid.unload()


@pytest.fixture
def camera():
    from tests.guest.inside import vivid

    return vivid.Camera(index=2)


@pytest.fixture
def start(home):
    from tests.guest.inside.daemon import Daemon

    daemons = []

    def start(table=None):
        daemons.append(Daemon(home, table))
        return daemons[-1]

    yield start
    for daemon in daemons:
        daemon.stop()
        print(daemon.log)
