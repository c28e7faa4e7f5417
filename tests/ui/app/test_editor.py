from functools import partial

import pytest
from PySide6.QtCore import QEvent, QLocale, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from jutsud.daemon.protocol import SignSeen
from jutsud.table import model
from jutsud.table.loading import load_table, parse_table
from jutsud.ui.app.fields import split_arguments
from jutsud.ui.app.key_capture import KeyCapture, key_of
from jutsud.ui.app.key_field import KeyField
from jutsud.ui.app.steps import KINDS
from jutsud.ui.words import readable
from tests.ui.app.player import (
    choose,
    click,
    click_row,
    control,
    fill,
    in_next_dialog,
    menu_choice,
    press,
    shows,
)
from tests.ui.fake_daemon import frame, until

EVERYTHING = """\
x-slow: &slow {cooldown: 1min}  # shared
jutsus:
  all:
    <<: *slow
    signs: Rabbit, ox, tora  # as a fan spells them
    repeat: 250ms
    min_hold: 1s
    sound: boom.wav
    picture: boom.png
    do:
      - {key: Control + pad_rt, for: 0.2}
      - {hold: mouse_right}
      - {toggle: shift+w}
      - {click: Mouse4}
      - {type: "007"}
      - {steer: Left stick, speed: "1,5"}
      - {scroll: -3}
      - {move: 40 0}
      - {wait: 100ms}
      - {run: [mpv, 'a "b"', "c d"]}
      - {open: "https://example.org"}
      - request: http://127.0.0.1:8123/hook
        json: {level: 200, code: "200"}
        headers: {X-Token: abc}
        method: put
      - {profile: AUTO}
      - {pause: true}
"""


def open_jutsu(window, title):
    click_row(window.page.list, title)
    until(lambda: window.page_name == "editor")
    return window.page


def new_jutsu(window, *signs):
    click(window, "+ New jutsu")
    for sign in signs:
        click_row(window.page.palette_of_signs, sign)
    return window.page


def save(window):
    click(window, "Save")
    until(lambda: window.page_name == "jutsus")


def test_a_jutsu_is_made_by_clicks_and_bound_to_a_mouse_button(window, table):
    editor = new_jutsu(window, "Rat", "Dog", "Ox", "Bird")
    click_row(editor.scroll_of_signs, "Dog")
    fill(window, "The jutsu's name", "Shadow step")
    click(window, "Key: Set the key")
    QTest.mouseClick(window.findChild(KeyCapture), Qt.MouseButton.BackButton)
    shows(window, "Ready to cast.")
    save(window)
    jutsu = load_table(table).jutsus["Shadow step"]
    assert (jutsu.signs, jutsu.do) == (("rat", "ox", "bird"), (model.Key(chord=("mouse4",)),))
    assert window.page.list.current.name == "Shadow step"


def test_a_jutsu_is_made_by_keyboard_alone_and_undone(window, table):
    before = table.read_bytes()
    press("Ctrl+N", "Z", "Return")
    press(
        "B", "O", "Return", "Right", "Return", "Backspace", "H", "O", "Return", "O", "X", "Return"
    )
    press("Ctrl+K", "Ctrl+S")  # the second is bound, and saves nothing
    assert table.read_bytes() == before
    press("Ctrl+S")
    until(lambda: window.page_name == "jutsus")
    jutsu = load_table(table).jutsus["z"]
    assert (jutsu.signs, jutsu.do[0].chord) == (("boar", "horse", "ox"), ("ctrl", "s"))
    press("Ctrl+Z")
    until(lambda: table.read_bytes() == before)


def test_signs_are_performed_and_only_while_asked_for(window, daemon):
    editor = new_jutsu(window)
    window.daemon.received.emit(SignSeen(0, "dog"))
    click(window, "Perform them")
    until(lambda: any(daemon.subscribers.values()))
    daemon.publish(*(SignSeen(t, sign) for t, sign in enumerate(["rat", "rat", "ox", "bird"])))
    until(lambda: editor.scroll_of_signs.signs == ["rat", "ox", "bird"])
    assert daemon.practising
    daemon.publish(frame(t=4), frame(t=5, box=None), frame(t=6, box=None))  # the hands go down
    control(window, "Perform them")
    until(lambda: not any(daemon.subscribers.values()))


