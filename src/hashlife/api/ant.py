"""Ant: Langton's ant and its relatives, as users see them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, SupportsIndex

from hashlife.ants import writing
from hashlife.ants.colony import Colony, first_snapshot
from hashlife.ants.highway import AntCycle, Highway
from hashlife.api.pattern import Pattern, configuration_of
from hashlife.cells.box import Box
from hashlife.configuration import Configuration
from hashlife.formats import saving
from hashlife.formats.document import Document
from hashlife.pickling import reduced, stored_as
from hashlife.rules.families.life_like import LIFE
from hashlife.support import arguments, files
from hashlife.support.control import Control
from hashlife.support.counts import as_count, whole
from hashlife.support.errors import ArgumentError
from hashlife.support.text import brief, digits


@stored_as("Position")
class Position(NamedTuple):
    """Where an ant stands, and which way it faces: "N", "E", "S" or "W"."""

    x: int
    y: int
    heading: str

    def __repr__(self) -> str:
        return f"Position(x={digits(self.x)}, y={digits(self.y)}, heading={self.heading!r})"


class Ant:
    """One ant or more on a plane of coloured cells, after some steps. x grows right and y down.

    `rule` is a turn for each colour, such as "RL" or "LLRR", or a turmite's table, such as
    "{{{1,2,0},{0,8,0}}}". `ants` are (x, y, heading), in the order in which they move. `board` is
    (width, height), centred on (0, 0). The states of `start` are the first colours.

    An Ant never changes. It equals another with the same rule, board, ants and cells, whatever
    their steps.

    It is hashable, picklable and safe to share between threads. `advance` shares the cells that did
    not change, so many short calls are cheap. `draw`, `animate`, `play` and `view` all take one.

    Unlike the command, it does not centre `start` on a board. `start.on_board(width, height)` does.

    >>> pair = hashlife.Ant("RLR", ants=[(0, 0, "N"), (10, 5, "W")], board=(200, 200))
    >>> x, y, heading = pair.advance(1).ants[0]
    >>> x, y, heading
    (1, 0, 'E')
    """

    def __init__(
        self,
        rule: str = "RL",
        *,
        ants: Iterable[tuple[int, int, str]] = ((0, 0, "N"),),
        board: tuple[int, int] | None = None,
        start: Pattern | None = None,
    ) -> None:
        if start is not None and not isinstance(start, Pattern):
            raise ArgumentError("the start must be a Pattern, such as hashlife.load() gives")
        cells = None if start is None else configuration_of(start)
        ants = arguments.items(ants, "the ants")
        self._colony = Colony(first_snapshot(rule, ants, board, cells))

    @property
    def rule(self) -> str:
        """The rule in its canonical spelling: as letters if they can express it."""
        return str(self._colony.snapshot.rule)

    @property
    def colours(self) -> int:
        return self._colony.snapshot.rule.colours

    @property
    def board(self) -> Box | None:
        """(x, y, width, height) of the board, or None on the unbounded plane."""
        return self._colony.snapshot.board

    @property
    def steps(self) -> int:
        return self._colony.snapshot.steps

    @property
    def ants(self) -> tuple[Position, ...]:
        return tuple(map(Position._make, self._colony.positions))

    @property
    def states(self) -> tuple[int, ...]:
        """Each ant's internal state. Only a turmite has any but 0."""
        return tuple(walker.pose // 4 for walker in self._colony.snapshot.walkers)

    @property
    def stopped(self) -> tuple[int | None, ...]:
        """For each ant, the step in which it halted or met the edge of the board, or None."""
        return tuple(walker.stopped for walker in self._colony.snapshot.walkers)

    @property
    def population(self) -> int:
        """How many cells are not of colour 0."""
        return self._colony.snapshot.world.population

    @property
    def bounding_box(self) -> Box | None:
        """(x, y, width, height) of the cells that are not of colour 0, or None."""
        return self._colony.snapshot.world.box

    @property
    def highway(self) -> Highway | None:
        """The highway that a lone ant is proved to follow for ever, now or a little later."""
        return self._colony.highway()

    @property
    def cycle(self) -> AntCycle | None:
        """How a lone ant is proved to repeat on the spot for ever, now or a little later."""
        return self._colony.cycle()

    def advance(
        self,
        count: SupportsIndex | str,
        *,
        progress: Callable[[int], object] | None = None,
        checkpoint: str | os.PathLike[str] | None = None,
    ) -> Ant:
        """The ants and cells `count` steps later. The count may be text, such as "2^100".

        During a long run, `progress` is told a few times a second how many steps are done. It may
        raise an exception to stop the run.

        The run is saved in the file `checkpoint` now and then, and however it ends. If the file is
        there already, the run goes on from it.
        """
        count = as_count(count)
        control = Control.of(progress, self._colony.snapshot.steps)
        if checkpoint is None:
            return ant_of(self._colony.advance(count, control))
        from hashlife.runs.ants import AntRun

        job = AntRun(self._colony, count, files.as_path(checkpoint))
        with job.saving():
            return ant_of(job.reach(count, control))

    def to_pattern(self, colour: int | None = None) -> Pattern:
        """The cells of one colour, or by default of all but colour 0, as a Life pattern."""
        if colour is not None and not 0 < whole(colour, "a colour") < self.colours:
            raise ArgumentError(f"the colour must be from 1 to {self.colours - 1}")
        return Pattern(Document(Configuration(self._colony.cells(colour), LIFE)))

    def dumps(self, format: str = "rle", *, bare: bool = False) -> str:
        """The cells as the text of a file. More than two colours need RLE or a macrocell."""
        arguments.text(format, "a format")
        bare = arguments.flag(bare, "bare")
        return writing.encode(self._colony, format, bare=bare).decode()

    def save(
        self, path: str | os.PathLike[str], format: str | None = None, *, bare: bool = False
    ) -> None:
        """Write a file, whole or not at all. The format comes from its extension unless given."""
        arguments.optional_text(format, "a format")
        target = files.as_path(path)
        bare = arguments.flag(bare, "bare")
        pieces = writing.pieces(self._colony, format or saving.format_of(target), bare=bare)
        files.write_file(target, pieces)

    def _summary(self) -> tuple[object, ...]:
        """All that equal Ants have in common and that is quick to find."""
        moving = tuple(step is None for step in self.stopped)
        ants = self.ants, self.states, moving
        return self._colony.snapshot.rule, self.board, ants, self.population, self.bounding_box

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ant):
            return NotImplemented
        return self is other or (
            self._summary() == other._summary() and self._colony.layers == other._colony.layers
        )

    def __hash__(self) -> int:
        return hash(self._summary())

    def __repr__(self) -> str:
        return f"<Ant: {self.rule}, step {brief(self.steps)}, population {brief(self.population)}>"

    def _repr_png_(self) -> bytes:
        """The picture by which Jupyter shows an Ant."""
        from hashlife.render.picture import notebook_png
        from hashlife.render.scenes.ants import AntScene

        return notebook_png(AntScene(self._colony))

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced("Ant", self)


def colony_of(ant: Ant) -> Colony:
    """The internal value that an Ant wraps."""
    return ant._colony


def ant_of(colony: Colony) -> Ant:
    """The Ant that wraps an internal value."""
    ant = Ant.__new__(Ant)
    ant._colony = colony
    return ant
