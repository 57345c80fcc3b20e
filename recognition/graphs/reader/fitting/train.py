"""The PyTorch twin of `network.Network`, and the loop that fits it."""

from collections.abc import Iterator, Mapping
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel
from tqdm import trange

from recognition.graphs.reader.fitting.examples import BATCH, IGNORED, Example, batches
from recognition.graphs.reader.fitting.train_cutter import CutModel, fit_cutter
from recognition.graphs.reader.fitting.writing import Glyphs
from recognition.graphs.reader.scoring.cutting import Cutter
from recognition.graphs.reader.scoring.features import PAIR_FEATURES, SHAPE_FEATURES
from recognition.graphs.reader.scoring.neighbours import NEIGHBOURS
from recognition.graphs.reader.scoring.network import (
    FORMAT,
    HIDDEN_WIDTH,
    LINKS_ASKED,
    PAIR_WIDTH,
    PIECE_WIDTH,
    ROUNDS,
    TRAITS_ASKED,
    Link,
    Role,
    Trait,
)

MATRIX_RATE = 0.006
"""Muon's learning rate, for the hidden layers' matrices. AdamW fits the rest."""
OTHER_RATE = 0.002
WEIGHT_DECAY = 0.02
WARM_UP = 100
AVERAGED = 1 / 3
"""The weights kept are the mean over this last share of the steps. The last alone read real ink worse."""
REUSE = 6
"""Steps for each new batch: simulating one takes several times as long as learning from it."""
POOL = 1000
"""The batches kept for reuse, at 3 MB each."""
CUTTER_SHARE = 4
"""The cutter is fitted first, on this many times fewer batches, unless the fit goes on from other weights."""

