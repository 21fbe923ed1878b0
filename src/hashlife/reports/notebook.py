"""Renders a report for Jupyter: a table of its facts, and beside it a table for each listing."""

from __future__ import annotations

from collections.abc import Iterator
from io import BytesIO

import numpy as np
from PIL import Image

from hashlife.cells import arrays
from hashlife.cells.plane import Plane
from hashlife.formats.loading import decoding
from hashlife.reports import html_tables
from hashlife.reports.html_tables import Html
from hashlife.reports.objects import Code, Thumbnail
from hashlife.reports.report import Listing, Report, label_of
from hashlife.support.errors import HashlifeError

_THUMBNAIL_SIDE = 72  # pixels
_LARGEST_SCALE = 6
_LEAST_SCALE_WITH_GAPS = 4
_LARGEST_DRAWN = 4096  # cells a side
_INK = 47, 125, 225
"""A colour that shows on a light page and on a dark one."""


def render(report: Report) -> str:
    return html_tables.side_by_side(_tables(report))


def render_listing(listing: Listing, if_empty: str) -> str:
    """A listing by itself, or that sentence of ours if it has no rows."""
    return html_tables.side_by_side([_table(listing) or Html(if_empty)])


def _tables(report: Report) -> Iterator[Html]:
    plain = (
        (label_of(name), _cell(value))
        for name, value in report.facts.items()
        if not isinstance(value, Listing | Report)
    )
    yield html_tables.facts(report.title, plain)
    for value in report.facts.values():
        if isinstance(value, Listing):
            yield _table(value)
        elif isinstance(value, Report):
            yield from _tables(value)


def _table(listing: Listing) -> Html:
    rows = ([_cell(value) for value in row.cells] for row in listing.rows)
    return html_tables.listing(listing.title, listing.headings, rows, listing.count)


def _cell(value: object) -> object:
    match value:
        case Thumbnail():
            return _image(value)
        case Code():
            return html_tables.code(value)
        case list():
            return html_tables.stacked(*value) or None
    return value


def _image(thumbnail: Thumbnail) -> Html | None:
    """The picture, unless the pattern is unreadable, empty or vast."""
    cells, description, format = thumbnail
    if isinstance(cells, str):
        try:
            cells = decoding.decode(cells, description, format).document.configuration.cells
        except HashlifeError:
            return None
    if cells.box is None or max(cells.box.width, cells.box.height) > _LARGEST_DRAWN:
        return None
    return html_tables.image(_png(cells), description)


def _png(cells: Plane) -> bytes:
    """The cells on a clear background, so that they suit any notebook's theme."""
    grid = arrays.from_plane(cells)
    scale = max(min(_THUMBNAIL_SIDE // max(grid.shape), _LARGEST_SCALE), 1)
    cell = np.full((scale, scale), 255, np.uint8)
    if scale >= _LEAST_SCALE_WITH_GAPS:
        cell[-1] = 0
        cell[:, -1] = 0
    opacity = Image.fromarray(np.kron(grid, cell).astype(np.uint8))
    opacity.thumbnail((_THUMBNAIL_SIDE, _THUMBNAIL_SIDE), Image.Resampling.BOX)
    image = Image.new("RGB", opacity.size, _INK)
    image.putalpha(opacity)
    data = BytesIO()
    image.save(data, "PNG")
    return data.getvalue()
