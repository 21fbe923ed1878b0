"""Tables in HTML, for a notebook. Whatever is put in one is text unless it is marked as `Html`."""

from __future__ import annotations

import html
from base64 import b64encode
from collections.abc import Iterable, Sequence
from itertools import islice

from hashlife.reports.report import in_words
from hashlife.support.text import brief, inert

_LONGEST_TEXT = 300
_LONGEST_UNBROKEN_CODE = 16
_MOST_ROWS = 20


class Html(str):
    """Markup that is ours, and so is not escaped."""


def image(png: bytes, description: str) -> Html:
    data = b64encode(png).decode()
    style = "max-width: none; vertical-align: middle"
    return Html(
        f'<img src="data:image/png;base64,{data}" alt="{_text(description)}" style="{style}">'
    )


def code(text: str) -> Html:
    """Text that is there to be typed. Only a long word may be broken to fit a narrow page."""
    is_long = any(len(word) > _LONGEST_UNBROKEN_CODE for word in text.split("-"))
    style = ' style="overflow-wrap: anywhere"' if is_long else ""
    return Html(f"<code{style}>{_text(text)}</code>")


def stacked(*values: object) -> Html:
    """The values one above the other, to share a cell."""
    return Html("".join(f"<div>{_content(value)}</div>" for value in values))


def facts(title: str, values: Iterable[tuple[str, object]]) -> Html:
    """A table with a row for each name whose value is not None, or nothing if there is no row."""
    rows = [_cell(name, "th") + _cell(value, "td") for name, value in values if value is not None]
    return _table(title, rows) if rows else Html()


def listing(
    title: str,
    headings: Sequence[str],
    rows: Iterable[Sequence[object]],
    count: int,
    most: int = _MOST_ROWS,
) -> Html:
    """A table of the first few of `count` rows, or nothing if there are none.

    Only those few are taken from `rows`, so the others need never be worked out.
    """
    if not count:
        return Html()
    shown = list(islice(rows, most))
    # Numbers line up on the right, under their heading.
    sides = ["right" if _is_whole_number(value) else "left" for value in shown[0]]
    lines = ["".join(_cell(text, "th", side) for text, side in zip(headings, sides, strict=True))]
    for row in shown:
        lines.append(
            "".join(_cell(text, "td", side) for text, side in zip(row, sides, strict=True))
        )
    if count > most:
        more = f"and {brief(count - most)} more"
        lines.append(f'<td colspan="{len(headings)}" style="text-align: left">{more}</td>')
    return _table(title, lines)


def side_by_side(tables: Iterable[Html]) -> str:
    """The tables in a row, which wraps where the page is narrow."""
    # The classes stop MathJax from taking what lies between two dollar signs for a formula.
    style = "display: flex; flex-wrap: wrap; align-items: flex-start; gap: 0 2.5em"
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{"".join(tables)}</div>'


def _table(title: str, rows: Iterable[str]) -> Html:
    style = "caption-side: top; text-align: left; font-weight: bold; padding: 0.5em; color: inherit"
    caption = f'<caption style="{style}">{_text(title)}</caption>'
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    return Html(f'<table style="margin: 0 0 1em">{caption}\n{body}\n</table>\n')


def _is_whole_number(value: object) -> bool:
    return type(value) is int or (isinstance(value, str) and value.isdecimal())


def _cell(value: object, tag: str, side: str = "left") -> str:
    return f'<{tag} style="text-align: {side}">{_content(value)}</{tag}>'


def _content(value: object) -> str:
    if value is None:
        return ""
    return value if isinstance(value, Html) else _text(in_words(value))


def _text(text: str) -> str:
    shortened = text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"
    return html.escape(inert(shortened))
