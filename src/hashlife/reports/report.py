"""A report: a result in words, before it is laid out for any one front end.

A report is a title and some facts, each under a name such as "final_population". A fact is one of:

- None, if it does not apply, and then it is not shown;
- a plain value, which `in_words` words;
- a list of texts, which take a line each;
- a `Listing` of things of one kind, such as a census;
- a smaller `Report`, which a notebook sets apart from the rest.

Texts may come from other people's files. It is for each renderer to keep them from being obeyed.

Most commands load this module, so its classes are plain ones, which cost least to define.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from hashlife.cells.box import Box
from hashlife.support.text import brief, digits

Record = Mapping[str, Any]
"""A result's fields by name, as plain values."""
Facts = Mapping[str, object]
Numerals = Callable[[int], str]
"""A way to write integers: `brief` for reading, or `digits` for copying."""


class Report:
    """A title, and the facts in the order in which they are shown."""

    def __init__(self, title: str, facts: Facts) -> None:
        self.title = title
        self.facts = facts


class Row:
    """One thing in a listing: as lines where there is only text, and as the cells of a table."""

    def __init__(self, lines: Sequence[str], cells: Sequence[object]) -> None:
        self.lines = lines
        self.cells = cells


class Listing:
    """`count` things of one kind. The rows are read once, and only as far as they are shown."""

    def __init__(
        self,
        title: str,
        headings: Sequence[str],
        rows: Iterable[Row],
        count: int,
        *,
        most: int | None = None,
        where_else: str = "",
    ) -> None:
        """As text, it stops after `most` rows, and says how many are left and `where_else`."""
        self.title = title
        self.headings = headings
        self.rows = rows
        self.count = count
        self._most = most
        self._where_else = where_else

    def lines(self) -> Iterator[str]:
        for row in islice(self.rows, self._most):
            yield from row.lines
        if self._most and self._most < self.count:
            yield f"and {brief(self.count - self._most)} more{self._where_else}"


def flattened(facts: Facts) -> Iterator[tuple[str, object]]:
    """The label and value of each fact, with those of a smaller report in its place."""
    for name, value in facts.items():
        if isinstance(value, Report):
            yield from flattened(value.facts)
        else:
            yield label_of(name), value


def label_of(name: str) -> str:
    return name.replace("_", " ")


def lines_of(value: object, numerals: Numerals = brief) -> Iterable[str]:
    """A fact as text. One that does not apply has no lines."""
    match value:
        case None:
            return ()
        case Listing():
            return value.lines()
        case list():
            return value
    return [in_words(value, numerals)]


def in_words(value: object, numerals: Numerals = brief) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return numerals(value)
        case Box():
            left, top, width, height = map(numerals, value)
            return f"{width} x {height} at ({left}, {top})"
        case (int(x), int(y)):
            return f"({digits(x)}, {digits(y)})"
    return str(value)
