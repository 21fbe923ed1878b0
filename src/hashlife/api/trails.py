"""Where cells have lately died."""

from __future__ import annotations

from typing import SupportsIndex

from hashlife.api.ages import Ages, ageing_of
from hashlife.api.pattern import Pattern, document_of
from hashlife.cells.plane import Plane
from hashlife.pickling import stored_as
from hashlife.render.scenes.patterns import DEFAULT_TRAIL_LENGTH, AgeScene, CellScene, TrailScene
from hashlife.support import limits
from hashlife.support.control import Control, Progress
from hashlife.support.counts import as_count, whole
from hashlife.support.errors import ArgumentError, LimitError
from hashlife.support.text import brief


@stored_as("Trail")
class Trail:
    """A pattern with a fading trail, to draw or animate. Get one from `hashlife.trail`."""

    def __init__(self, scene: TrailScene) -> None:
        self._scene = scene

    @property
    def pattern(self) -> Pattern:
        return Pattern(self._scene.document)

    @property
    def length(self) -> int:
        """For how many generations a cell shows after it has died."""
        return self._scene.length

    def advance(self, count: SupportsIndex | str, *, progress: Progress | None = None) -> Trail:
        """The trail `count` generations later. Only the last `length` are run one at a time."""
        control = Control.of(progress, self._scene.time)
        return Trail(self._scene.advance(as_count(count), control))

    def __repr__(self) -> str:
        return f"<Trail of {brief(self.length)} generations behind {self.pattern!r}>"

    def _repr_png_(self) -> bytes:
        from hashlife.render.picture import notebook_png

        return notebook_png(self._scene)


def trail_scene_of(trail: Trail) -> TrailScene:
    """The internal value that a Trail wraps."""
    return trail._scene


def trail(
    thing: Pattern | Ages,
    count: SupportsIndex | str = 0,
    *,
    length: SupportsIndex = DEFAULT_TRAIL_LENGTH,
    progress: Progress | None = None,
) -> Trail:
    """A Pattern or Ages `count` generations later, with the cells that died in the last `length`.

    Nothing runs backwards, so the trail starts with `thing` itself.
    """
    return trail_after((), thing, length).advance(count, progress=progress)


def trail_after(past: tuple[Plane, ...], thing: Pattern | Ages, length: SupportsIndex) -> Trail:
    """The trail behind a thing whose generations before were these, oldest first."""
    return Trail(TrailScene(_front(thing), as_length(length), past))


def as_length(length: SupportsIndex) -> int:
    length = whole(length, "a trail's length")
    if length < 1:
        raise ArgumentError("a trail's length must be at least 1")
    if length > limits.AGE_CAP:
        raise LimitError(f"a trail may be at most {limits.AGE_CAP:,} generations long")
    return length


def _front(thing: Pattern | Ages) -> CellScene:
    if isinstance(thing, Ages):
        return AgeScene(ageing_of(thing))
    if isinstance(thing, Pattern):
        return CellScene(document_of(thing))
    raise ArgumentError(f"trail() takes a Pattern or Ages, not {type(thing).__name__}")
