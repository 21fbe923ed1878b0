"""The public functions that list the pattern library and name objects."""

from __future__ import annotations

from hashlife import library
from hashlife.formats.loading import built_in
from hashlife.library import Entry
from hashlife.pickling import stored_as
from hashlife.reports import html_tables
from hashlife.reports.html_tables import Html
from hashlife.support import arguments
from hashlife.support.errors import ParseError

_THUMBNAIL_SIZE = 96, 72
_MOST_SHOWN = 60
_LONGEST_CODE = 200


@stored_as("Entries")
class Entries(list[Entry]):
    """A list of the library's entries. Jupyter shows it as a table with pictures."""

    def _repr_html_(self) -> str:
        headings = "", "name", "description"
        rows = (
            (
                _thumbnail(entry),
                html_tables.stacked(entry.name, html_tables.code(entry.slug)),
                html_tables.stacked(f"{entry.kind}, {entry.rule}", entry.description),
            )
            for entry in self
        )
        table = html_tables.listing("Patterns", headings, rows, len(self), _MOST_SHOWN)
        return html_tables.side_by_side([table or Html("No pattern matches.")])


def patterns(query: str | None = None, kind: str | None = None) -> Entries:
    """The patterns that come with the package, or those that match a query and are of a kind.

    Each entry has a `name`, `kind`, `rule`, `author` and `description`, and a `slug` for `load`.
    The query's words may be in any of those, and the closest names come first.
    """
    query = arguments.optional_text(query, "a query")
    return Entries(library.search(query or "", arguments.optional_text(kind, "a kind")))


def name_of(apgcode: str) -> str | None:
    """The common name of an object in Life, such as "block" for "xs4_33", or None.

    The code may spell the object in any phase and orientation.

    The names are those of the objects that are common in ash, and of the library's smaller
    oscillators and spaceships.
    """
    from hashlife.formats.apgcode import canonical_form
    from hashlife.reports.objects import COMMON_NAMES
    from hashlife.rules.families.life_like import LIFE

    code = arguments.text(apgcode, "an apgcode")
    if code in COMMON_NAMES:
        return COMMON_NAMES[code]
    # Finding the canonical code means running the object, so it is done only if it might help.
    prefixes = {key.partition("_")[0] for key in COMMON_NAMES}
    if len(code) > _LONGEST_CODE or code.partition("_")[0] not in prefixes:
        return None
    try:
        return COMMON_NAMES.get(canonical_form(code, LIFE))
    except ParseError:
        return None


def _thumbnail(entry: Entry) -> Html:
    from hashlife.api.loading import loads
    from hashlife.api.showing.pictures import draw

    # `load` would prefer a file of the same name.
    pattern = loads(built_in.text_of(entry.slug) or "", markings=True)
    return html_tables.image(draw(pattern, size=_THUMBNAIL_SIZE).png(), entry.name)
