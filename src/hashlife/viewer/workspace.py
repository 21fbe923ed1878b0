"""All that a viewer remembers. It outlives the GUI's page, so a reload loses nothing."""

from __future__ import annotations

import warnings
from collections import deque

from hashlife.ants.colony import Colony, first_snapshot
from hashlife.cells.box import Box, encloses
from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.configuration import Configuration, fits
from hashlife.formats.document import Document
from hashlife.render.scenes.ants import AntScene
from hashlife.render.scenes.patterns import AgeScene, CellScene
from hashlife.render.scenes.scene import Scene
from hashlife.rules.families.life_like import LIFE
from hashlife.rules.rule import Rule
from hashlife.support import limits
from hashlife.support.errors import ArgumentError, HashlifeWarning
from hashlife.support.text import brief
from hashlife.viewer.collection import Bookmark
from hashlife.viewer.timeline import Timeline

LONE_ANT = ((0, 0, "N"),)
_SAVED_REMEMBERED = 8


class Workspace:
    """A pattern and some ants, of which one or the other is shown."""

    def __init__(self, scene: Scene, undos: int = limits.GUI_UNDOS) -> None:
        """It begins by showing the scene. Its other half is a lone ant, or an empty pattern."""
        if isinstance(scene, AntScene):
            empty = Document(Configuration(Plane.of([]), LIFE))
            self.life = Timeline(CellScene(empty), undos)
            self.ants = self.shown = Timeline(scene, undos)
        else:
            lone_ant = Colony(first_snapshot("RL", LONE_ANT, None, None))
            self.ants = Timeline(AntScene(lone_ant), undos)
            self.life = self.shown = Timeline(scene, undos)
        self.clip: Configuration | None = None
        """What has been pasted and not yet placed, centred on (0, 0), and the rule it needs."""
        self.tables: dict[str, str] = {}
        """The text of each rule file that has been opened, by the name of its rule."""
        self.saved: deque[Configuration] = deque(maxlen=_SAVED_REMEMBERED)
        """The latest patterns that the user has elsewhere, having opened or downloaded them."""
        if isinstance(scene, CellScene):
            self.saved.append(scene.document.configuration)

    @property
    def document(self) -> Document:
        return _document_of(self.shown.scene)

    @property
    def first_document(self) -> Document:
        """The pattern as it was last loaded or edited."""
        return _document_of(self.shown.start)

    @property
    def colony(self) -> Colony:
        return _colony_of(self.shown.scene)

    @property
    def first_colony(self) -> Colony:
        """The ants at step 0."""
        return _colony_of(self.shown.start)

    @property
    def subject(self) -> Document | Colony:
        scene = self.shown.scene
        return scene.document if isinstance(scene, CellScene) else _colony_of(scene)

    @property
    def selected_box(self) -> Box | None:
        selection = self.shown.selection
        return selection.box if selection else None

    @property
    def selected_document(self) -> Document:
        """The selected part of the pattern, or else all of it. A mere part has no notes."""
        whole = self.document.configuration
        box = self.selected_box
        if box is None or whole.cells.box is None or encloses(box, whole.cells.box):
            return self.document
        return Document(whole.with_states(whole.states.crop(box)))

    def put(self, thing: Document | Colony) -> None:
        """Show a pattern or some ants in place of the last of their kind. It can be undone."""
        self.show(CellScene(thing) if isinstance(thing, Document) else AntScene(thing))

    def begin(self, document: Document, bookmark: Bookmark | None = None) -> None:
        """As `put`, for a pattern that is not made from the last, and so has its own origin."""
        self.put(document)
        self.life.bookmark = bookmark

    def show(self, scene: Scene) -> None:
        """As `put`, for a scene. One that has ages turns colouring by age on."""
        timeline = self.ants if isinstance(scene, AntScene) else self.life
        timeline.aged = timeline.aged or isinstance(scene, AgeScene)
        timeline.edit(scene)
        self.shown = timeline
        self.clip = None

    def change(self, states: States) -> None:
        """Give the pattern other cells, and keep the selection. Only a real change is undoable."""
        states = clipped(states, self.document.configuration.rule)
        if states != self.document.configuration.states:
            self.life.edit(self.edited(states), self.life.selection)

    def edited(self, states: States, rule: Rule | None = None) -> CellScene:
        """The scene with other cells, and perhaps another rule. Those that stay keep their ages."""
        document = self.document.with_states(states, rule)
        scene = self.shown.scene
        if isinstance(scene, AgeScene):
            return AgeScene(scene.ageing.edited(document))
        return CellScene(document)


def clipped(states: States, rule: Rule) -> States:
    """The part of an edit that is on the rule's board. The user sees the edge, and may cross it."""
    if rule.board is None or fits(states.cells, rule.board):
        return states
    kept = states.crop(rule.board.area_around(states.cells))
    total = states.cells.population
    lost = total - kept.cells.population
    message = f"dropped {brief(lost)} of {brief(total)} cells for lying outside the board"
    warnings.warn(message, HashlifeWarning, stacklevel=2)
    return kept


def _document_of(scene: Scene) -> Document:
    if not isinstance(scene, CellScene):
        raise ArgumentError("this works on Life patterns, not on ants")
    return scene.document


def _colony_of(scene: Scene) -> Colony:
    if not isinstance(scene, AntScene):
        raise ArgumentError("this works on ants, not on Life patterns")
    return scene.colony
