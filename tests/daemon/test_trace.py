import numpy as np
import pytest

from jutsud.daemon.trace import TraceWriter, is_trace, read_header, read_trace
from jutsud.errors import JutsudError
from jutsud.vision.observation import Box, Hand, Observation

HAND = Hand(np.linspace(0, 1, 63, dtype="f").reshape(21, 3), np.linspace(0, 1, 20, dtype="f"))
SEEN = Observation(
    500.1, Box(0.5, 0.4, 0.2, 0.3), (HAND,), {"ram": 0.75, "拍手": 0.125}, 0.25, 1.5, 7
)


@pytest.fixture
def trace(tmp_path):
    writer = TraceWriter(tmp_path / "bug.txt", ("拍手",), ("ram",))
    writer.write(Observation(500.0, aspect=1.5))
    writer.write(SEEN)
    writer.close()
    return tmp_path / "bug.txt"


def test_what_is_written_is_read_back_from_time_zero(trace):
    assert is_trace(trace)
    assert (read_header(trace).taught, read_header(trace).calibrated) == (("拍手",), ("ram",))
    empty, seen = read_trace(trace)
    assert empty == Observation(0.0, aspect=1.5)
    assert (seen.t, seen.box, seen.scores) == (0.1, SEEN.box, SEEN.scores)
    assert (seen.brightness, seen.aspect, seen.track) == (0.25, 1.5, 7)
    np.testing.assert_allclose(seen.hands[0].landmarks, HAND.landmarks, atol=1e-6)
    np.testing.assert_allclose(seen.hands[0].embedding, HAND.embedding, atol=1e-6)


def test_a_trace_with_no_tracks_and_no_calibration_opens(trace):
    older = trace.read_bytes().replace(b',"track":7', b"").replace(b',"calibrated":["ram"]', b"")
    trace.write_bytes(older)
    assert read_header(trace).calibrated == ()
    assert [seen.track for seen in read_trace(trace)] == [None, None]


def test_a_last_line_cut_short_is_forgiven(trace):
    trace.write_bytes(trace.read_bytes()[:-40])
    assert len(list(read_trace(trace))) == 1


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [(b'"version":1', b'"version":2', "version 2"), (b"0.75", b"NaN", ":3: the trace is damaged")],
)
def test_a_newer_or_damaged_trace_is_refused(trace, old, new, said):
    trace.write_bytes(trace.read_bytes().replace(old, new))
    with pytest.raises(JutsudError, match=said):
        list(read_trace(trace))


def test_another_kind_of_file_is_never_overwritten(tmp_path):
    (tmp_path / "cast.mp4").write_bytes(b"my only recording")
    with pytest.raises(JutsudError, match="not a trace"):
        TraceWriter(tmp_path / "cast.mp4", ())
    assert (tmp_path / "cast.mp4").read_bytes() == b"my only recording"
