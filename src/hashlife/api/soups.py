"""The public function that makes a random pattern."""

from typing import SupportsIndex

from hashlife.api.pattern import Pattern
from hashlife.cells.seeds import checked_series
from hashlife.cells.soups import as_seed_or_index
from hashlife.configuration import Configuration
from hashlife.formats.document import Document, Notes
from hashlife.rules.families.life_like import LIFE
from hashlife.rules.parsing import runnable_rule
from hashlife.support.arguments import Size


def soup(
    size: Size = 16,
    density: float = 0.5,
    *,
    seed: SupportsIndex | str | None = None,
    index: SupportsIndex = 0,
    rule: str = str(LIFE),
    symmetry: str = "C1",
) -> Pattern:
    """Random cells in a square, or in a (width, height). Each is live with chance `density`.

    Each seed has an endless series of unrelated soups, and `index` picks one. Without a seed a new
    one is drawn; the pattern's comment records it. The top-left cell is (0, 0), unless the rule has
    a board, on which the soup is centred. `symmetry` is one of C1 (none), C2, C4, D2_+, D2_x, D4_+,
    D4_x and D8.

    A seed that is text, and not a number, gives Catagolue's soups: seed "k_life" and index 7 are
    its soup k_life7. Their size and density are fixed, and `symmetry` takes Catagolue's names, such
    as C2_4, D8_1, G1, iC1 or 8x32.
    """
    soups = checked_series(size, density, seed, symmetry)
    index = as_seed_or_index(index, "an index")
    parsed_rule = runnable_rule(rule)
    cells = soups.centred_cells(index) if parsed_rule.board else soups.cells(index)
    notes = Notes(comments=(soups.describe(index),))
    configuration = Configuration.of(cells, parsed_rule)
    return Pattern(Document(configuration, notes))


def rule_on_board(rule: str, width: int, height: int) -> str:
    """The rule on a board with dead edges."""
    return Pattern.from_cells([], rule).on_board(width, height).rule
