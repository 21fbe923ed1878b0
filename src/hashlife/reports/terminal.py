"""Renders facts for the terminal: the labels in one column, and the values in another."""

from collections.abc import Iterator
from itertools import chain

from hashlife.reports.report import Facts, flattened, lines_of
from hashlife.support.text import inert


def render(facts: Facts) -> Iterator[str]:
    """The lines, as they are wanted, since a listing may have millions.

    Control characters are written as escapes.
    """
    shown = {}
    for label, value in flattened(facts):
        lines = iter(lines_of(value))
        if (first := next(lines, None)) is not None:
            shown[label] = chain([first], lines)
    width = max(map(len, shown))
    for label, texts in shown.items():
        margin = label.ljust(width)
        for text in texts:
            yield f"{margin}  {inert(text)}".rstrip()
            margin = " " * width
