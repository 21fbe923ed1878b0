"""Checks users' arguments, so that a wrong one is an ArgumentError that names it."""

from collections.abc import Iterable, Iterator
from typing import SupportsIndex, TypeVar

from hashlife.support.counts import whole
from hashlife.support.errors import ArgumentError
from hashlife.support.text import quoted

Item = TypeVar("Item")

Size = SupportsIndex | tuple[SupportsIndex, SupportsIndex]


def text(value: str, what: str) -> str:
    if not isinstance(value, str):
        raise _wrong_type(value, what, "text")
    return value


def optional_text(value: str | None, what: str) -> str | None:
    return None if value is None else text(value, what)


def flag(value: object, what: str) -> bool:
    """The truth of a value. An array, for one, has none."""
    try:
        return bool(value)
    except (TypeError, ValueError):
        raise _wrong_type(value, what, "True or False") from None


def items(values: Iterable[Item], what: str) -> Iterator[Item]:
    try:
        return iter(values)
    except TypeError:
        raise _wrong_type(values, what, "a list or another iterable") from None


def as_size(size: Size) -> tuple[int, int]:
    """A width and a height, given as a pair or as the side of a square."""
    sides = size if isinstance(size, tuple | list) else (size, size)
    if len(sides) != 2:
        raise ArgumentError("a size must be one number, or a pair (width, height)")
    width = whole(sides[0], "a size")
    height = whole(sides[1], "a size")
    if width < 1 or height < 1:
        raise ArgumentError("a size must be at least 1 by 1")
    return width, height


def check_progress(callback: object) -> None:
    if callback is not None and not callable(callback):
        raise _wrong_type(callback, "progress", "a function")


def not_a_pattern(value: object, what: str) -> ArgumentError:
    """The error for something that stands where a Pattern should."""
    kind = type(value).__name__
    return ArgumentError(f"{what} must be a Pattern, not {kind}. {_way_to_a_pattern(value)}")


def not_a_document(value: object) -> ArgumentError:
    """The error for calling `Pattern` itself, as one would in other libraries."""
    return ArgumentError(f"Pattern() is not how to make a pattern. {_way_to_a_pattern(value)}")


def not_a_source(cells: object) -> ArgumentError:
    """The error for giving `load` the cells themselves."""
    kind = type(cells).__name__
    return ArgumentError(f"a source must be text or a Path, not {kind}. {_way_to_a_pattern(cells)}")


def _way_to_a_pattern(value: object) -> str:
    if isinstance(value, str):
        is_whole_file = "\n" in value.strip()
        return (
            "Use hashlife.loads(text)" if is_whole_file else f"Use hashlife.load({quoted(value)})"
        )
    if hasattr(value, "ndim"):
        return "Use Pattern.from_numpy(array)"
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return "Use Pattern.from_cells for (x, y) pairs, or Pattern.from_numpy for rows of 0 and 1"
    return "Use hashlife.load for a file, a name or RLE text"


def _wrong_type(value: object, what: str, expected: str) -> ArgumentError:
    return ArgumentError(f"{what} must be {expected}, not {type(value).__name__}")
