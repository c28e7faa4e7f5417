"""What is trained in Keras is what runs on LiteRT, and no fold sees what it is tested on."""

import numpy as np
import pytest

from jutsud.sequence.lstm import INPUTS, QUEUE_SLOTS, LstmScorer
from jutsud.vision.network import Network
from jutsud.vision.observation import Box, Observation
from training import corpus as index
from training.images.library import BASE, Library, shot


def test_the_lstm_gives_the_same_output_in_keras_and_on_litert(tmp_path):
    import keras

    from training.export import export
    from training.nets.small import lstm

    keras.utils.set_random_seed(0)
    trained, shipped = lstm(), lstm(to_ship=True)
    trained.set_weights([3 * array for array in trained.get_weights()])
    shipped.set_weights(trained.get_weights())
    export(shipped, (QUEUE_SLOTS, INPUTS), tmp_path / "lstm.tflite")
    queues = np.random.default_rng(0).random((20, QUEUE_SLOTS, INPUTS), np.float32)
    expected, network = np.asarray(trained(queues))[:, -1, 0], Network(tmp_path / "lstm.tflite")
    assert np.ptp(expected) > 0.05
    assert [network(queue)[0][0] for queue in queues] == pytest.approx(expected, abs=1e-4)


def test_the_lstm_trains_from_observations(tmp_path):
    from training.train_lstm import Footage, train

    def take(sign):
        return [Observation(0, Box(0.5, 0.5, 0.2, 0.2), scores={sign: 0.9})] * 10

    idle = [[(Observation(0), None)] * 10]
    train([Footage([(s, take(s)) for s in ("ram", "ox", "dog")], idle, idle)], tmp_path, 0, 500)
    scorer = LstmScorer(tmp_path)
    assert [scorer.step(one) for one in take("taught")[:4]][-1]["taught"] > 0.8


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
