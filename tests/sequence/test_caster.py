import pytest

from jutsud.sequence.caster import Caster
from jutsud.sequence.events import Cast, Progress, Release
from jutsud.table.model import Settings
from tests.sequence.timeline import caster, jutsu, play, told

CLONE = jutsu("clone", "ram snake tiger")
GUARD = jutsu("guard", "fist")
PREFIXED = jutsu("chidori", "ox hare monkey"), jutsu("raikiri", "ox hare monkey dragon")
BOTH = (Cast, Release)


def test_the_fallback_takes_over_and_says_so(tmp_path, caplog):
    fallen_back = Caster(Settings(), [CLONE], models=tmp_path)
    assert fallen_back.recognizer == "mlp"
    assert "lstm.tflite" in fallen_back.fallback_reason
    assert "fallback" in caplog.text
    assert play(fallen_back, "ram@0 snake@400 tiger@800") == "clone@900"


def test_the_fallback_can_be_chosen(tmp_path, caplog):
    chosen = Caster(Settings(recognizer="mlp"), [CLONE], models=tmp_path)
    assert (chosen.recognizer, chosen.fallback_reason, caplog.text) == ("mlp", None, "")


def test_a_stall_releases_and_the_sign_still_held_does_not_refire():
    stalled = caster(GUARD)
    assert play(stalled, "fist@0", BOTH, until_ms=500) == "guard@100"
    assert stalled.tick(0.9) == []
    assert told(stalled.tick(1.5), BOTH) == "up:guard@1500"
    assert play(stalled, "fist@3000 _@4000 fist@5000", BOTH) == "guard@5100"


@pytest.mark.parametrize(
    "interrupt", [Caster.reset, lambda c: c.tick(9), lambda c: c.use(PREFIXED)]
)
def test_an_interruption_fires_no_waiting_jutsu(interrupt):
    waiting = caster(*PREFIXED)
    play(waiting, "ox@0 hare@400 monkey@800", until_ms=1200)
    assert interrupt(waiting) == []
    assert play(waiting, "_@1200") == ""


def test_the_end_of_a_video_fires_a_waiting_jutsu():
    waiting = caster(*PREFIXED)
    play(waiting, "ox@0 hare@400 monkey@800", until_ms=1200)
    assert told(waiting.finish(), BOTH) == "chidori@1100 up:chidori@1100"


@pytest.mark.parametrize("interrupt", [Caster.reset, Caster.finish, lambda c: c.use([])])
def test_an_interruption_releases(interrupt):
    holding = caster(GUARD)
    play(holding, "fist@0", until_ms=500)
    assert told(interrupt(holding), BOTH) == "up:guard@400"


def test_a_sign_held_across_a_swap_of_jutsus_does_not_count_again():
    swapped = caster(jutsu("to_battle", "rock fist"))
    assert play(swapped, "rock@0 fist@400", until_ms=700) == "to_battle@500"
    swapped.use([GUARD])
    assert play(swapped, "fist@700 _@2000 fist@2500") == "guard@2600"


def test_a_cooldown_outlasts_a_swap_and_a_reset():
    guard = jutsu("guard", "fist", cooldown_s=5)
    cooling = caster(guard)
    play(cooling, "fist@0 _@500", until_ms=1000)
    cooling.use([guard, CLONE])
    cooling.reset()
    assert play(cooling, "fist@1000 _@1500 fist@6000") == "guard@6100"


def test_a_clock_that_starts_again_starts_afresh():
    restarted = caster(CLONE)
    play(restarted, "ram@50000 snake@50400", until_ms=50800)
    assert play(restarted, "tiger@0 ram@400 snake@800 tiger@1200") == "clone@1300"


def test_progress():
    shown = caster(*PREFIXED, jutsu("other", "ox hare rat", max_gap_s=3), CLONE)

    def after(timeline, until_ms):
        play(shown, timeline, until_ms=until_ms)
        progress = shown.progress()
        options = [(c.jutsu.name, c.next_sign) for c in progress.candidates]
        return progress.signs, round(progress.time_left_s, 1), progress.holding, options

    assert shown.progress() == Progress()
    assert after("dog@0", 400) == ((), 0, "dog", [])
    ahead = [("chidori", "monkey"), ("other", "rat"), ("raikiri", "monkey")]
    assert after("ox@400 hare@800", 1200) == (("ox", "hare"), 3, "hare", ahead)
    assert after("-@1200", 2200) == (("ox", "hare"), 2, None, ahead)
    waiting = [("chidori", None), ("raikiri", "dragon")]
    assert after("monkey@2200", 2600) == (("ox", "hare", "monkey"), 2, "monkey", waiting)
    assert after("dragon@2600 _@3000", 3400) == ((), 0, None, [])
