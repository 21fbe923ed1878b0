"""A seed chooses a series of soups: a number gives this package's own, and text Catagolue's."""

from __future__ import annotations

import os
import re
from numbers import Real
from typing import SupportsIndex

from hashlife.cells import catagolue, soups
from hashlife.cells.catagolue import CatagolueSoups
from hashlife.cells.soups import Soups
from hashlife.support import limits
from hashlife.support.arguments import Size, as_size
from hashlife.support.counts import as_count
from hashlife.support.errors import ArgumentError, LimitError
from hashlife.support.text import quoted

Seed = int | str
SoupSeries = Soups | CatagolueSoups

SYMMETRY_CHOICES = (
    f"With a numeric seed, one of {', '.join(soups.SYMMETRIES)}. "
    f"With text, one of {', '.join(catagolue.SYMMETRIES)}, where {catagolue.OTHER_SPELLINGS}"
)

# This is wider than the grammar of counts, so that a typo such as -1 or 1.5 is not taken for text.
_NUMERIC = r"(?:[0-9][eE]?|[-+*^().,_\s])*"


def as_seed(value: SupportsIndex | str) -> Seed:
    """A user's seed. Text that is written as a number, such as "007" or "1e3", is that number."""
    if not isinstance(value, str):
        return soups.as_seed_or_index(value, "a seed")
    if not value.strip():
        raise ArgumentError("a seed cannot be empty")
    if re.fullmatch(_NUMERIC, value):
        return as_count(value)
    if len(value) > limits.SEED_CHARACTERS:
        raise LimitError(f"a text seed may have at most {limits.SEED_CHARACTERS} characters")
    if not value.isprintable():
        raise ArgumentError(f"the seed {quoted(value)} has a character that cannot be printed")
    return str(value)


def as_symmetry(name: str) -> str:
    """A user's symmetry, which must be one that some series has."""
    if not isinstance(name, str):
        raise ArgumentError(f"the symmetry must be text. {SYMMETRY_CHOICES}")
    if name not in soups.SYMMETRIES and not catagolue.is_symmetry(name):
        raise ArgumentError(f"{quoted(name)} is not a symmetry. {SYMMETRY_CHOICES}")
    return name


def new_seed_for(symmetry: str) -> Seed:
    """A random seed, which is text if only Catagolue has that symmetry."""
    if _needs_text_seed(symmetry):
        return f"hashlife_{os.urandom(6).hex()}_"
    return soups.new_seed()


def checked_series(
    size: Size, density: float, seed: SupportsIndex | str | None, symmetry: str
) -> SoupSeries:
    """The series that a user's arguments ask for. Without a seed, a new one is drawn."""
    symmetry = as_symmetry(symmetry)
    chosen = new_seed_for(symmetry) if seed is None else as_seed(seed)
    if isinstance(chosen, int):
        _refuse_symmetry_of_catagolue(symmetry)
        return Soups.checked(size, density, chosen, symmetry)
    _require_symmetry_of_catagolue(symmetry)
    series = CatagolueSoups(chosen, symmetry)
    if as_size(size) not in {(catagolue.SIDE, catagolue.SIDE), (series.width, series.height)}:
        raise ArgumentError(
            f"Catagolue's {symmetry} soups are always {series.width}x{series.height}. "
            "Leave the size out, or use a number as the seed"
        )
    if not isinstance(density, Real) or density != series.density:
        raise ArgumentError(
            f"Catagolue's soups always have density {series.density}. "
            "Leave the density out, or use a number as the seed"
        )
    return series


def _needs_text_seed(symmetry: str) -> bool:
    return symmetry not in soups.SYMMETRIES and catagolue.is_symmetry(symmetry)


def _refuse_symmetry_of_catagolue(symmetry: str) -> None:
    if _needs_text_seed(symmetry):
        raise ArgumentError(
            f"{symmetry} is a symmetry of Catagolue's soups, which need a text seed such as "
            f"k_life. With a number, the symmetry must be one of {', '.join(soups.SYMMETRIES)}"
        )


def _require_symmetry_of_catagolue(symmetry: str) -> None:
    if not catagolue.is_symmetry(symmetry):
        variants = " or ".join(name for name in catagolue.SYMMETRIES if name.startswith(symmetry))
        raise ArgumentError(
            f"a text seed gives Catagolue's soups, for which {symmetry} must be {variants}"
        )
