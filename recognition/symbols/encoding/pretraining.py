"""Fits the encoder with PyTorch, as a classifier of several public sets at once."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional
from tqdm import trange

from recognition.ink.sample import Sample
from recognition.symbols.encoding.encoder import DETAIL, EMBEDDING, LAST_SIDE, LAYERS, SIDE, all_packed, forward
from recognition.symbols.encoding.maps import PLANES, Marks
from recognition.symbols.encoding.traces import Floats, Traces

COSINE_SCALE = 20.0
COSINE_MARGIN = 0.1
MATRIX_RATE = 0.004
OTHER_RATE = 0.01
WEIGHT_DECAY = 0.1
WARM_UP = 0.03  # share of the steps
DISTORTION = 1.25
DRAWN_AT_ONCE = 32
DETAIL_BATCHES = 25


class TrainingSet(NamedTuple):
    """A set to learn from. Each mirrored or turned version of a class counts as a class of its own."""

    file: str
    per_batch: int
    orientations: int


SOURCES = (
    TrainingSet("symbols/omniglot-other.jsonl.gz", 208, 8),
    TrainingSet("symbols/detexify.jsonl.gz", 104, 2),
    TrainingSet("characters/unipen.jsonl.gz", 40, 8),
    TrainingSet("symbols/quickdraw.jsonl.gz", 32, 1),
)


class Dealer:
    """One source's sketches, dealt out in random orientations."""

    def __init__(self, source: TrainingSet, samples: Iterable[Sample]) -> None:
        self.source = source
        self.traces, labels = zip(*((Traces.of(sample.strokes), sample.label) for sample in samples), strict=True)
        names, self.classes = np.unique(labels, return_inverse=True)
        self.class_count = len(names) * source.orientations

    def deal(self, random: np.random.Generator) -> tuple[Floats, NDArray[np.intp]]:
        """Maps of distorted sketches, and their classes."""
        picks = sorted(
            random.choice(len(self.traces), self.source.per_batch), key=lambda pick: self.traces[pick].points.size
        )
        orientations = random.integers(self.source.orientations, size=len(picks))
        singles = [_orient(self.traces[pick], way) for pick, way in zip(picks, orientations.tolist(), strict=True)]
        maps = [
            Marks.of(Traces.stack(singles[first : first + DRAWN_AT_ONCE]).distorted(random, DISTORTION)).maps(SIDE)
            for first in range(0, len(singles), DRAWN_AT_ONCE)
        ]
        return np.concatenate(maps), self.classes[picks] * self.source.orientations + orientations


def _orient(traces: Traces, way: int) -> Traces:
    points = 1j * traces.points.conj() if way % 2 else traces.points
    return Traces(points * 1j ** (way // 2), traces.strokes)


class TrainableEncoder(nn.Module):
    """The encoder with batch normalisation. Kernels are matrices, as Muon and NumPy both want them."""

    def __init__(self) -> None:
        super().__init__()
        inputs = [PLANES, *(layer.channels for layer in LAYERS)]
        shapes = [(layer.channels, layer.kernel**2 * before) for layer, before in zip(LAYERS, inputs, strict=False)]
        shapes.append((EMBEDDING, LAST_SIDE**2 * inputs[-1]))
        self.kernels = nn.ParameterList(torch.randn(shape) / shape[1] ** 0.5 for shape in shapes)
        self.norms = nn.ModuleList([*(nn.BatchNorm2d(layer.channels) for layer in LAYERS), nn.BatchNorm1d(EMBEDDING)])

    def forward(self, maps: torch.Tensor) -> torch.Tensor:
        """Shape (sketches, SIDE, SIDE, PLANES) to unit vectors, shape (sketches, EMBEDDING)."""
        cells = maps.permute(0, 3, 1, 2)
        for layer, kernel, norm in zip(LAYERS, self.kernels, self.norms, strict=False):
            filters = kernel.view(layer.channels, layer.kernel, layer.kernel, -1).permute(0, 3, 1, 2)
            cells = norm(functional.conv2d(cells, filters, stride=layer.stride, padding=1)).relu_()
        vectors = functional.linear(cells.permute(0, 2, 3, 1).flatten(1), self.kernels[-1])
        return functional.normalize(self.norms[-1](vectors.float()))

    def export(self) -> dict[str, Floats]:
        """Weights for `encoder.forward`, with the normalisation folded in."""
        weights = {}
        for name, kernel, norm in zip([*range(len(LAYERS)), "_out"], self.kernels, self.norms, strict=True):
            gain = norm.weight / (norm.running_var + norm.eps).sqrt()
            weights[f"kernel{name}"] = (kernel.T * gain).detach().contiguous().numpy()
            weights[f"bias{name}"] = (norm.bias - norm.running_mean * gain).detach().numpy()
        return weights


def fit_encoder(tasks: Sequence[Dealer], steps: int) -> TrainableEncoder:
    """Train a cosine softmax for each task on top of one shared network."""
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    network = TrainableEncoder()
    heads = [nn.Parameter(torch.randn(task.class_count, EMBEDDING) * 0.05) for task in tasks]
    optimisers = [
        torch.optim.Muon(network.kernels, MATRIX_RATE, WEIGHT_DECAY, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
        torch.optim.Adam([*network.norms.parameters(), *heads], OTHER_RATE, fused=True),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / steps / WARM_UP, 1 - step / steps))
        for optimiser in optimisers
    ]
    for _ in (bar := trange(steps, desc="Fitting the encoder", mininterval=1)):
        maps, classes = zip(*(task.deal(random) for task in tasks), strict=True)
        with torch.autocast("cpu", torch.bfloat16):
            vectors = network(torch.from_numpy(np.concatenate(maps)))
            parts = vectors.split([len(part) for part in classes])
            loss = torch.stack([*map(_loss, parts, heads, map(torch.from_numpy, classes))]).sum() / len(vectors)
        loss.backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        bar.set_postfix(loss=f"{loss.item():.2f}", refresh=False)
    return network.eval()


def with_detail(weights: dict[str, Floats], tasks: Sequence[Dealer]) -> dict[str, Floats]:
    """The network's weights, and the principal components of its middle layer."""
    random = np.random.default_rng(0)
    batches = (task.deal(random)[0] for _ in range(DETAIL_BATCHES) for task in tasks)
    packed = all_packed(weights)
    middles = np.concatenate([forward(maps, packed)[1] for maps in batches])
    axes = np.linalg.eigh(np.cov(middles, rowvar=False))[1][:, -DETAIL:].astype(np.float32)
    return weights | {"kernel_detail": axes, "bias_detail": -middles.mean(axis=0) @ axes}


def _loss(vectors: torch.Tensor, head: torch.Tensor, classes: torch.Tensor) -> torch.Tensor:
    logits = functional.linear(vectors * COSINE_SCALE, functional.normalize(head)).float()
    logits[torch.arange(len(classes)), classes] -= COSINE_SCALE * COSINE_MARGIN
    return functional.cross_entropy(logits, classes, reduction="sum")
