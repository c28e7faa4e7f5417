"""Rendered hands through the real vision, as benchmarks/steering.py has them."""

import pytest


@pytest.fixture
def player(mesh):
    from benchmarks.steering import Session

    def cast(sign):
        session = Session(seed=1, sign=sign)
        session.sways = False
        assert session.cast()
        return session

    return cast


def test_a_fist_and_a_wide_seal_move_the_pointer_alike(player):
    def moved_px(sign):
        session = player(sign)
        session.move(8, 0.4)
        return session.screen.places[-1].real - session.screen.places[0].real

    assert 300 < moved_px("fist") == pytest.approx(moved_px("horse"), rel=0.35)


def test_the_pointer_stays_put_as_a_fist_opens(player):
    session = player("fist")
    assert session.click()
    [(flick_px, off_px)] = session.slips_px
    assert flick_px < 20
    assert off_px <= 2
