import pytest
from hypothesis import given
from hypothesis import strategies as st

from jutsud.actions.backend import Switch
from jutsud.actions.down_note import DownNote
from jutsud.actions.key_state import KeyState
from tests.actions.fakes import FakeBackend

A, B, C = (Switch("key", code) for code in "abc")
CHORDS = st.lists(st.sampled_from([A, B, C, Switch("button", "left")]), unique=True).map(tuple)


@given(st.lists(CHORDS | st.integers(0, 9) | st.none(), max_size=20))
def test_what_is_down_is_what_is_held_and_a_next_start_releases_it(tmp_path_factory, steps):
    note = DownNote(tmp_path_factory.mktemp("state") / "down.json")
    backend, held = FakeBackend(), []
    keys = KeyState(backend, note)
    for step in steps:
        if step is None:
            keys.release_all()
            held.clear()
        elif isinstance(step, tuple):
            keys.press(step)
            held.append(step)
        elif held:
            keys.release(held.pop(step % len(held)))
        assert backend.down == {switch for chord in held for switch in chord} == set(note.read())
    KeyState(backend, note).recover()
    assert not backend.down and not note.read()


def test_a_key_is_on_record_before_it_is_down(home):
    note, backend, seen = DownNote(home / "new" / "down.json"), FakeBackend(), []
    backend.send = lambda switch, down: seen.append(note.read())
    KeyState(backend, note).press((A,))
    assert seen == [[A]]


def test_a_key_that_will_not_go_up_spares_the_others_and_is_tried_again():
    backend = FakeBackend()
    keys = KeyState(backend)
    keys.press((A, B, C))
    backend.failing.add(("b", False))
    keys.release_all()
    assert backend.down == {B}
    backend.failing.clear()
    keys.release_all()
    assert not backend.down


@pytest.mark.parametrize(
    "content", [b"", b"\xff\x00", b"[]", b'{"version": 1, "down": [3]}', b'{"version": 99}']
)
def test_a_damaged_note_is_ignored(home, content):
    (home / "down.json").write_bytes(content)
    assert DownNote(home / "down.json").read() == []


def test_keys_work_where_the_note_cannot_be_written(home, caplog):
    (home / "file").touch()
    backend = FakeBackend()
    keys = KeyState(backend, DownNote(home / "file" / "down.json"))
    keys.press((A,))
    keys.release((A,))
    assert backend.story == "down:a up:a"
    assert len(caplog.records) == 1
