"""The listing of the copies of an object that were found in a pattern."""

from collections.abc import Iterable, Mapping

from hashlife.cells.plane import Plane
from hashlife.reports.objects import Thumbnail
from hashlife.reports.report import Listing, Row
from hashlife.support.text import brief


def matches_listing(
    matches: Iterable[tuple[int, int, str, int]],
    count: int,
    *,
    most: int | None = None,
    shapes: Mapping[tuple[str, int], Plane] | None = None,
) -> Listing:
    """For pictures of the copies as they lie, `shapes` has the cells by orientation and phase."""

    def row_of(match: tuple[int, int, str, int]) -> Row:
        x, y, orientation, phase = match
        line = f"({brief(x)}, {brief(y)}) {orientation}" + (f", phase {phase}" if phase else "")
        picture = Thumbnail(shapes[orientation, phase], orientation) if shapes else None
        return Row([line], (picture, *match))

    title = "1 match" if count == 1 else f"{brief(count)} matches"
    headings = "", "x", "y", "orientation", "phase"
    return Listing(title, headings, map(row_of, matches), count, most=most)
