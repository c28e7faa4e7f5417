import pytest

from jutsud.errors import JutsudError
from jutsud.event_text import as_record, explain
from jutsud.rules import Rules
from jutsud.sequence.events import Cast, Miss, PartialCast, Release
from jutsud.table.loading import parse_table
from tests.sequence.timeline import feed, frames, jutsu, play, rules, table, told

CLONE = jutsu("clone", "ram snake tiger")
GUARD = jutsu("guard", "fist")
PREFIXED = jutsu("chidori", "ox hare monkey"), jutsu("raikiri", "ox hare monkey dragon")
BOTH = (Cast, Release)
PROFILES = """
jutsus:
  rest: {signs: boar rat, do: {pause: toggle}}
  to_game: {signs: bird horse, do: {profile: game}}
  clone: {signs: ram snake tiger, cooldown: 1min, do: {key: a}}
profiles:
  game:
    when: {app: doom}
    jutsus:
      dash: {signs: ox hare dragon, do: {key: b}}
      guard: {signs: fist, do: {key: c}}
"""


def making(signs, from_s=0):
    steps = [*signs.split(), "_"]
    timeline = " ".join(f"{sign}@{1000 * from_s + 500 * n}" for n, sign in enumerate(steps))
    return frames(timeline)


def outcomes(judge, signs, from_s=0):
    events = feed(judge, making(signs, from_s))
    return [
        e.reason if isinstance(e, Miss) else e.jutsu.name
        for e in events
        if isinstance(e, Cast | Miss)
    ]


def test_a_stall_releases_and_the_sign_still_held_does_not_refire():
    stalled = rules(GUARD)
    assert play(stalled, "fist@0", BOTH, until_ms=500) == "guard@100"
    assert stalled.tick(0.9) == []
    assert told(stalled.tick(1.5), BOTH) == "up:guard@1500"
    assert play(stalled, "fist@3000 _@4000 fist@5000", BOTH) == "guard@5100"


@pytest.mark.parametrize(
    "interrupt", [Rules.reset, lambda r: r.tick(9), lambda r: r.use(table(*PREFIXED, CLONE))]
)
def test_an_interruption_fires_no_waiting_jutsu(interrupt):
    waiting = rules(*PREFIXED)
    play(waiting, "ox@0 hare@400 monkey@800", until_ms=1200)
    assert interrupt(waiting) == []
    assert play(waiting, "_@1200") == ""


def test_the_end_of_a_video_fires_a_waiting_jutsu():
    waiting = rules(*PREFIXED)
    play(waiting, "ox@0 hare@400 monkey@800", until_ms=1200)
    assert told(waiting.finish(), BOTH) == "chidori@1100 up:chidori@1100"


@pytest.mark.parametrize("interrupt", [Rules.reset, Rules.finish, lambda r: r.use(table())])
def test_an_interruption_releases(interrupt):
    holding = rules(GUARD)
    play(holding, "fist@0", until_ms=500)
    assert told(interrupt(holding), BOTH) == "up:guard@400"


def test_a_sign_held_across_a_change_of_table_does_not_count():
    swapped = rules(jutsu("other", "rock palm"))
    play(swapped, "fist@0", until_ms=700)
    swapped.use(table(GUARD))
    assert play(swapped, "fist@700 _@2000 fist@2500") == "guard@2600"


@pytest.mark.parametrize(
    "saved",
    [{}, {"sounds": True}, {"confidence": 0.8}, {"min_hold_s": 0.3}, {"recognizer": "lstm"}],
)
def test_saving_a_setting_neither_clears_a_cooldown_nor_casts_a_held_sign(saved):
    jutsus = GUARD, jutsu("once", "tiger", cooldown_s=600)
    running = rules(*jutsus)
    assert play(running, "tiger@0 fist@500", until_ms=1000) == "once@100 guard@600"
    running.use(table(*jutsus, **saved))
    running.reset()
    events = feed(running, frames("fist@1000 _@3000 tiger@3500"))
    assert told(events) == ""
    [miss] = [event for event in events if isinstance(event, Miss)]
    assert miss.cooldown_left_s == pytest.approx(596.5, abs=0.11)
    assert explain(miss) == "once: cooling down, 10 min left"


def test_a_cooldown_uses_up_the_signs_and_ends():
    cooling = rules(jutsu("guard", "fist", cooldown_s=2))
    events = play(
        cooling, "fist@0 _@500 fist@1000 _@2500 fist@3000", (Cast, Miss, Release), until_ms=3500
    )
    assert events == "guard@100 up:guard@600 guard:cooldown@1100 guard@3100"


