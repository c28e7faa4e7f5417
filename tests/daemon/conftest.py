from contextlib import ExitStack

import pytest

from tests.daemon.rig import TABLE, Rig


@pytest.fixture
def make_rig(tmp_path):
    with ExitStack() as stack:

        def make(table=TABLE, **options):
            (tmp_path / "table.yaml").write_text(table)
            rig = Rig(tmp_path / "table.yaml", **options)
            stack.enter_context(rig.engine.performer)
            rig.turn()
            return rig

        yield make


@pytest.fixture
def rig(make_rig):
    return make_rig()
