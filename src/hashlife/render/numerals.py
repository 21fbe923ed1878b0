"""Numbers that have to fit in a label."""

import math


def rounded(number: int) -> str:
    """In full if it is short, and otherwise as a power of two: 2^50, or roughly ~2^50.3."""
    if abs(number) < 10**9:
        return f"{number:,}"
    sign, size = "-" * (number < 0), abs(number)
    if size.bit_count() == 1:
        return f"{sign}2^{size.bit_length() - 1}"
    return f"~{sign}2^{math.log2(size):.1f}"
