import errno
import logging

import pytest

from jutsud.capture.errors import CameraError
from jutsud.daemon import protocol, vision_thread
from jutsud.daemon.broadcast import MOST_WAITING, Subscriber
from jutsud.daemon.modes import DrillTarget
from jutsud.daemon.watch import HUNG_S
from jutsud.errors import JutsudError
from tests.daemon.rig import TABLE
from tests.daemon.waiting import eventually

CLONE = "ram snake tiger - -"


def subscribe(rig, preview=False):
    subscriber = Subscriber(preview)
    rig.engine.subscribe(subscriber)

    def events(kind=object):
        heard = [protocol.decode(subscriber.outbox.get()) for _ in range(subscriber.outbox.qsize())]
        return [event for event in heard if isinstance(event, kind)]

    return events


def test_signs_press_keys_and_subscribers_hear_of_it(rig):
    events = subscribe(rig)
    rig.show(CLONE)
    assert rig.pressed() == ["2"]
    heard = events()
    assert [type(event) for event in heard[:2]] == [protocol.Status, protocol.Jutsus]
    assert [e.sign for e in heard if isinstance(e, protocol.SignSeen)] == ["ram", "snake", "tiger"]
    assert [e.jutsu for e in heard if isinstance(e, protocol.JutsuCast)] == ["clone"]
    assert {"clone": "tiger"} in [e.next_signs for e in heard if isinstance(e, protocol.Progress)]


def lose_camera(rig):
    rig.camera.waiting.append(CameraError("unplugged"))
    rig.engine.turn(0)


def stall(rig):
    rig.now += 1.5
    rig.engine.turn(0)


def press_hotkey(rig):
    rig.hooks.on_hotkey()
    rig.engine.turn(0)


@pytest.mark.parametrize(
    "way_out",
    [
        lambda rig: rig.engine.pause(),
        lambda rig: rig.reload(),
        lambda rig: rig.reload(relearn=True),
        lambda rig: rig.engine.choose_profile("storm"),
        lambda rig: rig.engine.choose_camera("1"),
        lambda rig: rig.engine.lend("calibrate"),
        lambda rig: rig.engine.practise("dojo", DrillTarget()),
        lose_camera,
        stall,
        press_hotkey,
    ],
)
def test_a_held_key_comes_up(rig, way_out):
    rig.hold_q()
    way_out(rig)
    eventually(lambda: not rig.keys.down)


