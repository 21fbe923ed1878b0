"""The table by which Jupyter shows the copies of an object that were found."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from hashlife.building.finding import Copies
from hashlife.reports import notebook
from hashlife.reports.matches import matches_listing
from hashlife.rules.orientations import NAMES


def of_matches(
    found: Sequence[Copies], matches: Iterable[tuple[int, int, str, int]], count: int
) -> str:
    """The first few of `count` matches, each with a picture of that copy as it lies."""
    shapes = {(NAMES[copies.symmetry], copies.phase): copies.shape.cells for copies in found}
    listing = matches_listing(matches, count, shapes=shapes)
    return notebook.render_listing(listing, "There are no matches.")
