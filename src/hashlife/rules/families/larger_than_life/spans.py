"""Sets of whole numbers, as a few unbroken spans."""

from __future__ import annotations

from collections.abc import Iterable

Span = tuple[int, int]
"""The least and the greatest number in it."""
Spans = tuple[Span, ...]
"""They are in order, and no two touch."""


def merged(spans: Iterable[Span]) -> Spans:
    """The numbers in any of the spans. One that ends before it begins is empty."""
    result: list[Span] = []
    for low, high in sorted(spans):
        if low > high:
            continue
        if result and low <= result[-1][1] + 1:
            low, earlier_high = result.pop()
            high = max(high, earlier_high)
        result.append((low, high))
    return tuple(result)


def holds(spans: Spans, number: int) -> bool:
    return any(low <= number <= high for low, high in spans)


def within(spans: Spans, least: int, most: int) -> Spans:
    return merged((max(low, least), min(high, most)) for low, high in spans)


def outside(spans: Spans, least: int, most: int) -> Spans:
    """The numbers from `least` to `most` that the spans lack. They must lie between those."""
    lows = [least, *(high + 1 for _, high in spans)]
    highs = [*(low - 1 for low, _ in spans), most]
    return merged(zip(lows, highs, strict=True))


def shifted(spans: Spans, by: int) -> Spans:
    return tuple((low + by, high + by) for low, high in spans)


def taken_from(number: int, spans: Spans) -> Spans:
    """What is left of the number, after subtracting each one in the spans."""
    return merged((number - high, number - low) for low, high in spans)
