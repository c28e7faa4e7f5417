import pytest

from jutsud.rules import Rules
from jutsud.sequence.events import Cast, Release, Sign
from tests.sequence.timeline import RECOGNIZERS, feed, frame, jutsu, play, rules, table, told

CLONE = jutsu("clone", "ram snake tiger")
CHIDORI = jutsu("chidori", "ox hare monkey")
RAIKIRI = jutsu("raikiri", "ox hare monkey dragon")
GUARD = jutsu("guard", "fist")
TIE = "ram=.48/tiger=.45"


@pytest.fixture(params=RECOGNIZERS)
def make(request):
    return lambda *jutsus, **settings: rules(*jutsus, recognizer=request.param, **settings)


def cases(**named):
    return pytest.mark.parametrize(("timeline", "expected"), named.values(), ids=named)


@cases(
    second_frame_and_once=("ram@0 snake@400 tiger@900", "clone@1000"),
    two_frames_each=("ram@0 snake@200 tiger@400 _@600", "clone@500"),
    one_frame_is_no_sign=("ram@0 snake@400 tiger@500", ""),
    strays_before=("dog@0 ram@500 boar@1000 ram@1500 snake@2000 tiger@2500", "clone@2600"),
    false_start=("ram@0 ox@500 ram@1000 snake@1500 tiger@2000", "clone@2100"),
    passing_poses=("ram@0 dog@400 snake@700 ox@1100 tiger@1300", "clone@1400"),
    quick_and_flickering=("ram@0 _@100 ram@200 snake@300 dog@400 snake@500 tiger@600", "clone@700"),
    wrong_sign_held=("ram@0 dog@400 snake@800 tiger@1200", ""),
    wrong_gesture_held=("ram@0 palm@400 snake@800 tiger@1200", ""),
    sign_missing=("ram@0 tiger@500", ""),
    wrong_order=("snake@0 ram@500 tiger@1000", ""),
    gap_of_max_gap=("ram@0 snake@400 _@800 tiger@2800", "clone@2900"),
    gap_over_max_gap=("ram@0 snake@400 _@800 tiger@2900", ""),
    gap_runs_from_the_release=("ram@0 snake@400 -@9000 tiger@10500", "clone@10600"),
    passing_pose_does_not_restart_gap=("ram@0 snake@400 -@800 dog@2000 -@2200 tiger@3000", ""),
    dropped_frame=("ram@0 snake@400 _@700 snake@800 tiger@1300", "clone@1400"),
    sign_lost_briefly=("ram@0 snake@400 -@700 snake@900 tiger@1500", "clone@1600"),
    sign_misread_briefly=("ram@0 snake@400 dog@700 snake@900 tiger@1500", "clone@1600"),
    sign_made_twice=("ram@0 snake@400 -@800 snake@1300 tiger@1800", ""),
    twice=("ram@0 snake@300 tiger@600 ram@900 snake@1200 tiger@1500", "clone@700 clone@1600"),
)
def test_one_jutsu(make, timeline, expected):
    assert play(make(CLONE), timeline) == expected


@cases(
    last_sign=("ram@0 snake@400 ram@800", "clone@900"),
    first_sign=("tiger@0 snake@400 tiger@800", "clone@900"),
    both=("tiger@0 snake@400 ram@800", "clone@900"),
    near_ties=(f"{TIE}@0 snake=.45/dog=.48@400 {TIE}@800", "clone@900"),
    flickering=("ram@0 tiger@100 ram@200 snake@400 ram@800 tiger@900", "clone@900"),
    fires_once=("ram@0 snake@400 tiger@800 ram@1200 tiger@1600", "clone@900"),
    no_look_alike=("ram@0 snake@400 bird@800", ""),
    tie_of_wrong_signs=("ram@0 dog=.48/ox=.45@400 snake@900 tiger@1300", "clone@1400"),
)
def test_look_alikes_lend_each_other_evidence(make, timeline, expected):
    assert play(make(CLONE), timeline) == expected


def test_dog_and_monkey_do_too(make):
    assert play(make(CHIDORI), "ox@0 hare@400 dog=.99@800") == "chidori@900"


@cases(
    as_asked=("snake@0 ram@400 tiger@800", "it@900"),
    alike_with_a_release=("snake@0 tiger@400 -@800 tiger@1000", "it@1100"),
    alike_with_a_turn=("snake@0 tiger=.65/ram=.33@400 tiger=.99@800", "it@900"),
    one_long_hold=("snake@0 tiger@400", ""),
    one_unsteady_hold=("snake@0 tiger=.9/ram=.08@400 tiger=.97/ram=.02@800", ""),
    one_fading_hold=("snake@0 tiger@400 tiger=.25@800", ""),
)
def test_one_hold_is_not_two_look_alikes(make, timeline, expected):
    assert play(make(jutsu("it", "snake ram tiger")), timeline) == expected


