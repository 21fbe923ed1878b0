"""A scene, with what it takes to step back, reset, undo and redo."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from time import monotonic
from typing import NamedTuple

from hashlife.cells.box import Box
from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.render.scenes.ageing import DEFAULT_CAP, Ageing
from hashlife.render.scenes.patterns import AgeScene, CellScene
from hashlife.render.scenes.scene import Scene
from hashlife.support import limits
from hashlife.support.errors import ArgumentError, MemoryLimitError
from hashlife.support.text import brief
from hashlife.viewer.activity import Activity
from hashlife.viewer.collection import Bookmark

_PAST_SCENES = 64
_GRAPH_POINTS = 240


class Lifted(NamedTuple):
    """A pattern in two layers: the cells that are being moved, and the rest."""

    part: States
    rest: States
    whole: Configuration
    """What the two make together. Once the pattern is anything else, they no longer apply."""


class Selection(NamedTuple):
    """A rectangle that the user has picked out."""

    box: Box
    lifted: Lifted | None = None


class Moment(NamedTuple):
    """What undo or redo brings back."""

    scene: Scene
    start: Scene
    selection: Selection | None
    bookmark: Bookmark | None


class Timeline:
    """A scene and its past. A method that fails or is cancelled leaves the scene as it was."""

    def __init__(self, scene: Scene, undos: int = limits.GUI_UNDOS) -> None:
        self.scene = scene
        self.start = scene
        """The scene as it was last loaded or edited. Nothing earlier can be computed."""
        self.selection: Selection | None = None
        self.bookmark: Bookmark | None = None
        """Where the pattern came from, if that holds others."""
        self.aged = isinstance(scene, AgeScene)
        self.undos: deque[Moment] = deque(maxlen=undos)
        self.redos: deque[Moment] = deque()
        self.populations: deque[tuple[int, int]] = deque(maxlen=_GRAPH_POINTS)
        """The time and population after each of the latest steps."""
        self.seconds = 0.0
        """How long all its runs have taken."""
        self._past: deque[Scene] = deque(maxlen=_PAST_SCENES)
        self._stepping = False  # steps in a row are undone together
        self._show(scene)

    def edit(self, scene: Scene, selection: Selection | None = None) -> None:
        """Replace the scene, which becomes the new start."""
        self._save_undo()
        self._restore(Moment(scene, scene, selection, self.bookmark))

    def step(self, count: int, activity: Activity) -> None:
        """Go on by `count`, or back if it is negative, though no further back than the start."""
        scene = self._at(max(self.scene.time + count, self.start.time), activity)
        if not self._stepping:
            self._save_undo()
        self._stepping = True
        self._move(scene)

    def go_to(self, time: int, activity: Activity) -> None:
        if time < self.start.time:
            raise ArgumentError(
                f"cannot go back before {self.start.unit} {brief(self.start.time)}, "
                "where the pattern was loaded or last edited"
            )
        scene = self._at(time, activity)
        self._save_undo()
        self.populations.clear()
        self._move(scene)

    def undo(self, activity: Activity) -> None:
        self._swap(self.undos, self.redos, activity)

    def redo(self, activity: Activity) -> None:
        self._swap(self.redos, self.undos, activity)

    def colour_by_age(self, aged: bool, activity: Activity) -> None:
        scene = self.scene
        if aged:
            scene = _with_ages(scene, reversed(self._past), self.start, activity)
        self.aged = aged
        self._show(scene)

    def forget_past(self) -> None:
        """Free the memory of the scenes that are kept to make stepping back quick."""
        self._past.clear()

    def _at(self, time: int, activity: Activity) -> Scene:
        """The scene at a time. Nothing runs backwards, so it is run from the latest one before."""
        known = (self.scene, *reversed(self._past))
        base = self._coloured(_base_for(time, known, self.start, aged=self.aged))
        del known  # so that forgetting the past frees it
        control = activity.control("Advancing", base.unit, base.time, time - base.time)
        began = monotonic()
        try:
            return base.advance(time - base.time, control)
        except MemoryLimitError:
            if not self._past:
                raise
        finally:
            self.seconds += monotonic() - began
        self.forget_past()
        return base.advance(time - base.time, control)

    def _move(self, scene: Scene) -> None:
        self._past.append(self.scene)
        while self._past and self._past[-1].time >= scene.time:
            self._past.pop()
        self._show(scene)

    def _now(self) -> Moment:
        return Moment(self.scene, self.start, self.selection, self.bookmark)

    def _save_undo(self) -> None:
        self.undos.append(self._now())
        self.redos.clear()
        self._stepping = False

    def _swap(self, source: deque[Moment], target: deque[Moment], activity: Activity) -> None:
        if not source:
            return
        moment = source[-1]
        if self.aged:
            moment = moment._replace(scene=_with_ages(moment.scene, (), moment.start, activity))
        source.pop()
        target.append(self._now())
        self._restore(moment)

    def _restore(self, moment: Moment) -> None:
        self.start = moment.start
        self.selection = moment.selection
        self.bookmark = moment.bookmark
        self._stepping = False
        self._past.clear()
        self.populations.clear()
        self._show(moment.scene)

    def _show(self, scene: Scene) -> None:
        self.scene = self._coloured(scene)
        while self.populations and self.populations[-1][0] >= scene.time:
            self.populations.pop()
        self.populations.append((scene.time, scene.population))

    def _coloured(self, scene: Scene) -> Scene:
        """The same cells, coloured by age or not as the timeline is."""
        if not isinstance(scene, CellScene) or isinstance(scene, AgeScene) == self.aged:
            return scene
        return AgeScene(Ageing(scene.document)) if self.aged else CellScene(scene.document)


def _base_for(time: int, known: Iterable[Scene], start: Scene, *, aged: bool) -> Scene:
    """The first of the known scenes from which a run to that time gives all that is to be shown.

    For ages, it must either have them or be so long before that they build up on the way.
    """
    for scene in known:
        needed = DEFAULT_CAP - 1 if aged and not isinstance(scene, AgeScene) else 0
        if scene.time + needed <= time:
            return scene
    return start


def _with_ages(scene: Scene, earlier: Iterable[Scene], start: Scene, activity: Activity) -> Scene:
    """The scene with the ages that it would have had if they had been counted from the start."""
    if isinstance(scene, AgeScene) or not isinstance(scene, CellScene):
        return scene
    base = _base_for(scene.time, earlier, start, aged=True)
    assert isinstance(base, CellScene)
    ageing = base.ageing if isinstance(base, AgeScene) else Ageing(base.document)
    count = scene.time - base.time
    if count:
        ageing = ageing.advance(
            count, activity.control("Counting ages", base.unit, base.time, count)
        )
    return AgeScene(Ageing(scene.document, ageing.cap, ageing.past))
