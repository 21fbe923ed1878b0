"""Ants at one step of a run, with what is worked out about them on demand."""

from __future__ import annotations

from functools import cached_property

from hashlife.ants import highway, journey
from hashlife.ants.highway import Highway
from hashlife.ants.road import Layers
from hashlife.ants.walk import HEADINGS, Snapshot
from hashlife.cells.box import Cell
from hashlife.cells.plane import Plane
from hashlife.support.control import UNWATCHED, Control


class Origin:
    """Step 0 of a run, and the onset of its highway once that is known. All its steps share it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.onset: int | None = None


class Colony:
    """A snapshot that remembers where its run began. It never changes."""

    def __init__(self, snapshot: Snapshot, origin: Origin | None = None) -> None:
        self.snapshot = snapshot
        self.origin = origin or Origin(snapshot)

    def advance(self, count: int, control: Control = UNWATCHED) -> Colony:
        return Colony(journey.advance(self.snapshot, count, control), self.origin)

    @property
    def positions(self) -> list[tuple[int, int, str]]:
        """Each ant's x, y and heading."""
        return [(x, y, HEADINGS[pose % 4]) for x, y, pose, _ in self.snapshot.walkers]

    @cached_property
    def layers(self) -> Layers:
        """The cells of each colour but 0, in order. A colour that has no cells is left out."""
        return self.snapshot.world.layers()

    def highway(self, control: Control = UNWATCHED) -> Highway | None:
        """The highway that a lone ant is proved to follow for ever, now or a little later."""
        if self._endless_motion is None:
            return None
        period, displacement = self._endless_motion
        if self.origin.onset is None:
            self.origin.onset = highway.onset(self.origin.snapshot, period, control)
        return Highway(self.origin.onset, period, displacement)

    @cached_property
    def _endless_motion(self) -> tuple[int, Cell] | None:
        return highway.endless_motion(self.snapshot)

    def cells(self, colour: int | None = None) -> Plane:
        """The cells of one colour, or by default of all but colour 0."""
        return Plane.union_of(plane for own, plane in self.layers.items() if colour in (None, own))
