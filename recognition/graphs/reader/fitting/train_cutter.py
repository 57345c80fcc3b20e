"""The PyTorch twin of `cutting.Cutter`, and the loop that fits it."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as entropy

from recognition.graphs.reader.fitting.examples import strokes_to_cut
from recognition.graphs.reader.fitting.writing import Glyphs
from recognition.graphs.reader.scoring.cutting import POINT_FEATURES, WIDTH

BATCH = 64
RATE = 0.006


class CutModel(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first, self.last = nn.Linear(POINT_FEATURES, WIDTH), nn.Linear(WIDTH, 2)
        self.own, self.whole = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)

    def forward(self, points: Tensor) -> tuple[Tensor, Tensor]:
        """The log odds that each stroke needs a cut, and that each of its points is on an outline."""
        seen = self.first(points).relu()
        logits = self.last((self.own(seen) + self.whole(seen.amax(1, keepdim=True))).relu())
        return logits[..., 0].mean(1), logits[..., 1]


def fit_cutter(glyphs: Glyphs, steps: int, seed: int) -> CutModel:
    """A model fitted on `steps` batches, out of as many simulated pages."""
    points, mixed, outline = map(torch.from_numpy, strokes_to_cut(glyphs, seed, steps))
    model = CutModel()
    optimiser = torch.optim.AdamW(model.parameters(), RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, steps)
    for _ in range(steps):
        rows = torch.randint(len(points), (BATCH,))
        is_mixed, is_outline = model(points[rows].float())
        missed = entropy(is_outline, outline[rows].float(), reduction="none").mean(1)
        model.zero_grad()
        (entropy(is_mixed, mixed[rows].float()) + 4 * (missed * mixed[rows]).mean()).backward()
        optimiser.step()
        schedule.step()
    return model