def test_of_two_readings_in_the_table_the_better_wins(make):
    jutsus = CLONE, jutsu("decoy", "ram snake ram")
    assert play(make(*jutsus), "ram@0 snake@400 ram@800") == "decoy@900"
    assert play(make(*jutsus), "ram@0 snake@400 tiger=.7/ram=.28@800") == "clone@900"


@pytest.mark.parametrize("shown", ["tiger", TIE, "ram=.55"])
def test_a_jutsu_of_one_sign_needs_that_sign_with_confidence(make, shown):
    assert play(make(jutsu("single", "ram")), f"{shown}@0") == ""


def test_calibration_narrows_the_look_alikes():
    calibrated = Rules(table(CLONE), calibrated=CLONE.signs)
    assert play(calibrated, "ram@0 snake@400 ram@800") == "clone@900"
    assert play(calibrated, "tiger@9000 snake=.4@9400 ram@9800") == ""
    assert play(rules(CLONE), "tiger@9000 snake=.4@9400 ram@9800") == "clone@9900"


@cases(
    first=("ram=.3@0 snake@400 tiger@800", "clone@900"),
    middle=("ram@0 snake=.2@400 tiger@800", "clone@900"),
    last=("ram@0 snake@400 tiger=.3@800", "clone@900"),
    too_faint=("ram@0 snake@400 tiger=.01@800", ""),
    plainly_another=("ram@0 snake@400 tiger=.03/ox=.96@800", ""),
    unawaited_does_no_harm=("ram@0 dog=.3@400 snake@1400 tiger@1800", "clone@1900"),
    unawaited_does_not_restart_gap=("ram@0 dog=.3@400 snake@2600 tiger@3000", ""),
    held_past_max_gap=("ram@0 snake=.25@400 tiger@4000", "clone@4100"),
)
def test_faint_seals(make, timeline, expected):
    assert play(make(CLONE), timeline) == expected


@pytest.mark.parametrize(
    ("signs", "timeline"),
    [
        ("palm ok peace", "palm@0 ok=.08@400 peace@900"),
        ("palm ok peace", "palm=.5@0 ok=.5@400 peace=.5@900"),
        ("ram snake snake", "ram@0 snake@400 snake=.25@800"),
    ],
)
def test_common_signs_prove_less_and_a_fade_is_no_second_showing(make, signs, timeline):
    assert play(make(jutsu("it", signs)), timeline) == ""


def test_signs_made_at_just_confidence_suffice_and_taught_ones_need_no_training(make):
    timeline = "palm=.6@0 rasengan=.6@400 like=.6@800"
    assert play(make(jutsu("it", "palm rasengan like")), timeline) == "it@900"


def test_the_fading_end_of_a_cast_starts_no_other(make):
    jutsus = CLONE, jutsu("next", "tiger ox dog")
    timeline = "ram@0 snake@400 tiger@800 tiger=.25@1200 ox@2200 dog@2600"
    assert play(make(*jutsus), timeline) == "clone@900"


def test_a_doubtful_sign_is_told_only_once_it_takes_a_cast_further(make):
    assert play(make(CLONE), "ram=.4@0", (Sign,)) == ""
    assert play(make(CLONE), f"ram@0 snake@400 {TIE}@800", (Sign,)) == "ram@100 snake@500 tiger@900"


@pytest.mark.parametrize("settings", [{"confidence": 0.9}, {"min_hold": "500ms"}])
@pytest.mark.parametrize("doubtful", ["snake=.3", "snake=.7"])
def test_stricter_settings_hold_for_doubtful_signs_too(make, settings, doubtful):
    timeline = f"ram=.7@0 {doubtful}@800 ram@1200"
    assert play(make(CLONE), timeline) == "clone@1300"
    assert play(make(CLONE, **settings), timeline) == ""


def test_a_tie_that_resolves_is_one_sign(make):
    jutsus = jutsu("long", "ox ram ram"), jutsu("other", "ox ram tiger")
    assert play(make(*jutsus), f"ox@0 {TIE}@400 ram@900", (Sign, Cast)) == "ox@100 ram@500"


def test_a_tie_between_two_jutsus_waits_to_be_resolved(make):
    jutsus = CLONE, jutsu("decoy", "ram snake ram")
    assert play(make(*jutsus), f"ram@0 snake@400 {TIE}@800") == ""
    assert play(make(*jutsus), f"ram@0 snake@400 {TIE}@800 tiger@1500") == "clone@1600"


