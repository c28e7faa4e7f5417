import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jutsud import paths, signs
from jutsud.table import keys, model, review
from jutsud.table.loading import build_table, parse_document, parse_table
from jutsud.table.problems import TableError

UNHURRIED = settings(suppress_health_check=[HealthCheck.too_slow])
STARTER = paths.STARTER_TABLE.read_bytes()
FIELDS = [
    "settings", "jutsus", "profiles", "signs", "do", "when", "app", "for", "cooldown", "camera",
    "models", "confidence", "pause_hotkey", "<<", "ox", "1", "", *model.ACTIONS,
]  # fmt: skip

texts = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), min_size=1)
texts |= st.sampled_from(["yes", "null", "~", "010", "1_000", ".inf", "4:20"])
anything = st.recursive(
    st.none() | st.sampled_from(FIELDS) | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS), inner),
    max_leaves=6,
)


def loads_or_is_refused_by_line(source):
    try:
        document = parse_document(source, paths.STARTER_TABLE)
        review.warnings(build_table(document, paths.STARTER_TABLE, ()), document)
    except TableError as error:
        assert error.problems
        assert len(str(error).splitlines()) == len(error.problems)
        assert all(1 <= problem.line <= len(source.splitlines()) + 2 for problem in error.problems)


@UNHURRIED
@given(
    name=texts.filter(lambda name: name != "<<"),
    text=texts,
    cast=st.lists(st.sampled_from(signs.BUILT_IN), min_size=1),
    chord=st.lists(st.sampled_from(keys.NAMED_KEYS), min_size=1, max_size=3, unique=True),
    ms=st.integers(0, 100_000),
    flow=st.booleans(),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_what_is_written_is_what_is_read(name, text, cast, chord, ms, flow, encoding):
    do = [{"type": text}, {"key": " + ".join(chord).title()}]
    data = {"jutsus": {name: {"signs": cast, "do": do, "cooldown": f"{ms}ms"}}}
    source = yaml.dump(data, Dumper=yaml.CSafeDumper, default_flow_style=flow, allow_unicode=True)
    actions = model.Type(text=text), model.Key(chord=tuple(chord))
    expected = model.Jutsu(name=name, signs=tuple(cast), do=actions, cooldown_s=ms / 1000)
    assert parse_table(source.encode(encoding)).jutsus == {name: expected}


@settings(UNHURRIED, max_examples=300)
@given(
    st.integers(0, len(STARTER)), st.integers(0, 9), st.binary(max_size=3) | texts.map(str.encode)
)
def test_a_damaged_table_never_crashes(at, length, insert):
    loads_or_is_refused_by_line(STARTER[:at] + insert + STARTER[at + length :])


@settings(UNHURRIED, max_examples=200)
@given(anything, st.sampled_from(FIELDS))
def test_any_shape_at_any_place_never_crashes(value, field):
    for data in [
        value,
        {"settings": {field: value}},
        {"jutsus": {"it": {"signs": "ox", "do": {"key": "a"}, field: value}}},
        {"jutsus": {"it": {"signs": "ox", "do": [{field: value}]}}},
        {"profiles": {field: {field: value}}},
    ]:
        loads_or_is_refused_by_line(yaml.dump(data, Dumper=yaml.CSafeDumper).encode())
