import dataclasses
import json
import subprocess
import sys

import pytest

import jutsud
from jutsud import paths
from jutsud.daemon.trace import TraceWriter
from jutsud.vision.observation import Box, Observation


def test_watching_a_video_gives_what_replay_prints():
    demo = paths.DATA / "demo.mp4"
    events = list(jutsud.watch(demo))
    assert "clone" in [event.jutsu for event in events if isinstance(event, jutsud.Cast)]
    replay = [sys.executable, "-m", "jutsud", "replay", demo, "--json"]
    lines = subprocess.run(replay, capture_output=True, check=True).stdout.splitlines()
    records = [dataclasses.asdict(event).items() for event in events]
    given = [{name: value for name, value in record if value is not None} for record in records]
    assert given == list(map(json.loads, lines))


def test_a_trace_and_a_table_of_ones_own_give_a_miss_and_run_nothing(tmp_path):
    table, trace, mark = tmp_path / "t.yaml", tmp_path / "trace", tmp_path / "mark"
    run = json.dumps([sys.executable, "-c", f"open({str(mark)!r}, 'w')"])
    table.write_text(f"jutsus: {{dash: {{signs: [ox, hare], cooldown: 9, do: {{run: {run}}}}}}}")
    writer = TraceWriter(trace, ())
    for frame, sign in enumerate(s for s in ["ox", "hare", None, None] * 2 for _ in range(6)):
        box, scores = (Box(0.5, 0.5, 0.2, 0.2), {sign: 0.97}) if sign else (None, {})
        writer.write(Observation(frame / 10, box, scores=scores))
    writer.close()
    cast, miss = [e for e in jutsud.watch(str(trace), table=str(table)) if e.event != "sign"]
    assert (type(cast), cast.jutsu) == (jutsud.Cast, "dash")
    assert (type(miss), miss.jutsu, miss.reason) == (jutsud.Miss, "dash", "cooldown")
    assert not mark.exists()


@pytest.mark.parametrize(
    ("source", "said"),
    [("gone.mp4", "gone.mp4: No"), ("gone.jsonl", "gone.jsonl: No"), ("no such one", "amera")],
)
def test_a_bad_source_raises_its_cause(source, said):
    with pytest.raises(jutsud.JutsudError, match=said):
        next(jutsud.watch(source))


def test_importing_the_api_loads_no_library():
    script = "from jutsud import *; import sys; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert not {b"numpy", b"pydantic", b"cv2", b"typer"} & set(loaded.split())