_OUTPUTS = "kinds", "links"
_ASKED = torch.from_numpy(np.hstack((TRAITS_ASKED, LINKS_ASKED)))
_EMPHASIS = torch.tensor([2, 2, 1, 2, 1, 1, 2, 0.5, 3])
"""How much a piece of each role counts."""


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.cut = CutModel().requires_grad_(False)
        self.shape = _two_layers(SHAPE_FEATURES, 2 * PIECE_WIDTH, PIECE_WIDTH)
        self.pair = _two_layers(PAIR_FEATURES, 3 * PAIR_WIDTH // 2, PAIR_WIDTH)
        self.offer = nn.ModuleList(nn.Linear(PIECE_WIDTH, 2 * PAIR_WIDTH) for _ in range(ROUNDS + 1))
        self.mix = nn.ModuleList(nn.Linear(PAIR_WIDTH, PAIR_WIDTH, bias=False) for _ in range(ROUNDS + 1))
        heard = PIECE_WIDTH + 2 * PAIR_WIDTH
        self.update = nn.ModuleList(_two_layers(heard, HIDDEN_WIDTH, PIECE_WIDTH) for _ in range(ROUNDS))
        self.kinds = nn.Linear(PIECE_WIDTH, len(Role) + len(Trait))
        self.links = nn.Linear(PAIR_WIDTH, len(Link))

    def forward(self, shapes: Tensor, pairs: Tensor, neighbours: Tensor) -> tuple[Tensor, Tensor]:
        states, pairs = self.shape(shapes).float(), self.pair(pairs)
        for round in range(ROUNDS + 1):
            normal = functional.rms_norm(states, (PIECE_WIDTH,), eps=1e-5)
            own, theirs = self.offer[round](normal).chunk(2, dim=1)
            messages = _Gather.apply(theirs, neighbours).add_(own[:, None]).add_(self.mix[round](pairs)).relu_()
            if round < ROUNDS:
                pairs = pairs + messages
                states = states + self.update[round](torch.cat((normal, _Pool.apply(messages)), dim=1))
        return self.kinds(normal).float(), self.links(messages).float()

    def export(self) -> dict[str, NDArray]:
        """Half-precision arrays for `Network`."""
        return {"format": np.array(FORMAT)} | {name: array.half().numpy() for name, array in self.state_dict().items()}


class _Gather(torch.autograd.Function):
    """Picks rows. Its gradient is summed in full precision, which is also the quicker."""

    @staticmethod
    def forward(context: torch.autograd.function.FunctionCtx, values: Tensor, rows: Tensor) -> Tensor:
        context.save_for_backward(rows)
        return functional.embedding(rows, values.contiguous()).detach()

    @staticmethod
    def backward(context: torch.autograd.function.FunctionCtx, gradient: Tensor) -> tuple[Tensor, None]:
        (rows,) = context.saved_tensors
        total = torch.zeros(len(rows), gradient.shape[-1])
        return total.index_add_(0, rows.flatten(), gradient.flatten(0, 1).float()).to(gradient.dtype), None


class _Pool(torch.autograd.Function):
    """The most and the mean over each piece's neighbours, with a quicker gradient than PyTorch's own."""

    @staticmethod
    def forward(context: torch.autograd.function.FunctionCtx, messages: Tensor) -> Tensor:
        most = messages.amax(1)
        context.save_for_backward(messages, most)
        return torch.cat((most, messages.sum(1) / NEIGHBOURS), dim=1)

    @staticmethod
    def backward(context: torch.autograd.function.FunctionCtx, gradient: Tensor) -> Tensor:
        messages, most = context.saved_tensors
        of_most, of_mean = gradient[:, None].chunk(2, dim=2)
        is_most = (messages - most[:, None]).sign_().add_(1)
        return torch.addcmul(of_mean / NEIGHBOURS, is_most, of_most / is_most.sum(1, keepdim=True))


def losses(model: Model, batch: list[Tensor]) -> Tensor:
    """Of the roles, the traits, the links that pick a neighbour, and the other links."""
    shapes, pairs, neighbours, roles, traits, links = batch
    with torch.autocast("cpu", torch.bfloat16):
        kinds, scores = model(shapes.bfloat16(), pairs.bfloat16(), neighbours)
    known = roles.clamp(min=0)
    weight = (_EMPHASIS[known] * (roles != IGNORED))[:, None]
    on_traits, on_links = weight * _ASKED[known, : len(Trait)], weight * _ASKED[known, len(Trait) :]
    picks, right = scores[..., : Link.SAME], links[..., : Link.SAME]
    missed = picks.logsumexp(1) - picks.masked_fill(~right, -1e4).logsumexp(1)
    entropy = functional.binary_cross_entropy_with_logits
    others = entropy(scores[..., Link.SAME :], links[..., Link.SAME :].float(), reduction="none").sum(1)
    parts = (
        weight[:, 0] * functional.cross_entropy(kinds[:, : len(Role)], known, reduction="none"),
        on_traits * entropy(kinds[:, len(Role) :], traits.float(), reduction="none"),
        on_links[:, : Link.SAME] * missed,
        on_links[:, Link.SAME :] * others * 0.35,
    )
    return torch.stack([part.sum() for part in parts]) / BATCH


class _Batches(torch.utils.data.IterableDataset):
    def __init__(self, glyphs: Glyphs, cutter: Cutter, seed: int) -> None:
        self._glyphs, self._cutter, self._seed = glyphs, cutter, seed

    def __iter__(self) -> Iterator[Example]:
        return batches(self._glyphs, self._cutter, self._seed)


def fit(glyphs: Glyphs, steps: int, seed: int = 0, start: Mapping[str, NDArray] | None = None) -> Model:
    """A model fitted on `steps` batches. A second process simulates the pages. `start` are weights to go on from."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    model, rng = Model(), Random(seed)
    if start:
        model.load_state_dict({name: torch.from_numpy(start[name]) for name in model.state_dict()})
    else:
        model.cut.load_state_dict(fit_cutter(glyphs, steps // CUTTER_SHARE + 1, seed).state_dict())
    named = {name: each for name, each in model.named_parameters() if each.requires_grad}
    hidden = [named.pop(name) for name in list(named) if named[name].ndim == 2 and not name.startswith(_OUTPUTS)]
    optimisers = (
        torch.optim.Muon(hidden, MATRIX_RATE, WEIGHT_DECAY, ns_steps=4),
        torch.optim.AdamW(named.values(), OTHER_RATE, weight_decay=0, fused=True),
    )
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda step: min((step + 1) / WARM_UP, 1) * (1 - step / steps))
        for each in optimisers
    ]
    supply = _Batches(glyphs, Cutter(model.export()), seed)
    fresh = iter(torch.utils.data.DataLoader(supply, batch_size=None, num_workers=1, prefetch_factor=8))
    average = AveragedModel(model)
    pool: list[list[Tensor]] = []
    recent = torch.zeros(4)
    for step in (bar := trange(steps, desc="Fitting", unit="batch", mininterval=30)):
        if is_new := step % REUSE == 0 or step < WARM_UP:
            pool = [*pool[1 - POOL :], [array.clone() for array in next(fresh)]]
        parts = losses(model, pool[-1] if is_new else rng.choice(pool))
        model.zero_grad()
        parts.sum().backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        for each in (*optimisers, *schedules):
            each.step()
        if is_new:
            recent = recent.lerp(parts.detach(), 0.02)
            bar.set_postfix_str(" ".join(f"{loss:.3f}" for loss in recent.tolist()), refresh=False)
        if is_new and step >= (1 - AVERAGED) * steps:
            average.update_parameters(model)
    return average.module if average.n_averaged else model


def _two_layers(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))