@cases(
    longer_completes=("ox@0 hare@400 monkey@800 dragon@1200", "raikiri@1300"),
    hands_out_of_sight_briefly=("ox@0 hare@400 monkey@800 _@1200 dragon@1700", "raikiri@1800"),
    hands_drop=("ox@0 hare@400 monkey@800 _@1200", "chidori@1800"),
    max_gap_passes=("ox@0 hare@400 monkey@800 -@1200", "chidori@3200"),
    still_held=("ox@0 hare@400 monkey@800", ""),
    pose_on_the_way_down=("ox@0 hare@400 monkey@800 rat@1200 _@1400", "chidori@2000"),
    wrong_sign_held=("ox@0 hare@400 monkey@800 rat@1200 _@1800", ""),
    too_late=("ox@0 hare@400 monkey@800 -@1200 dragon@3300", "chidori@3200"),
)
def test_prefix(make, timeline, expected):
    assert play(make(CHIDORI, RAIKIRI), timeline) == expected


@cases(
    longer_completes=("dog@0 ox@400 hare@800 monkey@1200 rat@1600 bird@2000", "long@2100"),
    given_up_there=("dog@0 ox@400 hare@800 monkey@1200 _@1600", "chidori@2200"),
    given_up_later=("dog@0 ox@400 hare@800 monkey@1200 rat@1600 _@2000", ""),
    given_up_after_a_quick_sign=("dog@0 ox@400 hare@800 monkey@1200 rat@1600 _@1800", ""),
    longer_never_begun=("ox@0 hare@400 monkey@800", "chidori@900"),
)
def test_shorter_in_the_middle(make, timeline, expected):
    assert play(make(CHIDORI, jutsu("long", "dog ox hare monkey rat bird")), timeline) == expected


def test_of_two_that_end_together_the_longer_fires(make):
    jutsus = CLONE, jutsu("long", "dog ram snake tiger")
    assert play(make(*jutsus), "dog@0 ram@400 snake@800 tiger@1200") == "long@1300"


def test_a_jutsu_begun_later_holds_nothing_up_and_shares_no_sign(make):
    jutsus = CLONE, jutsu("wall", "snake tiger boar")
    assert play(make(*jutsus), "ram@0 snake@400 tiger@800 boar@1200") == "clone@900"


def test_a_passing_pose_that_fits_another_jutsu_does_no_harm(make):
    jutsus = CLONE, jutsu("other", "ram dog boar")
    assert play(make(*jutsus), "ram@0 dog@400 snake@600 tiger@1000") == "clone@1100"


@cases(
    passing=("ram@0 fist@400 snake@700 tiger@1100", "clone@1200"),
    held=("ram@0 fist@400", "guard@700"),
    alone=("fist@0", "guard@100"),
)
def test_a_one_sign_jutsu_inside_a_cast(make, timeline, expected):
    assert play(make(CLONE, GUARD), timeline) == expected


@cases(
    released=("boar@0 -@400 boar@600 rat@1000", "seal@1100"),
    held_long=("boar@0 rat@3000", ""),
    dropped_frame=("boar@0 _@400 boar@500 rat@1000", ""),
    flicker=("boar@0 dog@400 boar@500 rat@1000", ""),
    three_times=("boar@0 -@400 boar@900 -@1300 boar@1800 rat@2200", "seal@2300"),
)
def test_the_same_sign_twice(make, timeline, expected):
    assert play(make(jutsu("seal", "boar boar rat")), timeline) == expected


@cases(
    let_go=("fist@0 _@1000", "guard@100 up:guard@1100"),
    flicker=("fist@0 _@300 fist@400 palm@600 fist@700 _@1000", "guard@100 up:guard@1100"),
    score_sags=("fist@0 fist=.4@300 fist@800 _@1000", "guard@100 up:guard@1100"),
    next_sign=("fist@0 palm@500", "guard@100 up:guard@600"),
    again_and_again=(
        "fist=.62@0 -@300 fist=.62@500 -@800",
        "guard@100 up:guard@400 guard@600 up:guard@900",
    ),
    again=("fist@0 -@300 fist@500 -@800", "guard@100 up:guard@400 guard@600 up:guard@900"),
)
def test_release(make, timeline, expected):
    assert play(make(GUARD), timeline, (Cast, Release)) == expected


def test_a_seal_is_released_when_the_hands_relax_however_still_they_keep(make):
    events = play(make(CLONE), "ram@0 snake@400 tiger@800 tiger=.15@1500", (Release,))
    assert events == "up:clone@1600"


