from itertools import islice, product

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from jutsud.sequence.events import Cast, Release
from jutsud.sequence.model import LOOK_ALIKES
from jutsud.signs import HELD_SIGNS, SEALS
from tests.sequence.timeline import RECOGNIZERS, feed, frame, jutsu, rules, table

FEW = "rat", "ox", "hare", "dragon"
DOUBTFUL = "rat=.47/ox=.46", "dragon=.5/hare=.4", "ox=.3"
THOUSAND = [
    jutsu(str(number), " ".join(signs))
    for number, signs in enumerate(islice(product(SEALS, repeat=3), 1000))
]
recognizers = st.sampled_from(RECOGNIZERS)
casts = st.lists(st.sampled_from(SEALS), min_size=3, max_size=8)
tables = st.lists(
    st.lists(st.sampled_from(FEW), min_size=1, max_size=4).map(" ".join), max_size=8, unique=True
).map(lambda rows: [jutsu(signs, signs) for signs in rows])


def performed(signs, random, poses=()):
    """Held 0.4 to 0.8 s with cuts or movements between, dropped frames and a jittering clock."""
    shown = []
    for previous, sign in zip([None, *signs], signs, strict=False):
        shown += "-" * (5 if sign == previous else random.randint(0, 3))
        if poses and random.random() < 0.5:
            shown += [random.choice(poses)] * random.randint(1, 2)
        hold = [sign] * random.randint(4, 8)
        if len(hold) > 4 and random.random() < 0.3:
            hold[2] = random.choice(["_", "palm"])
        shown += hold
    shown += "_" * 10
    return [frame(n / 10 + random.uniform(-0.02, 0.02), what) for n, what in enumerate(shown)]


def families(signs):
    return [min(sign, LOOK_ALIKES.get(sign, [sign])[0]) for sign in signs]


def fired(judge, observations):
    return [event.jutsu.name for event in feed(judge, observations) if isinstance(event, Cast)]


@given(casts, recognizers, st.randoms(use_true_random=True))
def test_a_cast_fires_once(signs, recognizer, random):
    cast = performed(signs, random, poses=["fist", "ok"])
    assert fired(rules(jutsu("it", " ".join(signs)), recognizer=recognizer), cast) == ["it"]


@given(casts, recognizers, st.randoms(use_true_random=True))
def test_a_near_miss_is_silent(signs, recognizer, random):
    miss, at = list(signs), random.randrange(len(signs))
    miss[at : at + 1] = random.choice([[], [random.choice(SEALS)]])
    assume(families(miss) != families(signs))
    assert (
        fired(rules(jutsu("it", " ".join(signs)), recognizer=recognizer), performed(miss, random))
        == []
    )


@given(
    st.lists(st.sampled_from(HELD_SIGNS), min_size=1, max_size=5, unique=True),
    recognizers,
    st.randoms(use_true_random=True),
)
@settings(max_examples=300)
def test_stronger_evidence_never_fires_less_than_weaker(signs, recognizer, random):
    """Each sign's score is raised, in some of its frames, at the cost of its rival's."""
    weak, strong = [], []
    for sign in signs:
        rival = random.choice([one for one in HELD_SIGNS if one not in signs])
        own, rivals_share = random.choice([0.05, 0.15, 0.31, 0.45, 0.59, 0.7]), random.random()
        raised = own + random.choice([0, random.random()]) * (1 - own)
        for _ in range(random.randint(2, 6)):
            for shown, score in ((weak, own), (strong, random.choice([own, raised, raised]))):
                shown.append(f"{sign}={score}/{rival}={rivals_share * (1 - score)}")
        gap = ["-"] * random.randint(0, 3)
        weak, strong = weak + gap, strong + gap

    def fires(shown):
        judge = rules(jutsu("it", " ".join(signs)), recognizer=recognizer)
        return bool(fired(judge, [frame(n / 10, what) for n, what in enumerate(shown)]))

    assert fires(strong) or not fires(weak)


@given(tables, st.lists(st.sampled_from(FEW), max_size=12), st.randoms(use_true_random=True))
def test_only_signs_made_in_a_row_fire_and_none_serves_twice(jutsus, signs, random):
    rest = f" {' '.join(signs)} "
    for name in fired(rules(*jutsus), performed(signs, random)):
        assert f" {name} " in rest
        rest = " " + rest.partition(f" {name} ")[2]


@given(tables, recognizers, st.randoms(use_true_random=True))
def test_whatever_happens_each_cast_is_released_before_the_next(jutsus, recognizer, random):
    shaken, events, t = rules(*jutsus, recognizer=recognizer), [], 0.0
    for _ in range(40):
        shown = random.choice([*FEW, *FEW, "_", "-", *DOUBTFUL])
        for _ in range(random.randint(1, 6)):
            t += random.choice([0.07, 0.1, 0.1, 0.1, 0.13, 0.6])
            events += shaken.step(frame(t, shown))
            progress = shaken.progress()
            assert 0 <= progress.time_left_s <= progress.max_gap_s
        match random.randrange(20):
            case 0:
                events += shaken.reset()
            case 1:
                events += shaken.use(table(*jutsus[1:], recognizer=recognizer))
            case 2:
                events += shaken.tick(t := t + 2)
    events = [event for event in events + shaken.finish() if isinstance(event, Cast | Release)]
    assert [type(event) for event in events] == [Cast, Release] * (len(events) // 2)
    assert [event.jutsu for event in events[::2]] == [event.jutsu for event in events[1::2]]
    assert [event.t for event in events] == sorted(event.t for event in events)


@given(st.lists(st.sampled_from(SEALS), min_size=44, max_size=60), st.randoms(use_true_random=True))
def test_a_cast_may_outlast_the_queue_and_hold_shorter_ones(signs, random):
    inner = {" ".join(signs[at : at + 3]) for at in (0, 20, len(signs) - 3)}
    jutsus = [jutsu("long", " ".join(signs)), *(jutsu(part, part) for part in inner)]
    assert fired(rules(*jutsus), performed(signs, random)) == ["long"]


@given(st.integers(0, 999), st.randoms(use_true_random=True))
def test_one_of_a_thousand(index, random):
    signs = THOUSAND[index].signs
    assert fired(rules(*THOUSAND), performed(signs, random)) == [str(index)]