def test_a_clock_that_starts_again_starts_afresh():
    restarted = rules(CLONE)
    play(restarted, "ram@50000 snake@50400", until_ms=50800)
    assert play(restarted, "tiger@0 ram@400 snake@800 tiger@1200") == "clone@1300"


def test_a_pause_by_jutsu_is_silent_until_a_jutsu_ends_it():
    pausing = Rules(parse_table(PROFILES))
    assert outcomes(pausing, "boar rat ram snake tiger ox hare dragon boar ox") == ["rest"]
    assert [one.name for one in pausing.in_force] == ["rest"]
    assert outcomes(pausing, "boar rat ram snake tiger", 20) == ["rest", "clone"]


def test_a_profile_chosen_by_hand_outranks_the_focus_until_auto_or_its_removal():
    choosing = Rules(parse_table(PROFILES))
    assert outcomes(choosing, "bird horse fist") == ["to_game", "guard"]
    choosing.focus(None, "firefox")
    assert (choosing.profile, choosing.profile_by_hand) == ("game", True)
    choosing.choose_profile("auto")
    assert (choosing.profile, choosing.profile_by_hand) == (None, False)
    choosing.choose_profile("Game")
    choosing.use(table(CLONE))
    assert (choosing.profile, choosing.profile_by_hand) == (None, False)
    with pytest.raises(JutsudError, match="unknown profile"):
        choosing.choose_profile("game")


def test_a_jutsu_of_another_profile_misses_once_and_names_the_focused_program():
    elsewhere = Rules(parse_table(PROFILES))
    elsewhere.focus(None, "firefox")
    [miss] = [
        e for e in feed(elsewhere, making("fist ox hare dragon")) if isinstance(e, Cast | Miss)
    ]
    assert explain(miss) == "dash: its profile game is not in force; firefox has the focus"
    assert as_record(miss) == {
        "event": "miss", "t": 1.8, "jutsu": "dash", "reason": "profile",
        "profile": "game", "focused_app": "firefox",
    }  # fmt: skip
    elsewhere.focus("game", "doom")
    [cast] = [
        e for e in feed(elsewhere, making("ox hare dragon", 20)) if isinstance(e, Cast | Miss)
    ]
    assert cast.focused_profile == "game"


def test_practice_pauses_nothing_starts_no_cooldown_and_counts_towards_no_real_cast():
    practising = Rules(parse_table(PROFILES))
    practising.practise(True)
    assert outcomes(practising, "boar rat ram snake tiger") == ["rest", "clone"]
    play(practising, "ram@10000 snake@10500", until_ms=11000)
    practising.practise(False)
    assert outcomes(practising, "tiger ram snake tiger", 11) == ["clone"]


def test_a_drill_has_one_jutsu_of_any_profile_and_tells_a_miss_from_its_first_sign():
    drilling = Rules(parse_table(PROFILES))
    drilling.practise(True, "dash", "game")
    assert outcomes(drilling, "ram snake tiger ox hare dragon") == ["dash"]
    assert play(drilling, "ox@20000 boar@20500", (Miss,)) == "dash:wrong_sign:hare:boar@20800"
    assert play(drilling, "ox@30000 -@30500", (Miss,)) == "dash:too_slow:hare@32500"


def test_progress():
    shown = rules(*PREFIXED, jutsu("other", "ox hare rat", max_gap_s=3), CLONE)

    def after(timeline, until_ms):
        play(shown, timeline, until_ms=until_ms)
        progress = shown.progress()
        options = [(c.jutsu.name, c.next_sign) for c in progress.candidates]
        return progress.signs, round(progress.time_left_s, 1), options

    assert shown.progress() == PartialCast()
    assert after("boar@0", 400) == ((), 0, [])
    ahead = [("chidori", "monkey"), ("other", "rat"), ("raikiri", "monkey")]
    assert after("ox@400 hare@800", 1200) == (("ox", "hare"), 3, ahead)
    assert after("-@1200", 2200) == (("ox", "hare"), 2, ahead)
    waiting = [("chidori", None), ("raikiri", "dragon")]
    assert after("monkey@2200", 2600) == (("ox", "hare", "monkey"), 2, waiting)
    assert after("dragon@2600 _@3000", 3400) == ((), 0, [])
