import numpy as np
import pytest

from recognition.symbols.encoding.encoder import all_packed, forward, shipped_weights
from tests.recognition.symbols.sketches import samples

torch = pytest.importorskip("torch")
pretraining = pytest.importorskip("recognition.symbols.encoding.pretraining")


@pytest.fixture(scope="module")
def task():
    return pretraining.Dealer(pretraining.TrainingSet("simulated", per_batch=8, orientations=2), samples())


@pytest.fixture(scope="module")
def network(task):
    return pretraining.fit_encoder([task], steps=2)


def test_numpy_gives_what_pytorch_gives(task, network):
    maps, _ = task.deal(np.random.default_rng(1))
    embeddings, _ = forward(maps, all_packed(network.export()))
    assert embeddings == pytest.approx(network(torch.from_numpy(maps)).detach().numpy(), abs=1e-4)


def test_fitting_gives_weights_shaped_like_the_shipped_ones(task, network):
    weights = pretraining.with_detail(network.export(), [task])
    assert {name: array.shape for name, array in all_packed(weights).items()} == {
        name: array.shape for name, array in shipped_weights().items()
    }
