"""No fold sees what it is tested on."""

import numpy as np
import pytest

from jutsud.vision.observation import Box
from training import corpus as index
from training.images.library import BASE, Library, shot


@pytest.mark.parametrize("stage", [BASE, *index.FOLDS])
def test_a_stage_never_draws_what_it_is_tested_on(stage):
    image, hands = np.zeros((8, 8, 3), np.uint8), [(Box(0.5, 0.5, 0.5, 0.5), "ram")]
    library = Library([shot(image, hands, str(f), f) for f in (None, *index.FOLDS)], stage)
    rng = np.random.default_rng(0)
    drawn = {library.draw("seal", rng)[0].fold for _ in range(99)}
    drawn |= {library.scene(rng).fold for _ in range(99)}
    assert drawn == ({None} if stage == BASE else {None, *index.FOLDS} - {stage})


def test_each_person_is_in_one_fold_and_the_teach_letters_in_no_training(corpus):
    photos = index.photos(corpus)
    assert len({(p.person, p.fold) for p in photos}) == len({p.person for p in photos})
    assert {p.path.name[0] for p in photos if not index.trainable(p)} == set("qstwxy")