def test_a_fault_releases_keys_and_camera(rig):
    rig.hold_q()
    rig.engine.mailbox.post(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        rig.engine.run()
    eventually(lambda: not rig.keys.down)
    assert not rig.camera.open


def test_a_users_pause_turns_the_camera_off_and_drops_the_cast(rig):
    rig.show("ram snake")
    rig.engine.pause()
    assert (rig.engine.status().state, rig.camera.open) == ("paused", False)
    rig.engine.resume()
    rig.show("tiger -")
    assert rig.pressed() == []
    assert (rig.engine.status().state, rig.camera.open) == ("watching", True)


def test_a_jutsus_pause_keeps_watching_for_the_jutsu_that_resumes(rig):
    rig.show("boar rat - -")
    rig.reaches("paused_by_jutsu")
    assert rig.engine.status().paused and rig.camera.open
    rig.show(f"{CLONE} boar rat - -")
    rig.reaches("watching")
    assert rig.pressed() == []
    rig.show(CLONE)
    assert rig.pressed() == ["2"]


def test_the_hotkey_turns_a_jutsus_pause_into_a_full_one(rig):
    rig.show("boar rat - -")
    rig.reaches("paused_by_jutsu")
    press_hotkey(rig)
    assert not rig.camera.open
    press_hotkey(rig)
    assert rig.camera.open and not rig.engine.status().paused


@pytest.mark.parametrize("command", [["lend", "client"], ["practise", "client", DrillTarget()]])
@pytest.mark.parametrize("paused_first", [True, False])
def test_nothing_undoes_a_users_pause(rig, command, paused_first):
    steps = [rig.engine.pause, lambda: getattr(rig.engine, command[0])(*command[1:])]
    for step in steps if paused_first else reversed(steps):
        step()
    rig.engine.forget("client", None)
    rig.reload()
    assert (rig.engine.status().state, rig.camera.open) == ("paused", False)


def test_the_camera_is_lent_to_one_client_until_it_leaves(rig):
    rig.engine.lend("calibrate")
    with pytest.raises(JutsudError, match="Another"):
        rig.engine.lend("teach")
    rig.engine.forget("teach", None)
    rig.engine.resume()
    assert (rig.engine.status().state, rig.camera.open) == ("lent", False)
    rig.engine.forget("calibrate", None)
    assert rig.camera.open


def test_practice_does_nothing_and_leaves_nothing_behind(rig):
    events = subscribe(rig)
    rig.engine.practise("dojo", DrillTarget())
    rig.show(f"{CLONE} boar rat - - ram snake")
    rig.engine.forget("dojo", None)
    rig.show("tiger -")
    casts = [(cast.jutsu, cast.performed) for cast in events(protocol.JutsuCast)]
    assert casts == [("clone", False), ("seal", False)]
    assert rig.pressed() == [] and not rig.engine.status().paused


@pytest.mark.parametrize("dojo_comes", [True, False])
def test_a_daemon_started_for_the_dojo_does_not_outlive_it(make_rig, dojo_comes):
    rig = make_rig(for_practice=True, patient=True)
    if dojo_comes:
        rig.engine.practise("dojo", DrillTarget())
        rig.engine.forget("dojo", None)
    else:
        rig.now += 60
    rig.engine.run()
    assert not rig.camera.open


def test_a_profile_is_named_in_any_case_and_a_wrong_one_refused(rig):
    rig.engine.choose_profile("STORM")
    with pytest.raises(JutsudError, match="storm"):
        rig.engine.choose_profile("strom")
    rig.show("ox hare -")
    assert rig.pressed() == ["w"]


def test_a_reload_takes_the_new_keys_and_camera(rig):
    first = rig.camera
    rig.table.write_text(TABLE.replace("key: 2", "key: 7").replace("mlp", "mlp, camera: C920"))
    rig.reload()
    rig.show(CLONE)
    assert rig.pressed() == ["7"]
    assert (first.open, rig.camera.source) == (False, "C920")


def lock_and_unlock(rig):
    rig.lock.locked = True
    rig.reaches("locked")
    rig.lock.locked = False
    rig.reaches("starting")


def saving(old, new):
    return lambda rig: rig.reload(TABLE.replace(old, new))


UPSETS = {
    "another key": saving("key: 2", "key: 7"),
    "a setting": saving("mlp", "mlp, sounds: true, confidence: 0.7"),
    "another camera": saving("mlp", "mlp, camera: C920"),
    "a turn": saving("mlp", "mlp, rotate: 180"),
    "a broken save": lambda rig: (rig.reload("jutsus: ["), rig.reload(TABLE)),
    "a lesson": lambda rig: (rig.engine.lend("teach"), rig.engine.forget("teach", None)),
    "the window": lambda rig: (
        rig.engine.practise("app", DrillTarget()),
        rig.show("fist"),
        rig.engine.forget("app", None),
    ),
    "a pause": lambda rig: (rig.engine.pause(), rig.engine.resume()),
    "a profile": lambda rig: [rig.engine.choose_profile(name) for name in ("auto", "storm")],
    "a lock": lock_and_unlock,
    "a lost camera": lose_camera,
    "a stall": stall,
}


@pytest.mark.parametrize("upset", UPSETS)
def test_no_upset_clears_a_cooldown_or_casts_a_held_sign_again(rig, upset):
    rig.engine.choose_profile("storm")
    rig.show("ox hare - -")
    rig.hold_q()
    UPSETS[upset](rig)
    rig.now += 3
    rig.show("fist - ox hare -")
    assert rig.pressed() == ["w", "q"]


@pytest.mark.parametrize(
    ("setting", "resets"), [("camera: 1", 1), ("rotate: 90", 1), ("sounds: true", 0)]
)
def test_vision_starts_over_when_the_view_changes(rig, setting, resets):
    rig.reload(TABLE.replace("mlp", f"mlp, {setting}"))
    rig.show("-")
    assert rig.resets == resets


def test_a_change_of_the_tables_camera_takes_over_from_the_source(make_rig):
    rig = make_rig(source="cast.mp4")
    rig.reload(TABLE.replace("key: 2", "key: 7"))
    assert rig.camera.source == "cast.mp4"
    rig.reload(TABLE.replace("mlp", "mlp, camera: C920"))
    assert rig.camera.source == "C920"


def test_a_broken_save_keeps_the_old_table_and_tells(rig):
    events = subscribe(rig)
    rig.table.write_text(TABLE.replace("snake", "snek"))
    rig.reload()
    rig.show(CLONE)
    assert rig.pressed() == ["2"]
    assert "table.yaml:3" in events(protocol.Notice)[0].text == rig.engine.status().table_error
    rig.table.write_text(TABLE)
    rig.reload()
    assert rig.engine.status().table_error is None


def test_a_service_with_a_bad_table_waits_for_a_good_one_with_the_camera_off(make_rig):
    rig = make_rig("jutsus: [", patient=True)
    assert (rig.engine.status().state, rig.camera) == ("trouble", None)
    rig.table.write_text(TABLE)
    rig.reload()
    rig.show(CLONE)
    assert rig.pressed() == ["2"]


def test_relearning_takes_the_calibration_and_only_other_models_load_anew(rig, monkeypatch):
    monkeypatch.setattr("jutsud.learn.cache.current_adapter", lambda vision, models: "fitted")
    rig.reload(relearn=True)
    assert (rig.adapter, rig.visions_loaded) == ("fitted", 1)
    rig.table.write_text(TABLE.replace("mlp", "mlp, models: ."))
    rig.reload()
    assert rig.visions_loaded == 2


def test_no_camera_at_the_start_ends_a_foreground_run(rig):
    with pytest.raises(CameraError):
        lose_camera(rig)


@pytest.mark.parametrize("patient", [True, False])
def test_a_service_or_a_running_daemon_says_so_once_and_recovers(make_rig, caplog, patient):
    rig = make_rig(patient=patient)
    if not patient:
        rig.show("-")
    lose_camera(rig)
    lose_camera(rig)
    assert (rig.engine.status().state, rig.engine.status().trouble) == ("trouble", "unplugged")
    assert caplog.text.count("unplugged") == 1
    rig.show(CLONE)
    assert (rig.engine.status().state, rig.pressed()) == ("watching", ["2"])


def test_a_driver_that_hangs_is_reported(rig):
    rig.show("-")
    rig.now += HUNG_S + 1
    rig.engine.turn(0)
    assert "No frames" in rig.engine.status().trouble


def test_a_file_plays_on_during_a_pause_and_casts_nothing(make_rig):
    rig = make_rig(source="cast.mp4")
    rig.engine.pause()
    rig.show(CLONE)
    rig.camera.waiting.append(EOFError())
    rig.engine.run()
    assert rig.pressed() == []


def test_the_last_macro_finishes_after_the_file_ends(make_rig):
    slow = TABLE.replace("[{key: 2}]", "[{wait: 200ms}, {key: 2}, {hold: e}, {key: 3}]")
    rig = make_rig(slow, source="cast.mp4")
    rig.show("ram snake tiger")
    rig.camera.waiting.append(EOFError())
    rig.engine.run()
    assert (rig.keys.pressed, rig.keys.down) == (["2", "e", "3"], set())


def test_a_preview_is_made_only_for_a_subscriber_that_keeps_up(rig, monkeypatch):
    made, pack = [], vision_thread.pack_preview
    monkeypatch.setattr(vision_thread, "pack_preview", lambda *a: made.append(1) or pack(*a))
    plain = subscribe(rig)
    rig.show("ram")
    assert not made
    watching = subscribe(rig, preview=True)
    rig.show("ram", frames=50)
    previews = watching(protocol.Preview)
    assert 0 < len(previews) == len(made) < 5
    assert (previews[0].scores, previews[0].box) == ({"ram": 0.95}, [0.5, 0.5, 0.2, 0.2])
    assert previews[0].hints[0].startswith("Too dark")
    assert plain(protocol.Preview) == []


def test_a_subscriber_that_never_reads_is_dropped_and_told_why(rig):
    deaf = Subscriber(preview=False)
    rig.engine.subscribe(deaf)
    for _ in range(2 * MOST_WAITING):
        rig.engine.reporter.tell_error("title", "text")
    *heard, last, end = [deaf.outbox.get() for _ in range(deaf.outbox.qsize())]
    assert (len(heard), end) == (MOST_WAITING, None)
    assert "events behind" in protocol.decode(last).reason


def test_a_full_disk_ends_the_trace_and_not_the_game(make_rig, caplog):
    def record(observation):
        raise OSError(errno.ENOSPC, "No space left on device")

    rig = make_rig(record=record)
    rig.show(CLONE)
    assert rig.pressed() == ["2"]
    assert [r.levelno for r in caplog.records if "No space" in r.message] == [logging.ERROR]


def test_a_pause_outlasts_the_daemon_until_it_is_ended(make_rig):
    make_rig().engine.pause()
    second = make_rig()
    assert (second.engine.status().state, second.camera) == ("paused", None)
    second.engine.resume()
    assert not make_rig().engine.status().paused


def test_a_jutsus_pause_outlasts_the_daemon_too(make_rig):
    make_rig().show("boar rat -")
    second = make_rig()
    second.show(f"{CLONE} boar rat - - {CLONE}")
    assert second.pressed() == ["2"]
    assert not make_rig().engine.status().paused


def test_a_locked_desktop_turns_the_camera_off_and_drops_the_cast(rig):
    rig.show("ram snake")
    rig.lock.locked = True
    rig.reaches("locked")
    assert not rig.camera.open
    rig.lock.locked = False
    rig.reaches("starting")
    rig.show("tiger -")
    assert (rig.engine.status().state, rig.pressed()) == ("watching", [])


def test_a_miss_is_logged_and_told_even_to_a_later_subscriber(rig, caplog):
    caplog.set_level(logging.INFO)
    events = subscribe(rig)
    rig.engine.choose_profile("storm")
    rig.show("ox hare - - ox hare - -")
    (miss,) = events(protocol.JutsuMissed)
    assert (miss.jutsu, miss.reason) == ("dash", "cooldown") and 55 < miss.cooldown_left_s < 60
    assert f"Missed {miss.text}" in caplog.text
    (recent,) = subscribe(rig)(protocol.Recent)
    assert [event["kind"] for event in recent.events] == ["JutsuCast", "JutsuMissed"]


def test_only_a_table_that_steers_asks_the_camera_for_every_frame(rig):
    assert rig.rate.camera_fps < 30
    rig.reload(TABLE.replace("{hold: q}", "{steer: mouse}"))
    assert (rig.rate.camera_fps, rig.rate.fps) == (30, 10)


def test_a_missing_taught_sign_costs_only_its_jutsus_and_the_tray_hears_of_it(make_rig):
    rig = make_rig(TABLE.replace("[fist]", "[mizunoe]"))
    (notice,) = subscribe(rig)(protocol.Notice)
    assert "teach mizunoe" in notice.text and rig.engine.status().missing_signs == ["mizunoe"]
    rig.show(CLONE)
    assert rig.pressed() == ["2"]
