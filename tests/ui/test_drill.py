import pytest

from jutsud.daemon.protocol import JutsuCast, JutsuMissed, Progress, SignSeen
from jutsud.daemon.reporter import pack_cast, pack_progress
from jutsud.rehearsal import scripted
from jutsud.rules import Rules
from jutsud.sequence.events import Cast, Miss, Sign
from jutsud.table.loading import parse_table
from jutsud.ui.dojo.drill import DrillProgress


def drilled(signs, script):
    """With the real rules, told as the daemon tells them. A sign in the script lasts 0.5 s."""
    table = parse_table(
        f"settings: {{recognizer: mlp}}\njutsus: {{it: {{signs: {signs}, do: {{key: 1}}}}}}"
    )
    rules, drill, told = Rules(table), DrillProgress("it", signs.split()), Progress()
    rules.practise(True, "it")
    for observation in scripted(script, table.settings):
        for event in rules.step(observation):
            match event:
                case Sign(t, sign):
                    drill.take(SignSeen(t, sign))
                case Cast():
                    drill.take(pack_cast(event, False))
                case Miss():
                    drill.take(
                        JutsuMissed(event.t, "it", event.reason, "", event.wanted, event.read)
                    )
        if (progress := pack_progress(rules.progress())) != told:
            drill.take(told := progress)
    return drill


@pytest.mark.parametrize(
    ("signs", "script", "done", "misread", "is_cast"),
    [
        ("ram snake tiger", "ram snake tiger", 3, None, True),
        ("ram snake tiger", "ram snake tiger:3s ox", 3, None, True),
        ("ram snake tiger", "tiger snake ram", 3, None, True),  # look-alikes count
        ("ram snake tiger", "ox", 0, "ox", False),
        ("ram snake tiger", "ram dog:1s", 1, "dog", False),
        ("ram snake tiger", "ram none:4s snake", 2, None, False),  # it waits for the player
        ("ram snake tiger", "ram none:4s snake none:4s tiger:1s", 3, None, False),
        ("ram snake tiger", "ram dog:1s none:4s ram snake tiger", 3, None, True),
        ("ram snake tiger", "ram snake tiger none:1s ram", 1, None, False),
        ("ox dog ox rat", "ox none:4s dog none:4s ox", 3, None, False),
        ("ox dog ox rat", "ox none:4s dog none:4s ox none:4s rat", 4, None, False),
        ("ox dog ox", "ox none:4s dog none:4s ox:1s", 3, None, False),
        ("ox dog ox", "ox dog ox:1s", 3, None, True),
        ("boar boar rat", "boar boar rat", 3, None, True),
        ("like", "like:1s", 1, None, True),
    ],
)
def test_the_players_place(signs, script, done, misread, is_cast):
    drill = drilled(signs, script)
    assert (drill.done, drill.misread, drill.is_cast) == (done, misread, is_cast)


def test_the_clock_runs_from_the_first_sign_to_the_last():
    drill = drilled("ram snake tiger", "none:3s ram snake:1s tiger:2s ox")
    assert drill.elapsed_s == pytest.approx(1.5, abs=0.15)


def test_another_jutsus_events_count_for_nothing():
    drill = DrillProgress("it", ["ox", "hare", "monkey"])
    drill.take(Progress(["snake", "ram"], {"fireball": "monkey"}))
    drill.take(JutsuCast(1, "fireball"))
    assert drill.done == 0


def test_a_run_that_was_joined_halfway_sets_no_time():
    drill = DrillProgress("it", ["ox", "hare", "monkey"])
    drill.take(Progress(["ox", "hare"], {"it": "monkey"}))
    drill.take(JutsuCast(9, "it"))
    assert (drill.is_cast, drill.elapsed_s) == (True, 0)
