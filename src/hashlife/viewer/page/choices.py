"""What the page offers to choose from: the pattern library, and named rules."""

from base64 import b64encode
from dataclasses import asdict
from functools import cache

from hashlife import library
from hashlife.formats.loading import built_in
from hashlife.render.framing import Framing
from hashlife.render.picture import Picture
from hashlife.render.scenes.patterns import CellScene
from hashlife.render.themes import Theme
from hashlife.rules.names import EVERY_NAME, NAMES
from hashlife.rules.parsing import parse_rule
from hashlife.support import limits
from hashlife.viewer.commands.files import read_pattern
from hashlife.viewer.page.messages import Message

_THUMBNAIL_SIZE = 160, 160


def lists() -> Message:
    """The lists and limits that the page needs as it starts."""
    return Message(
        {
            "kinds": built_in.KINDS,
            "rules": EVERY_NAME,
            "families": _names_by_family(),
            "mostExponent": limits.COUNT_EXPONENT,
        }
    )


@cache
def _names_by_family() -> dict[str, list[str]]:
    families: dict[str, list[str]] = {}
    for name, spelling in EVERY_NAME.items():
        # Reading a table just to learn that it is one would hold up the first picture.
        family = parse_rule(spelling).family if name in NAMES else "rule table"
        families.setdefault(family, []).append(name)
    return families


def search(query: str, kind: str | None, theme: Theme) -> Message:
    """The library's matching entries, each with a thumbnail.

    The thumbnails come along because, as requests of their own, they could crowd out a cancel.
    """
    found = library.search(query, kind)
    entries = [asdict(entry) | {"thumbnail": _thumbnail(entry.slug, theme)} for entry in found]
    return Message({"entries": entries})


@cache
def _thumbnail(slug: str, theme: Theme) -> str:
    scene = CellScene(read_pattern(slug.encode(), None, {}))
    picture = Picture(scene, Framing.of(None, _THUMBNAIL_SIZE, None), theme, grid=True)
    return f"data:image/png;base64,{b64encode(picture.png()).decode()}"
