"""No fold sees what it is tested on, and what ships runs on the quick path."""

import numpy as np
import pytest
from ai_edge_litert.interpreter import Interpreter

from jutsud import paths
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


@pytest.mark.parametrize("name", ["detector", "crop"])
def test_xnnpack_takes_a_picture_network_in_one_piece(name):
    """An operator that it leaves to LiteRT's own kernels costs more than all the rest."""
    interpreter = Interpreter(model_content=(paths.MODELS / f"{name}.tflite").read_bytes())
    interpreter.allocate_tensors()
    assert [op["op_name"] for op in interpreter._get_ops_details()].count("DELEGATE") == 1


def test_each_person_is_in_one_fold_and_the_teach_letters_in_no_training(corpus):
    photos = index.photos(corpus)
    assert len({(p.person, p.fold) for p in photos}) == len({p.person for p in photos})
    assert {p.path.name[0] for p in photos if not index.trainable(p)} == set("qstwxy")
