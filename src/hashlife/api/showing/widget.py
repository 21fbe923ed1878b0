"""The widget that `hashlife.view` returns. Importing this needs the `notebook` extra."""

from hashlife.api.ant import Ant, ant_of
from hashlife.api.pattern import Pattern
from hashlife.api.scenes import Drawable, scene_of
from hashlife.cells.box import Box
from hashlife.formats.document import Document
from hashlife.support.text import brief
from hashlife.viewer.notebook.widget import PageWidget


class View(PageWidget):
    """A live view of a pattern or of ants, for a notebook. Get one from `hashlife.view`.

    `close()` removes it and stops its work.
    """

    @property
    def pattern(self) -> Pattern | Ant:
        """What the view shows now, with all that has been drawn and run. Assign to replace it.

        That pauses the view, and Undo takes it back.
        """
        subject = self._workspace.subject
        return Pattern(subject) if isinstance(subject, Document) else ant_of(subject)

    @pattern.setter
    def pattern(self, thing: Drawable) -> None:
        self._replace(scene_of(thing))

    @property
    def selection(self) -> Box | None:
        """The rectangle that is selected in the view, if any."""
        return self._workspace.selected_box

    def __repr__(self) -> str:
        scene = self._workspace.shown.scene
        return f"<View: {scene.unit} {brief(scene.time)}, population {brief(scene.population)}>"
