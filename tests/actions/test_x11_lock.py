import os
import subprocess
import threading
from contextlib import closing, contextmanager, suppress
from queue import SimpleQueue

import pytest
from jeepney import DBusAddress, HeaderFields, MessageType, new_method_return, new_signal
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from Xlib import X

from jutsud.actions.x11.lock import open_lock
from tests.actions.x11_rig import QUIET, perform, performing, running
from tests.daemon.waiting import eventually
from tests.xlistener import XListener

pytestmark = pytest.mark.usefixtures("xvfb")


def grab(window):
    assert window.grab_keyboard(True, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime) == 0


@pytest.mark.parametrize("locker", ["i3lock --nofork", "xsecurelock"])
def test_a_real_locker_ends_a_hold_and_gets_no_key(need, locker):
    need(locker.split()[0])
    locked = SimpleQueue()
    with XListener() as game, performing("{hold: q}", on_lock=locked.put) as (_, cast):
        cast(wait=False)
        eventually(game.presses)
        with running(*locker.split(), **QUIET) as process:
            assert locked.get(timeout=60) is True
            eventually(lambda: not game.anything_down())
            cast()
            assert not game.anything_down()
            process.terminate()
            assert locked.get(timeout=60) is False


@pytest.mark.parametrize(
    ("name", "focused", "is_lock"),
    [
        (None, False, True),
        ("XScreenSaver", True, True),
        (None, True, False),
        ("Deadlock", False, False),
    ],
)
def test_a_full_screen_grab_is_a_lock_unless_it_is_a_games(name, focused, is_lock):
    with XListener() as client, closing(open_lock()) as lock:
        window = client.root.create_window(0, 0, 1280, 720, 0, 0, override_redirect=True)
        if name:
            window.set_wm_name(name)
        window.map()
        if focused:
            window.set_input_focus(X.RevertToParent, X.CurrentTime)
        client.display.sync()
        assert not lock.is_locked()
        grab(window)
        assert lock.is_locked() == is_lock


def test_a_game_that_grabs_the_keyboard_gets_its_keys():
    with XListener("Warlock") as game:
        grab(game.window)
        perform("{key: q}")
        assert game.presses() == ["q"]


@contextmanager
def service(monkeypatch, home, bus, name, answer):
    """On a bus of the test's own. Yields a function that sends a signal."""
    command = ("dbus-daemon", "--session", "--print-address", f"--address=unix:dir={home}")
    with running(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as daemon:
        monkeypatch.setenv(f"DBUS_{bus}_BUS_ADDRESS", daemon.stdout.readline().decode().strip())
        with open_dbus_connection(bus, auth_timeout=60) as connection:
            connection.send_and_get_reply(message_bus.RequestName(name))

            def serve():
                with suppress(OSError):
                    while call := connection.receive():
                        if call.header.message_type == MessageType.method_call:
                            member = call.header.fields[HeaderFields.member]
                            connection.send(new_method_return(call, *answer(member)))

            thread = threading.Thread(target=serve)
            thread.start()
            try:
                yield lambda path, interface, member: connection.send(
                    new_signal(DBusAddress(path, interface=interface), member)
                )
            finally:
                daemon.kill()
                thread.join()


@pytest.mark.parametrize("change", [{"LockedHint": ("b", True)}, {"Active": ("b", False)}])
def test_logind_tells_of_a_lock_or_another_user_on_our_display(need, monkeypatch, home, change):
    need("dbus-daemon")
    ours = {"Type": ("s", "x11"), "Display": ("s", os.environ["DISPLAY"])}
    session = ours | {"Active": ("b", True), "LockedHint": ("b", False)}
    logind = (monkeypatch, home, "SYSTEM", "org.freedesktop.login1")
    with (
        service(*logind, lambda member: ("a{sv}", (session,))) as emit,
        closing(open_lock()) as lock,
    ):
        assert not lock.is_locked()
        for update, locked in [(change, True), ({"Display": ("s", "other:0")}, False)]:
            session |= update
            path = "/org/freedesktop/login1/session/_32"
            emit(path, "org.freedesktop.DBus.Properties", "PropertiesChanged")
            eventually(lambda locked=locked: lock.is_locked() == locked)


def test_the_desktops_screen_saver_tells_of_a_lock(need, monkeypatch, home):
    need("dbus-daemon")
    name, active = "org.gnome.ScreenSaver", True
    with (
        service(monkeypatch, home, "SESSION", name, lambda member: ("b", (active,))) as emit,
        closing(open_lock()) as lock,
    ):
        eventually(lock.is_locked)
        active = False
        emit("/org/gnome/ScreenSaver", name, "ActiveChanged")
        eventually(lambda: not lock.is_locked())
