"""Gives each number to the edge that it was written for."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from recognition.graphs.reader.texts import LEAST_FIT, Texts
from recognition.graphs.reading.routes import Route
from recognition.graphs.reading.writing import Word
from recognition.ink.plane import evenly

if TYPE_CHECKING:
    from recognition.graphs.reading.scene import Scene

FARTHEST = 1.3
"""The highest cost, roughly a distance in units, at which a number is still an edge's weight."""
TOSS_UP = 0.06
SENIORITY = 0.5
"""The first number written beside an edge does not lose its place to a later one that is only a little closer."""


class Placing(NamedTuple):
    word: Word
    toss_up: bool
    """The word could nearly as well belong elsewhere."""


class Claim(NamedTuple):
    """The routes that a number could belong to, by id, cheapest first, and the placing that a lone claim gets."""

    costs: dict[str, float]
    nearest: str
    alone: Placing


def assign_weights(scene: "Scene", words: list[Word], texts: Texts) -> dict[str, Placing]:
    """The cheapest matching of numbers to routes, by route id."""
    claims = scene.memo.each(_claim, {(word, texts) for word in words if not word.owner})
    pinned = {word.owner: Placing(word, False) for word in words if word.owner}
    nearest = {claim.nearest: claim for claim in claims.values()}
    if len(nearest) == len(claims) and nearest.keys().isdisjoint(pinned):
        holders = nearest
    else:
        holders = _match(sorted(claims.values(), key=lambda claim: claim.alone.word.traces[0].order), set(pinned))
    return pinned | {
        id: claim.alone
        if id == claim.nearest and not claim.alone.toss_up
        else _placing(scene, claim, id, holders, pinned)
        for id, claim in holders.items()
    }


def _claim(scene: "Scene", wanted: tuple[Word, Texts]) -> Claim | None:
    word, texts = wanted
    if not (
        word.is_legible and (costs := places(scene, word)) and texts.read(word.characters, "number").fit >= LEAST_FIT
    ):
        return None
    ranked = {route.id: costs[route] for route in sorted(costs, key=costs.__getitem__)}
    first, second, *_ = *ranked.values(), np.inf
    toss_up = second - first < TOSS_UP or first > 0.9 * FARTHEST or _leaves_a_node(scene, word)
    return Claim(ranked, next(iter(ranked)), Placing(word, toss_up))


def _match(claims: list[Claim], barred: set[str]) -> dict[str, Claim]:
    ids = [id for id in dict.fromkeys(id for claim in claims for id in claim.costs) if id not in barred]
    columns = {id: column for column, id in enumerate(ids)}
    gains, claimed = np.zeros((len(claims), len(ids))), set()
    for row, (costs, nearest, _) in enumerate(claims):
        senior = nearest not in claimed and costs[nearest] < FARTHEST / 2
        if senior:
            claimed.add(nearest)
        for id, cost in costs.items():
            if id in columns:
                gains[row, columns[id]] = FARTHEST - cost + SENIORITY * senior
    rows, chosen = linear_sum_assignment(gains, maximize=True)
    return {
        ids[column]: claims[row]
        for row, column in zip(rows.tolist(), chosen.tolist(), strict=True)
        if gains[row, column]
    }


def _placing(scene: "Scene", claim: Claim, id: str, holders: dict[str, Claim], pinned: dict[str, Placing]) -> Placing:
    """A close call is no toss-up when the other route has a number of its own that cannot swap places."""
    word, costs = claim.alone.word, claim.costs
    losses = (
        cost
        - costs[id]
        + (holders[other].costs.get(id, FARTHEST) - holders[other].costs[other] if other in holders else 0)
        for other, cost in costs.items()
        if other != id and other not in pinned
    )
    return Placing(word, min(losses, default=1) < TOSS_UP or costs[id] > 0.9 * FARTHEST or _leaves_a_node(scene, word))


def places(scene: "Scene", word: Word) -> dict[Route, float]:
    """The cost of giving a word to each route near it: the distance, and more towards the route's ends."""
    box, costs = word.box, {}
    if any(box.union(site.box.grown(-0.2 * word.unit)) == box for site in scene.sites.near(box)):
        return {}  # It goes round a node.
    scale = max(word.unit, 1.4 * box.height)
    for route in scene.routes.near(box.grown(FARTHEST * scale)):
        if box.height > max(word.unit, 0.6 * route.length * route.unit):
            continue
        offsets = evenly(route.path, 49) - box.centre
        from_middle = np.abs(offsets)
        from_side = np.hypot(
            np.maximum(np.abs(offsets.real) - box.width / 2, 0), np.maximum(np.abs(offsets.imag) - box.height / 2, 0)
        )
        off_centre = abs(int(from_middle.argmin()) / 24 - 1)
        cost = float(from_middle.min() + from_side.min()) / 2 / scale + 0.6 * off_centre**2
        if 0 < word.traces[0].order - max(trace.order for trace in route.traces) <= 1:
            cost -= 0.15
        if cost < FARTHEST:
            costs[route] = cost
    return costs


def _leaves_a_node(scene: "Scene", word: Word) -> bool:
    """Whether a stroke starts or ends on a node, as a piece of an unread edge would."""
    reach, ends = 0.04 * word.unit, [end for trace in word.traces for end in trace.ends]
    return any(site.outline.gap_to(end) < reach for site in scene.sites.near(word.box.grown(reach)) for end in ends)
