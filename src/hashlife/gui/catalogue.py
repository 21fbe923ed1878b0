"""What the page offers to choose from: the pattern library, and named rules."""

from base64 import b64encode
from dataclasses import asdict
from functools import cache

from hashlife import library, limits
from hashlife.gui.desk import Desk
from hashlife.gui.messages import Message
from hashlife.gui.worker import Job
from hashlife.render.framing import Framing
from hashlife.render.picture import Picture
from hashlife.render.scenes import CellScene
from hashlife.render.themes import Theme
from hashlife.rule import NAMES
from hashlife.source import loads

_THUMBNAIL_SIZE = 160, 160


def choices(desk: Desk, request: Message, job: Job) -> Message:
    return Message(
        {
            "kinds": library.KINDS,
            "rules": NAMES,
            "mostExponent": limits.COUNT_EXPONENT,
        }
    )


def search(desk: Desk, request: Message, job: Job) -> Message:
    """The thumbnails come along: as requests of their own they could crowd out a cancel."""
    found = library.search(request.text("query"), request.text("kind") or None)
    theme = request.theme()
    entries = [asdict(entry) | {"thumbnail": _thumbnail(entry.slug, theme)} for entry in found]
    return Message({"entries": entries})


@cache
def _thumbnail(slug: str, theme: Theme) -> str:
    scene = CellScene(loads(library.text_of(slug) or ""))
    picture = Picture(scene, Framing.of(None, _THUMBNAIL_SIZE, None), theme, grid=True)
    return f"data:image/png;base64,{b64encode(picture.png()).decode()}"
