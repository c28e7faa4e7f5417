import json
import sys
from functools import partial

import pytest
from PySide6.QtWidgets import QApplication

from jutsud.actions.finding import Finding
from jutsud.daemon.protocol import JutsuCast, JutsuMissed, Jutsus, Progress, Recent, SignSeen
from jutsud.learn import steps, store
from jutsud.table.editing import examples
from jutsud.table.loading import load_table
from jutsud.ui import preferences
from jutsud.ui.app import program_picker, system
from jutsud.ui.dojo import lesson
from tests.ui.app.player import (
    choose,
    click,
    click_row,
    control,
    fill,
    in_next_dialog,
    press,
    settle,
    shows,
)
from tests.ui.fake_daemon import frame, until


@pytest.fixture
def lesson_says(monkeypatch):
    """Puts a script in place of a lesson's process. Returns the verb and signs it was given."""

    def script(*told):
        started = []
        lines = "\n".join(json.dumps(steps.as_record(step)) for step in told)

        def command(verb, signs, *_):
            started.extend([verb, *signs])
            return [sys.executable, "-c", f"print({lines!r})"]

        monkeypatch.setattr(lesson, "lesson_command", command)
        return started

    return script


def crop_of(shade):
    return b"\xff\xd8" + bytes([shade]) + b"\xff\xd9"  # as much of a JPEG as the store looks at


def made(*signs):
    return Progress(list(signs), {"clone": "the next"})


def cast_clone(daemon, start_t, end_t):
    daemon.publish(SignSeen(start_t, "ram"), made("ram"), made("ram", "snake"))
    daemon.publish(SignSeen(end_t, "tiger"), JutsuCast(end_t, "clone", False), Progress())


def test_the_first_run_from_the_camera_to_play(open_window, daemon, table, monkeypatch):
    at_login = []
    monkeypatch.setattr(system.service, "starts_at_login", lambda: bool(at_login))
    monkeypatch.setattr(system.service, "set_start_at_login", at_login.append)
    fault = Finding(
        "input", "fail", "uinput is closed", "Run `sudo modprobe uinput`. Log in again."
    )
    monkeypatch.setattr(system, "diagnose", lambda pad: [fault])
    daemon.change(cameras=["Laptop", "C920"], camera="Laptop")
    window = open_window()
    click_row(window.page.chooser.list, "C920")
    until(lambda: load_table(table).settings.camera == "C920")
    until(lambda: any(daemon.subscribers.values()))
    daemon.publish(frame())
    shows(window, "jutsud sees your hands")

    click(window, "Next")
    click(window, "Its key: 2")
    press("F5")
    until(lambda: window.page.key.chord == window.table.now.entries[0].do[0].chord == ("f5",))
    until(lambda: list(daemon.practising.values()) == [(None, "clone")])
    cast_clone(daemon, 1, 2.5)
    shows(window, "Clone in 1.5 s. In a game: Press F5.")

    click(window, "Next")
    shows(window, "jutsud cannot press keys yet.")
    click(window, "Copy the fix")
    assert QApplication.clipboard().text() == "sudo modprobe uinput"
    click(window, "Start when I log in")
    until(lambda: at_login == [True])
    assert preferences.is_first_run()
    click(window, "Play")
    assert window.isHidden()
    assert not preferences.is_first_run()


def test_the_dojo_follows_the_rules_and_keeps_a_best_time(window, daemon):
    press("Ctrl+2")
    stage = window.page.stage
    assert stage.does.accessibleName() == "Press 2"
    daemon.publish(SignSeen(1, "ram"), made("ram"), SignSeen(2, "dog"))
    daemon.publish(JutsuMissed(2, "clone", "wrong_sign", "", "snake", "dog"), Progress())
    shows(stage, "That read as Dog, not Snake.")
    daemon.publish(SignSeen(2.3, "snake"), SignSeen(2.6, "tiger"))
    shows(stage, "Dog came before Snake")
    assert stage.aside.text() == "No best time yet"
    cast_clone(daemon, 10, 12.4)
    shows(stage, "Best 2.4 s")
    assert stage.card.face.name == "New best!"
    assert not window.history.attempts