def test_warnings_and_problems_show_before_saving(window, table):
    before = table.read_bytes()
    editor = new_jutsu(window, "Like")
    shows(window, "by accident")
    press("Ctrl+Z")
    for sign in ("Ram", "Snake", "Tiger"):
        click_row(editor.palette_of_signs, sign)
    shows(window, "already has these signs")
    click(window, "Save")
    shows(window, "Now set the key.")
    press("Ctrl+K", "Tab")
    click(window, "Save")
    shows(window, "already has these signs")
    assert table.read_bytes() == before


def test_the_editor_has_every_kind_of_action():
    assert set(KINDS) == set(model.ACTIONS)


def test_a_macro_is_built_from_every_kind_of_action(window, table):
    editor = new_jutsu(window, "Hare", "Ox", "Tiger")

    def add(words):
        menu_choice(editor.steps.add.menu(), words)

    def choose_key(*path):
        menu_choice(editor.steps.cards[-1].findChild(KeyField).menu, *path)

    press("Ctrl+K", "Space")
    choose_key("Add one to the combination", "Gamepad buttons", "Pad RT")
    control(window, "How long to press").setValue(0.2)
    add("Hold a key")
    choose_key("Mouse", "Right mouse")
    add("Toggle a key")
    choose_key("Gamepad sticks", "Left stick up")
    add("Click the mouse")
    choose(window, "Button", "Mouse 5")
    add("Type text")
    fill(window, "Text to type", "no # 007")
    add("Steer with your hand")
    choose(window, "What to steer", "The right stick")
    control(window, "Speed").setValue(1.5)
    add("Scroll")
    control(window, "Notches").setValue(-3)
    add("Move the mouse")
    control(window, "Down").setValue(-5)
    add("Start a program")
    editor.steps.cards[-1].findChildren(QLineEdit)[0].setText("C:\\My games\\go.exe")
    fill(window, "Arguments", '-x "a b"')
    add("Wait")
    click(window, "Move step 10 up")
    add("Open a link or file")
    editor.steps.cards[-1].findChild(QLineEdit).setText("https://example.org")
    add("Call a webhook")
    fill(window, "The webhook's link", "http://127.0.0.1:8123/hook")
    fill(window, "What to send", '{"level": 200, "code": "200"}')
    fill(window, "Headers", "X-Token: a:b")
    add("Switch game")
    choose(window, "Game", "Storm")
    add("Pause jutsud")
    click(window, "More options")
    for name, seconds in (("Cooldown", 3), ("Repeat", 0.25), ("Hold time", 1), ("Time between", 4)):
        control(window, name).setValue(seconds)
    for line in editor.findChildren(QLineEdit):
        if line.isVisible() and line.accessibleName() in ("Sound", "Picture"):
            line.setText(f"{line.accessibleName()}.file")
    save(window)

    wanted = parse_table(
        """
profiles: {storm: }
jutsus:
  Jutsu 1:
    {signs: [hare, ox, tiger], cooldown: 3s, repeat: 250ms, min_hold: 1s, max_gap: 4s,
     sound: Sound.file, picture: Picture.file,
     do: [{key: space+pad_rt, for: 200ms}, {hold: mouse_right}, {toggle: pad_left_stick_up},
          {click: mouse5}, {type: "no # 007"}, {steer: right_stick, speed: 1.5}, {scroll: -3},
          {move: [100, -5]}, {wait: 200ms}, {run: ['C:\\My games\\go.exe', -x, a b]},
          {open: "https://example.org"},
          {request: "http://127.0.0.1:8123/hook", json: {level: 200, code: "200"},
           headers: {X-Token: "a:b"}},
          {profile: storm}, {pause: toggle}]}
""",
        table,
    )
    assert load_table(table).jutsus["Jutsu 1"] == wanted.jutsus["Jutsu 1"]


def test_an_edit_leaves_the_rest_as_it_was_written(window, table):
    table.write_text(EVERYTHING, "utf-8")
    open_jutsu(window, "All")
    assert control(window, "What to steer").currentText() == "The left stick"
    assert control(window, "Cooldown").value() == 60
    control(window, "Notches").setValue(2)
    save(window)
    assert table.read_text("utf-8") == EVERYTHING.replace("-3", "2")


@pytest.mark.parametrize("locale", ["en_US", "de_DE"])
@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("0.5", 0.5), ("0,5", 0.5), (".5", 0.5), ("200ms", 0.2), ("200", None), ("1e", None)],
)
def test_a_time_is_saved_as_typed_or_not_at_all(window, table, request, locale, typed, seconds):
    request.addfinalizer(partial(QLocale.setDefault, QLocale()))
    QLocale.setDefault(QLocale(locale))
    open_jutsu(window, "Clone")
    fill(window, "How long to press", typed)
    press("Ctrl+S")
    until(lambda: window.page_name == "jutsus")
    assert load_table(table).jutsus["clone"].do[0].for_s == seconds


