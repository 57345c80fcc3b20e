"""The PyTorch twin of `network.Network`, and the loop that fits it."""

from collections.abc import Iterable

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from tqdm import trange

from recognition.handwriting.features import MAP_PLANES, PATH_CHANNELS, features
from recognition.handwriting.fitting.examples import Examples
from recognition.handwriting.fitting.glyphs import Glyphs
from recognition.handwriting.network import BRANCHES, CLASSES, EMBEDDING, FORMAT, Layer

BATCH = 192
LEARNING_RATE = 4e-3
WEIGHT_DECAY = 0.05
LABEL_SMOOTHING = 0.005


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.branches = nn.ModuleList(map(_stack, BRANCHES.values(), (MAP_PLANES, PATH_CHANNELS)))
        self.embedding = nn.Sequential(nn.LazyLinear(EMBEDDING, bias=False), nn.BatchNorm1d(EMBEDDING), nn.ReLU())
        self.dropout = nn.Dropout(0.1)
        self.classes = nn.Linear(EMBEDDING, len(CLASSES))

    def forward(self, *inputs: NDArray) -> torch.Tensor:
        """Takes the arrays of `features`, whose channels come last."""
        outputs = [
            branch(torch.from_numpy(values).permute(0, 3, 1, 2)).permute(0, 2, 3, 1).flatten(1)
            for branch, values in zip(self.branches, inputs, strict=True)
        ]
        return self.classes(self.dropout(self.embedding(torch.cat(outputs, dim=1))))

    def export(self) -> dict[str, NDArray]:
        """Half-precision arrays for `Network`, with each batch normalisation folded into the layer before it."""
        blocks = {
            f"{name}{number}": block
            for name, branch in zip(BRANCHES, self.branches, strict=True)
            for number, block in enumerate(branch)
        }
        arrays = {"classes_weight": self.classes.weight.T, "classes_bias": self.classes.bias}
        for name, (linear, norm, _) in (blocks | {"embedding": self.embedding}).items():
            gain = norm.weight / (norm.running_var + norm.eps).sqrt()
            arrays[f"{name}_weight"] = linear.weight.movedim(1, -1).flatten(1).T * gain
            arrays[f"{name}_bias"] = norm.bias - norm.running_mean * gain
        halves = {name: array.detach().contiguous().half().numpy() for name, array in arrays.items()}
        return {"format": np.array(FORMAT), **halves}


def fit_network(glyphs: Glyphs, steps: int) -> Model:
    """A model fitted on `steps` batches of distorted samples."""
    torch.manual_seed(0)
    examples = Examples(glyphs)
    model = Model()
    model(*features(examples.batch(BATCH)[0]))  # gives the lazy layer its size
    model.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, total_steps=steps, pct_start=0.1, anneal_strategy="linear"
    )
    for _ in trange(steps, desc="Fitting", unit="batch", mininterval=5):
        traces, classes = examples.batch(BATCH)
        with torch.autocast("cpu", torch.bfloat16):
            logits = model(*features(traces))
        loss = nn.functional.cross_entropy(logits.float(), torch.from_numpy(classes), label_smoothing=LABEL_SMOOTHING)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return model.eval()


def _stack(layers: Iterable[Layer], channels: int) -> nn.Sequential:
    blocks = []
    for layer in layers:
        padding = int(layer.kernel[0] > 1), 1
        convolution = nn.Conv2d(channels, layer.channels, layer.kernel, layer.stride, padding, bias=False)
        blocks.append(nn.Sequential(convolution, nn.BatchNorm2d(layer.channels), nn.ReLU(inplace=True)))
        channels = layer.channels
    return nn.Sequential(*blocks)