def test_a_games_jutsu_is_practised_and_stays_chosen_when_the_file_changes(window, daemon, table):
    press("Ctrl+2", "Down", "Down")
    until(lambda: list(daemon.practising.values()) == [("storm", "taunt")])
    table.write_text(table.read_text("utf-8").replace("  clone:", "  #"), "utf-8")
    daemon.publish(Jutsus({}))
    until(lambda: window.page.list.count() == 2)
    assert window.page.stage.title.text() == "Taunt"


def test_a_paused_daemon_is_resumed_from_the_dojo(window, daemon):
    press("Ctrl+2")
    daemon.change(state="paused", paused=True)
    click(window.page, "Resume")
    until(lambda: {"command": "resume"} in daemon.requests)


def test_teaching_a_sign_ends_with_binding_it(window, table, lesson_says, monkeypatch):
    def name_it(dialog):
        fill(dialog, "The new sign's name", "Tiger")
        shows(dialog, "already knows")
        assert not dialog.start.isEnabled()
        fill(dialog, "The new sign's name", "Clone Cross")
        monkeypatch.setattr(store, "taught_signs", lambda: ("clone_cross",))
        click(dialog, "Teach it")

    started = lesson_says(steps.Result(True, "Saved."))
    monkeypatch.setattr(store, "taught_signs", lambda: ())
    press("Ctrl+2")
    in_next_dialog(name_it)
    click(window, "Teach a sign")
    click(window, "Use it in a jutsu")
    assert started == ["teach", "clone_cross"]
    press("Q")
    click(window, "Save")
    until(lambda: window.page_name == "jutsus")
    jutsu = load_table(table, ["clone_cross"]).jutsus["Clone cross"]
    assert (jutsu.signs, jutsu.do[0].chord) == (("clone_cross",), ("q",))


def test_a_miss_offers_practice_and_calibration_of_the_sign_at_fault(window, daemon, lesson_says):
    started = lesson_says(steps.Result(False, "Nothing is changed."))
    daemon.publish(Recent([{"at": 0, "jutsu": "clone", "performed": True}]))
    press("Ctrl+4")
    shows(window, "Cast. Press 2")
    daemon.publish(JutsuMissed(1, "taunt", "wrong_sign", "taunt: wanted dog, read ox", "dog", "ox"))
    shows(window, "Missed. Wanted dog, read ox.")
    click(window, "Calibrate Dog")
    click(window, "Done")
    assert started == ["calibrate", "dog"]
    click(window, "Practise Taunt")
    until(lambda: list(daemon.practising.values()) == [("storm", "taunt")])


def test_a_game_is_made_from_running_programs_and_shown_in_force(
    window, daemon, table, monkeypatch
):
    def pick(name):
        in_next_dialog(lambda dialog: (click_row(dialog.list, name), click(dialog, "Use this")))

    monkeypatch.setattr(program_picker, "running_apps", lambda: ["Doom.exe", "gzdoom"])
    press("Ctrl+3")
    pick("Doom.exe")
    click(window, "+ Add a game")
    control(window, "Remove Doom.exe")
    pick("gzdoom")
    click(window, "Add a program")
    control(window, "Remove gzdoom")
    fill(window, "The game's name", "Shooters")
    press("Return")
    until(lambda: window.page.list.currentItem().text() == "Shooters")
    assert load_table(table).profiles["Shooters"].when.app == ("Doom.exe", "gzdoom")

    click(window, "Keep it in force")
    until(lambda: {"command": "profile", "name": "Shooters"} in daemon.requests)
    daemon.change(profile="storm")
    shows(window, "In force now: Storm.")
    click(window, "Delete this game")
    until(lambda: list(load_table(table).profiles) == ["storm"])


