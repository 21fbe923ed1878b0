"""All that the server remembers. It outlives the page, so a reload loses nothing."""

from __future__ import annotations

from hashlife.ant import Ant
from hashlife.errors import ArgumentError
from hashlife.gui.timeline import Timeline
from hashlife.pattern import Pattern
from hashlife.render.scenes import AntScene, CellScene, Scene


class Desk:
    """A pattern and some ants, of which the page shows one or the other."""

    def __init__(self, pattern: Pattern) -> None:
        self.life = Timeline(CellScene(pattern))
        self.ants = Timeline(AntScene(Ant()))
        self.shown = self.life
        self.clip: Pattern | None = None
        """What has been pasted and not yet placed, centred on (0, 0)."""

    @property
    def pattern(self) -> Pattern:
        return _pattern_of(self.shown.scene)

    @property
    def first_pattern(self) -> Pattern:
        """As it was last loaded or edited."""
        return _pattern_of(self.shown.start)

    @property
    def ant(self) -> Ant:
        return _ant_of(self.shown.scene)

    @property
    def first_ant(self) -> Ant:
        """At step 0."""
        return _ant_of(self.shown.start)

    @property
    def subject(self) -> Pattern | Ant:
        return self.pattern if self.shown is self.life else self.ant

    def put(self, thing: Pattern | Ant) -> None:
        """Show it in place of the last of its kind, which undo brings back."""
        if isinstance(thing, Pattern):
            self.life.edit(CellScene(thing))
            self.shown = self.life
        else:
            self.ants.edit(AntScene(thing))
            self.shown = self.ants
        self.clip = None


def _pattern_of(scene: Scene) -> Pattern:
    if not isinstance(scene, CellScene):
        raise ArgumentError("this works on Life patterns, not on ants")
    return scene.pattern


def _ant_of(scene: Scene) -> Ant:
    if not isinstance(scene, AntScene):
        raise ArgumentError("this works on ants, not on Life patterns")
    return scene.ant