@pytest.mark.parametrize("name", ["`My own` max_gap", '<b>R&D</b> #1: it\'s "x"'])
def test_a_name_stays_as_typed_in_the_file_and_in_messages(window, table, name):
    def make(*signs):
        new_jutsu(window, *signs)
        fill(window, "The jutsu's name", name)
        press("Ctrl+K", "Q")

    make("Rat", "Ox", "Bird")
    save(window)
    assert name in load_table(table).jutsus
    assert window.toast.text.text() == f"{readable(name)} is saved."
    make("Rat", "Ox", "Dog")
    shows(window.page, f"There is already a jutsu named {name!r}.")


def test_a_jutsu_moves_to_a_game_in_one_undo(window, table):
    before = table.read_bytes()
    open_jutsu(window, "Clone")
    choose(window, "Where it works", "Storm")
    save(window)
    assert list(load_table(table).profiles["storm"].jutsus) == ["taunt", "clone"]
    assert "clone" not in load_table(table).jutsus
    click(window.toast, "Undo")
    until(lambda: table.read_bytes() == before)


def test_a_change_in_the_file_shows_and_is_not_overwritten_unasked(window, table):
    def rebind(old, new):
        table.write_text(table.read_text("utf-8").replace(f"key: {old}", f"key: {new}"), "utf-8")
        until(lambda: window.table.now.entries[0].do[0].chord == (new,))

    editor = open_jutsu(window, "Clone")
    rebind("2", "x")
    control(window, "Key: X")
    click_row(editor.palette_of_signs, "Dog")
    rebind("x", "y")
    theirs = table.read_bytes()
    in_next_dialog(lambda dialog: click(dialog, "Keep the file's"))
    save(window)
    assert table.read_bytes() == theirs


def test_a_broken_file_is_told_and_left_alone(window, table):
    sound = table.read_text("utf-8")
    editor = open_jutsu(window, "Clone")
    click_row(editor.palette_of_signs, "Dog")
    table.write_text(sound.replace("monkey", "monkye"), "utf-8")
    shows(window.alert, "monkye")
    click(window, "Save")
    shows(window.toast, "Not saved. Mend")
    assert "monkye" in table.read_text("utf-8")
    table.write_text(sound, "utf-8")
    until(window.alert.isHidden)
    save(window)
    assert load_table(table).jutsus["clone"].signs == ("ram", "snake", "tiger", "dog")


def test_unsaved_work_outlasts_other_pages_and_closing_asks(window, table):
    editor = open_jutsu(window, "Clone")
    click_row(editor.palette_of_signs, "Dog")
    press("Ctrl+6", "Ctrl+1")
    assert window.page is editor
    in_next_dialog(lambda dialog: click(dialog, "Save"))
    window.close()
    until(window.isHidden)
    assert load_table(table).jutsus["clone"].signs[-1] == "dog"


@pytest.mark.parametrize(
    ("key", "modifiers", "scan_code", "name"),
    [
        ("Key_Exclam", "ShiftModifier", 2, "1"),
        ("Key_Slash", "ShiftModifier", 8, "/"),  # German: on the 7
        ("Key_Question", "ShiftModifier", 12, "?"),  # German: not on the slash
        ("Key_5", "KeypadModifier", 76, "numpad_5"),
        ("Key_Backtab", "ShiftModifier", 15, "tab"),
        ("Key_Odiaeresis", "NoModifier", 39, "ö"),
        ("Key_F13", "NoModifier", 0, "f13"),
        ("Key_Dead_Acute", "NoModifier", 13, None),
    ],
)
@pytest.mark.skipif("sys.platform != 'linux'", reason="the key codes are X's")
def test_a_pressed_key_has_the_tables_name(key, modifiers, scan_code, name):
    kind, held = QEvent.Type.KeyPress, Qt.KeyboardModifier[modifiers]
    assert key_of(QKeyEvent(kind, Qt.Key[key], held, scan_code + 8, 0, 0)) == name


def test_arguments_split_as_a_player_types_them():
    assert split_arguments('C:\\a "b c" it\'s #1 "open') == ["C:\\a", "b c", "it's", "#1", "open"]
