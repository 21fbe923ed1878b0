"""Langton's ant and its relatives: more colours, more ants, and turmites."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, SupportsIndex

from hashlife import _native, formats, limits
from hashlife.ant import highway, journey, opening, writing
from hashlife.ant.highway import Highway
from hashlife.ant.road import Layers, Road, Strand
from hashlife.ant.rule import parse_rule
from hashlife.ant.walk import HEADINGS, Scene, Walker
from hashlife.ant.world import World
from hashlife.count import as_count, whole
from hashlife.errors import ArgumentError, HashlifeError
from hashlife.formats import files
from hashlife.pattern import Pattern
from hashlife.plane import Box, Plane
from hashlife.rule import LIFE
from hashlife.text import brief, digits

__all__ = ["Ant", "Highway", "Position"]

_PICKLE_VERSION = 1


class Position(NamedTuple):
    """Where an ant stands, and which way it faces: "N", "E", "S" or "W"."""

    x: int
    y: int
    heading: str

    def __repr__(self) -> str:
        return f"Position(x={digits(self.x)}, y={digits(self.y)}, heading={self.heading!r})"


class _Origin:
    """Step 0 of a run, and the onset once it is known. All later Ants share it."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.onset: int | None = None


class Ant:
    """One ant or more on a plane of coloured cells, after some steps. x grows right and y down.

    `rule` is a turn for each colour, such as "RL" or "LLRR", or a turmite's table, such as
    "{{{1,2,0},{0,8,0}}}". `ants` are (x, y, heading), in the order in which they move. `board` is
    (width, height), centred on (0, 0). The live cells of `start` begin with colour 1.

    An Ant never changes. It equals another with the same rule, board, ants and cells, whatever
    their steps.
    """

    def __init__(
        self,
        rule: str = "RL",
        *,
        ants: Iterable[tuple[int, int, str]] = ((0, 0, "N"),),
        board: tuple[int, int] | None = None,
        start: Pattern | None = None,
    ) -> None:
        self._scene = opening.first_scene(rule, ants, board, start)
        self._origin = _Origin(self._scene)

    @classmethod
    def _at(cls, scene: Scene, origin: _Origin) -> Ant:
        ant = cls.__new__(cls)
        ant._scene, ant._origin = scene, origin
        return ant

    @property
    def rule(self) -> str:
        """The rule in its canonical spelling: as letters if they can express it."""
        return str(self._scene.rule)

    @property
    def colours(self) -> int:
        return self._scene.rule.colours

    @property
    def board(self) -> Box | None:
        """(x, y, width, height) of the board, or None on the unbounded plane."""
        return self._scene.board

    @property
    def steps(self) -> int:
        return self._scene.steps

    @property
    def ants(self) -> tuple[Position, ...]:
        return tuple(Position(x, y, HEADINGS[pose % 4]) for x, y, pose, _ in self._scene.walkers)

    @property
    def states(self) -> tuple[int, ...]:
        """Each ant's internal state. Only a turmite has any but 0."""
        return tuple(walker.pose // 4 for walker in self._scene.walkers)

    @property
    def stopped(self) -> tuple[int | None, ...]:
        """For each ant, the step in which it met the edge of the board, or None."""
        return tuple(walker.stopped for walker in self._scene.walkers)

    @property
    def population(self) -> int:
        """How many cells are not of colour 0."""
        return self._scene.world.population

    @property
    def bounding_box(self) -> Box | None:
        """(x, y, width, height) of the cells that are not of colour 0, or None."""
        return self._scene.world.box

    @property
    def highway(self) -> Highway | None:
        """The highway that a lone ant is proved to follow for ever, now or a little later."""
        return self._highway()

    def _highway(self, progress: Callable[[int], object] | None = None) -> Highway | None:
        if self._motion is None:
            return None
        period, displacement = self._motion
        if self._origin.onset is None:
            self._origin.onset = highway.onset(self._origin.scene, period, progress)
        return Highway(self._origin.onset, period, displacement)

    @cached_property
    def _motion(self) -> tuple[int, tuple[int, int]] | None:
        return highway.endless_motion(self._scene)

    def advance(
        self, count: SupportsIndex | str, *, progress: Callable[[int], object] | None = None
    ) -> Ant:
        """The ants and cells `count` steps later. The count may be text, such as "2^100".

        During a long run, `progress` is told a few times a second how many steps are done. It may
        raise an exception to stop the run.
        """
        return self._at(journey.advance(self._scene, as_count(count), progress), self._origin)

    def to_pattern(self, colour: int | None = None) -> Pattern:
        """The cells of one colour, or by default of all but colour 0, as a Life pattern."""
        if colour is not None and not 0 < whole(colour, "a colour") < self.colours:
            raise ArgumentError(f"the colour must be from 1 to {self.colours - 1}")
        planes = (plane for own, plane in self._layers().items() if colour in (None, own))
        return Pattern(Plane.union_of(planes), LIFE)

    def _layers(self) -> dict[int, Plane]:
        """The cells of each colour but 0, in order. A colour that has none has an empty plane."""
        blank = Plane.of([])
        return {colour: self._cells.get(colour, blank) for colour in range(1, self.colours)}

    @cached_property
    def _cells(self) -> Layers:
        return self._scene.world.layers()

    def dumps(self, format: str = "rle") -> str:
        """The cells as the text of a file. More than two colours can be written only as RLE."""
        return writing.encode(self, format).decode()

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Write a file, whole or not at all. The format comes from its extension unless given."""
        target = Path(path)
        files.write_file(target, writing.encode(self, format or formats.format_of(target)))

    def _outline(self) -> tuple[object, ...]:
        moving = tuple(step is None for step in self.stopped)
        ants = self.ants, self.states, moving
        return self._scene.rule, self.board, ants, self.population, self.bounding_box

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ant):
            return NotImplemented
        return self is other or (
            self._outline() == other._outline() and self._cells == other._cells
        )

    def __hash__(self) -> int:
        return hash(self._outline())

    def __repr__(self) -> str:
        return f"<Ant: {self.rule}, step {brief(self.steps)}, population {brief(self.population)}>"

    def _repr_png_(self) -> bytes:
        """How Jupyter shows it."""
        from hashlife.render.picture import draw

        return draw(self).png()

    def __reduce__(self) -> tuple[Any, ...]:
        board = self.board and tuple(self.board)
        scenes = _packed(self._origin.scene), _packed(self._scene)
        return _unpickle, (_PICKLE_VERSION, self.rule, board, *scenes)


def _packed(scene: Scene) -> tuple[Any, ...]:
    layers = scene.world.layers(roads=False)
    return (
        scene.steps,
        [tuple(walker) for walker in scene.walkers],
        [(colour, plane.nodes(), plane.x, plane.y) for colour, plane in layers.items()],
        [(road.step, [tuple(strand) for strand in road.strands]) for road in scene.world.roads],
    )


def _unpickle(version: int, *state: Any) -> Ant:
    """Stored pickles name this function, so it can be neither moved nor renamed."""
    if version != _PICKLE_VERSION:
        raise HashlifeError(f"this pickle (version {digits(version)}) is from a newer hashlife")
    rule, board, origin, current = state

    def unpacked(steps: int, walkers: Any, planes: Any, roads: Any) -> Scene:
        world = World(
            {colour: Plane(_tree(nodes), x, y) for colour, nodes, x, y in planes},
            (Road(step, tuple(map(Strand._make, strands))) for step, strands in roads),
        )
        ants = tuple(map(Walker._make, walkers))
        return Scene(parse_rule(rule), board and Box(*board), world, ants, steps)

    return Ant._at(unpacked(*current), _Origin(unpacked(*origin)))


def _tree(nodes: bytes) -> _native.Tree:
    return _native.decode_macrocell(nodes.decode(), False, limits.TREE_LEVELS)[0]
