"""Shape descriptions, and the vocabulary that some files of them make."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from recognition.shapes.descriptions.constraints import Rule
from recognition.shapes.descriptions.pieces import POINT_NAMES, REFERENCE_POINTS, plain
from recognition.shapes.descriptions.wording import a, point_of

LIKENESS = 0.66
ARROW_POINTS = {"head", "tail"}
END_POINTS = ARROW_POINTS | {name for name in REFERENCE_POINTS if "end" in name}
ENDLESS = ("circle", "ellipse", "rectangle", "square", "diamond", "triangle", "polygon", "star", "dot", "text")
"""How the plain names of the base types that have no ends finish."""
MAX_PRIMITIVES = 256
"""In one description, with those of the descriptions that it uses."""


class Source(NamedTuple):
    """The file and the line that something was read from."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file


class DescriptionError(ValueError):
    """A mistake in a description. The message starts with its file and line."""

    def __init__(self, source: Source, cause: str) -> None:
        super().__init__(f"{source}: {cause}")
        self.file, self.line, self.cause = source.file, source.line, cause


class Component(NamedTuple):
    """`settings` holds the further XML attributes that its type takes, such as a Text's value."""

    name: str
    type: str
    settings: Mapping[str, str]
    source: Source


class Param(NamedTuple):
    """A component by its position, or a point or part of it by its plain name.

    `title` is as the file spells it, and `words` is for the person who is drawing.
    """

    component: int
    reference: str | None
    title: str
    words: str
    source: Source


class Constraint(NamedTuple):
    """A rule on some components. `multiplier` scales its threshold."""

    rule: Rule
    params: tuple[Param, ...]
    multiplier: float

    @property
    def sentence(self) -> str:
        """What the constraint asks for, in plain words."""
        of_points = self.rule.name.endswith("Coincident")
        return self.rule.sentence(
            [point_of(each.words, "Center") if of_points and not each.reference else each.words for each in self.params]
        )


@dataclass(frozen=True, eq=False)
class Description:
    """One shape: its components, the constraints among them, and `aliases` for their points and parts."""

    name: str
    title: str
    is_a: tuple[str, ...]
    attributes: dict[str, str]
    components: tuple[Component, ...]
    constraints: tuple[Constraint, ...]
    aliases: dict[str, Param]
    source: Source

    @property
    def part_names(self) -> set[str]:
        """The plain names by which other descriptions may refer to its parts."""
        return {plain(name) for name in (*self.aliases, *(component.name for component in self.components))}


def suggestion(name: str, known: Iterable[str], choices: Iterable[str] = ()) -> str:
    """The known name that is nearest to a mistaken one, or else the choices."""
    spelled = {plain(each): each for each in known}
    if close := get_close_matches(plain(name), spelled, n=1, cutoff=LIKENESS):
        return f"; did you mean {spelled[close[0]]!r}?"
    return f"; choose from {listed}" if (listed := ", ".join(choices)) else ""


class Vocabulary:
    """Descriptions that have been checked against each other, each after those that it uses.

    `base_types` are the types of component that need no description. `warnings` are sentences with file and line.
    """

    def __init__(
        self,
        descriptions: Sequence[Description],
        base_types: Iterable[str],
        warnings: Sequence[str],
        is_stored: bool = False,
    ) -> None:
        self.warnings, self._is_stored = list(warnings), is_stored
        self._base = {plain(name): name for name in base_types}
        self._kinds: dict[str, list[Description]] = {}
        named: dict[str, Description] = {}
        for description in descriptions:
            if (earlier := named.setdefault(plain(description.name), description)) is not description:
                raise DescriptionError(description.source, f"{description.name!r} is already at {earlier.source}")
            if plain(description.name) in self._base:
                raise DescriptionError(description.source, f"{description.name!r} is a primitive; choose another name")
        for description in descriptions:
            for kind in _ancestry(description, named):
                self._kinds.setdefault(kind, []).append(description)
        for description in descriptions:
            self._check(description)
        self.descriptions = self._in_order(descriptions)

    def of_type(self, name: str) -> list[Description]:
        """The description of that name, and those that are one through isA. A base type has none."""
        return [] if plain(name) in self._base else self._kinds.get(plain(name), [])

    def _check(self, description: Description) -> None:
        for component in description.components:
            if plain(component.type) not in self._base and not self.of_type(component.type):
                known = [*self._base.values(), *(each.name for kind in self._kinds.values() for each in kind)]
                choices = [*self._base.values(), "or your descriptions"]
                cause = f"there is no type {component.type!r}{suggestion(component.type, known, choices)}"
                raise DescriptionError(component.source, cause)
        params = [param for constraint in description.constraints for param in constraint.params]
        for param in (*params, *description.aliases.values()):
            if param.reference is not None and param.reference not in REFERENCE_POINTS:
                players = self.of_type(description.components[param.component].type)
                if not players or any(param.reference not in player.part_names for player in players):
                    known = [*POINT_NAMES, *(each.name for player in players[:1] for each in player.components)]
                    cause = f"there is no reference point {param.title!r}{suggestion(param.reference, known, known)}"
                    raise DescriptionError(param.source, cause)
            elif param.reference in END_POINTS:
                lack = self._lack(param, description.components[param.component].type)
                error = DescriptionError(param.source, f"there is no reference point {param.title!r}, as {lack}")
                if lack and not self._is_stored:
                    raise error
                self.warnings += [str(error)] * bool(lack)

    def _lack(self, param: Param, kind: str) -> str:
        """Why the type does not have that end, if it does not. A part of a description may have any name."""
        players, reference = self.of_type(kind), param.reference or ""
        if players and all(reference in player.part_names for player in players):
            return ""
        leading = [player.components[0].type for player in players] or [kind]
        if reference in ARROW_POINTS and any(plain(each) != "arrow" for each in leading):
            return "only an Arrow has it"
        is_endless = not players and plain(kind).endswith(ENDLESS)
        return f"{a(kind)} has no ends; use a point of its box, such as 'TopCenter'" * is_endless

    def _in_order(self, descriptions: Sequence[Description]) -> list[Description]:
        uses = {each: dict.fromkeys(u for c in each.components for u in self.of_type(c.type)) for each in descriptions}
        try:
            ordered = list(TopologicalSorter(uses).static_order())
        except CycleError as error:
            cycle = error.args[1][::-1]
            chain = " uses ".join(each.name for each in cycle)
            raise DescriptionError(cycle[0].source, f"a description cannot use itself: {chain}") from None
        sizes: dict[Description, int] = {}
        for each in ordered:
            sizes[each] = sum(max((sizes[u] for u in self.of_type(c.type)), default=1) for c in each.components)
            if sizes[each] > MAX_PRIMITIVES:
                raise DescriptionError(each.source, f"{each.name!r} comes to more than {MAX_PRIMITIVES} primitives")
        return ordered


def _ancestry(description: Description, named: Mapping[str, Description]) -> set[str]:
    """The plain names of the description and of everything that it is, however indirectly."""
    found, waiting = set(), [plain(description.name)]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += map(plain, named[name].is_a if name in named else ())
    return found