def test_a_jutsu_that_waited_is_released_at_once(make):
    events = play(make(CHIDORI, RAIKIRI), "ox@0 hare@400 monkey@800 _@1200", (Cast, Release))
    assert events == "chidori@1800 up:chidori@1800"


@cases(
    held=("like@0", "louder@900"),
    let_go=("like@0 _@900", ""),
    dropped_frames=("like@0 _@300 like@400 _@600 like@700", "louder@900"),
    in_a_quick_combo=("palm@0 like@300 ok@600", "combo@700"),
)
def test_a_jutsu_has_its_own_min_hold(make, timeline, expected):
    jutsus = jutsu("louder", "like", min_hold_s=1), jutsu("combo", "palm like ok")
    assert play(make(*jutsus), timeline) == expected


def test_a_jutsu_may_be_quicker_than_the_setting(make):
    quick = make(jutsu("quick", "ox hare", min_hold_s=0.2), CLONE, min_hold_s=1)
    assert play(quick, "ram@0 snake@300 tiger@600 ox@900 hare@1200") == "quick@1300"


def test_a_short_jutsu_waits_for_a_longer_that_begins_with_its_look_alikes(make):
    jutsus = CLONE, jutsu("longer", "ram snake ram boar")
    assert play(make(*jutsus), "ram@0 snake@400 tiger@800 boar@1200") == "longer@1300"
    assert play(make(*jutsus), "ram@0 snake@400 tiger@800 _@1200") == "clone@1800"


def test_a_short_jutsu_does_not_fire_on_doubtful_frames_of_a_longer(make):
    jutsus = CLONE, jutsu("fireball", "snake ram monkey boar horse tiger")
    timeline = "tiger=.12@0 snake@300 tiger@700 monkey@1100 boar@1500 horse@1900 tiger@2300"
    assert play(make(*jutsus), timeline) == "fireball@2400"


def test_each_jutsu_has_its_own_max_gap(make):
    jutsus = jutsu("slow", "ox hare rat", max_gap_s=4), jutsu("quick", "ox hare dog", max_gap_s=0.5)
    assert play(make(*jutsus), "ox@0 _@400 hare@4000 rat@4400") == "slow@4500"
    assert play(make(*jutsus), "ox@0 _@400 hare@1400 dog@1800") == ""
    assert play(make(*jutsus), "ox@0 _@400 hare@800 dog@1200") == "quick@1300"


def test_nothing_waits_for_a_jutsu_that_is_already_too_late(make):
    jutsus = CHIDORI, jutsu("raikiri", "ox hare monkey dragon", max_gap_s=0.5)
    assert play(make(*jutsus), "ox@0 _@400 hare@1400 monkey@1800") == "chidori@1900"


@pytest.mark.parametrize(("min_hold_s", "ms"), [(0.2, 100), (0.3, 200), (1, 900)])
def test_min_hold(make, min_hold_s, ms):
    assert play(make(GUARD, min_hold_s=min_hold_s), f"fist@0 _@{ms + 100}") == f"guard@{ms}"
    assert play(make(GUARD, min_hold_s=min_hold_s), f"fist@0 _@{ms}") == ""


def test_with_no_min_hold_a_flicker_still_does_not_refire():
    quick = rules(GUARD, min_hold_s=0, confidence=0.4)
    assert play(quick, "fist@0 palm@500 fist@600") == "guard@0"


def test_confidence(make):
    assert play(make(GUARD, confidence=0.9), "fist=.85@0") == ""
    assert play(make(GUARD, confidence=0.5), "fist=.55@0") == "guard@100"


@pytest.mark.parametrize("second_t", [0.066, 0.133, 0.25, 0.5])
def test_the_second_frame_decides_however_it_is_timed(make, second_t):
    events = feed(make(GUARD), [frame(0, "fist"), frame(second_t, "fist")])
    assert told(events) == f"guard@{round(second_t * 1000)}"


def test_slow_frames(make):
    assert play(make(CLONE), "ram@0 snake@600 tiger@1200", step_ms=300) == "clone@1500"


@cases(
    cast=("ram@0 snake@330 tiger@660", "clone@792"),
    a_tenth_of_a_second_is_no_sign=("ram@0 snake@330 tiger@660 _@759", ""),
    nor_a_release=("ram@0 snake@330 tiger@660 _@990 tiger@1089", "clone@792"),
    passing_pose=("ram@0 dog@330 snake@594 tiger@990", "clone@1122"),
)
def test_thirty_frames_a_second(make, timeline, expected):
    assert play(make(CLONE), timeline, step_ms=33) == expected