def test_the_click_that_ends_a_renaming_meets_the_new_name(window, table):
    press("Ctrl+3")
    fill(window, "The game's name", "Thunder")
    click_row(window.page.jutsus, "Taunt (Storm)")
    until(lambda: window.page_name == "editor")
    assert control(window, "Where it works").currentText() == "Thunder"
    assert list(load_table(table).profiles) == ["Thunder"]


def test_a_game_with_jutsus_is_deleted_only_on_a_second_word(window, table):
    press("Ctrl+3")
    for answer, left in (("Cancel", ["storm"]), ("Delete", [])):
        in_next_dialog(partial(click, name=answer))
        click(window, "Delete this game")
        settle(window)
        assert list(load_table(table).profiles) == left


def test_lessons_are_taken_back_in_the_settings(window, daemon):
    def agree(name, answer):
        in_next_dialog(lambda dialog: click(dialog, answer))
        click(window, name)
        settle(window)

    first, second = ([crop_of(shade)] * 30 for shade in (50, 200))
    for pictures in (first, second):
        store.save({"ox": pictures}, "calibrate")
        store.save({"clap": pictures}, "teach")
    window.table.refresh()
    press("Ctrl+6")
    agree("Undo: Clap", "Undo it")
    assert (store.load("clap"), store.load("ox")) == (first, second)
    agree("Undo: the calibration", "Undo it")
    assert store.load("ox") == first
    agree("Reset: the calibration", "Delete it")
    assert store.kept_signs() == ("clap",)
    agree("Forget: Clap", "Forget it")
    assert not store.files_by_sign()
    assert {"command": "reload"} in daemon.requests


def test_settings_are_saved_and_follow_the_file(window, table):
    press("Ctrl+6")
    click(window, "Sounds")
    click(window, "Pause hotkey: Ctrl")
    press("Ctrl+F9")
    fill(window, "Time between signs", "3")
    press("Ctrl+5")
    choose(window, "Rotate", "180°")
    until(lambda: load_table(table).settings.rotate == 180)
    settings = load_table(table).settings
    assert (settings.sounds, settings.pause_hotkey, settings.max_gap_s) == (True, ("ctrl", "f9"), 3)
    press("Ctrl+6")
    table.write_text("settings: {confidence: 75%}\njutsus:\n", "utf-8")
    until(lambda: control(window, "Strictness").value() == 75)
    assert not control(window, "Sounds").isChecked()


def test_a_refused_setting_is_told_and_its_control_goes_back(window, table):
    press("Ctrl+6")
    click(window, "Pause hotkey: Ctrl")
    press("Shift")
    shows(window.toast, "odifiers alone")
    control(window, "Pause hotkey: Ctrl + Alt + J")


def test_a_well_known_jutsu_needs_only_its_key(window, table):
    click(window, "Library")
    click_row(window.page.list, "Fanged pursuit")
    press("Ctrl+K", "G", "Ctrl+S")
    until(lambda: window.page_name == "jutsus")
    assert load_table(table).jutsus["Fanged pursuit"].signs == ("tiger", "snake", "dragon", "dog")


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.title)
def test_an_example_is_added_whole(window, table, example):
    click(window, "Library")
    click_row(window.page.shelves, example.title)
    click(window, "Add them all")
    shows(window.toast, "added")
    mine = {jutsu.signs for jutsu in load_table(table).all_jutsus()}
    assert {jutsu.signs for jutsu in load_table(example.path).all_jutsus()} <= mine


def test_the_list_is_searched_and_a_deletion_undone(window, table):
    before = table.read_bytes()
    fill(window, "Search", "BIRD storm")
    assert [entry.name for entry in window.page.list.entries] == ["taunt"]
    press("Return", "Delete")
    shows(window.toast, "Taunt is deleted.")
    assert not load_table(table).profiles["storm"].jutsus
    click(window.toast, "Undo")
    until(lambda: table.read_bytes() == before)
