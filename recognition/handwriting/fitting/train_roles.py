"""Fits `roles.RoleNetwork` on composed labels, as a fitted character network sees them."""

from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from tqdm import trange

from recognition.handwriting.features import trace
from recognition.handwriting.fitting.glyphs import Glyphs
from recognition.handwriting.fitting.lines import Lines
from recognition.handwriting.layout import Line
from recognition.handwriting.network import TEMPERATURE, Network, softmax
from recognition.handwriting.roles import HIDDEN, ROLES, WRONG, role_features

BATCH = 512
EPOCHS = 10
LEARNING_RATE = 3e-3
WEIGHT_DECAY = 0.1
LABEL_SMOOTHING = 0.001


def role_examples(glyphs: Glyphs, network: Network, count: int) -> tuple[NDArray[np.float16], NDArray[np.int64]]:
    """The features and the index in ROLES of every group of `count` composed labels."""
    lines, rows, roles = Lines(glyphs), [], []
    for _ in trange(count, desc="Composing", unit="label", mininterval=5):
        ink, truth = lines.compose()
        line = Line(ink)
        traces = np.array([trace([ink[i] for i in group]) for group in line.groups])
        shapes = softmax(network.logits(network.embed(traces)) / TEMPERATURE)
        rows.append(role_features(line, shapes).astype(np.float16))
        roles += [ROLES.index(truth.get(group, WRONG)) for group in line.groups]
    return np.concatenate(rows), np.array(roles)


def fit_roles(rows: NDArray[np.float16], roles: NDArray[np.int64]) -> dict[str, NDArray]:
    """The half-precision arrays of a `RoleNetwork`."""
    torch.manual_seed(0)
    inputs, targets = torch.from_numpy(rows), torch.from_numpy(roles)
    layers = [nn.Linear(*sizes) for sizes in pairwise((rows.shape[1], *HIDDEN, len(ROLES)))]
    model = nn.Sequential(*(module for layer in layers[:-1] for module in (layer, nn.ReLU())), layers[-1])
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(rows)).split(BATCH)]
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, len(batches), anneal_strategy="linear")
    for batch in batches:
        loss = nn.functional.cross_entropy(
            model(inputs[batch].float()), targets[batch], label_smoothing=LABEL_SMOOTHING
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    arrays = {f"weight{i}": layer.weight.T for i, layer in enumerate(layers)}
    arrays |= {f"bias{i}": layer.bias for i, layer in enumerate(layers)}
    return {name: array.detach().contiguous().half().numpy() for name, array in arrays.items()}
