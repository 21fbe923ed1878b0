"""Life-like and isotropic rules, on the Moore, hexagonal and von Neumann neighbourhoods."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from hashlife.rules.families.plain import PlainRule
from hashlife.rules.neighbourhood import BY_SUFFIX, letter_of, letters_of
from hashlife.rules.rule import Conditions
from hashlife.rules.symmetries import HEXAGONAL_SYMMETRIES, SQUARE_SYMMETRIES, Symmetry
from hashlife.support.errors import RuleError
from hashlife.support.frozen import Frozen

if TYPE_CHECKING:
    from lark import Tree

    from hashlife.rules.board import Board


class TwoStateRule(PlainRule, Frozen):
    """A rule that says in which arrangements of its neighbours a cell is born, and survives."""

    births: Conditions
    survivals: Conditions
    neighbourhood: str
    board: Board | None
    _fields: tuple[Conditions, Conditions, str, Board | None]

    def __init__(
        self,
        births: Conditions,
        survivals: Conditions,
        neighbourhood: str = "",
        board: Board | None = None,
    ) -> None:
        object.__setattr__(self, "births", births)
        object.__setattr__(self, "survivals", survivals)
        object.__setattr__(self, "neighbourhood", neighbourhood)
        object.__setattr__(self, "board", board)
        object.__setattr__(self, "_fields", (births, survivals, neighbourhood, board))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TwoStateRule) and self._fields == other._fields

    def __hash__(self) -> int:
        return hash(self._fields)

    def __repr__(self) -> str:
        return f"<TwoStateRule {self}>"

    def on(self, board: Board | None) -> Self:
        if board == self.board:
            return self
        return type(self)(self.births, self.survivals, self.neighbourhood, board)

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        births, survivals = self._lists
        return f"B{births}/S{survivals}{self.neighbourhood}{self.board or ''}"

    @property
    def _lists(self) -> tuple[str, str]:
        return spell(self.births, self.neighbourhood), spell(self.survivals, self.neighbourhood)

    @cached_property
    def family(self) -> str:
        has_letters = any(not each.isdigit() for each in self._lists if each)
        return "isotropic" if has_letters else "Life-like"

    @property
    def births_and_survivals(self) -> tuple[Conditions, Conditions]:
        return self.births, self.survivals

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        return HEXAGONAL_SYMMETRIES if self.neighbourhood == "H" else SQUARE_SYMMETRIES

    @cached_property
    def has_b0(self) -> bool:
        return (0, "") in self.births

    def spelled_table(self) -> bytes:
        seen = [arrangement & BY_SUFFIX[self.neighbourhood] for arrangement in range(256)]
        letters = letter_of(self.neighbourhood)
        conditions = [(neighbours.bit_count(), letters[neighbours]) for neighbours in seen]
        table = [condition in self.births for condition in conditions]
        table += [condition in self.survivals for condition in conditions]
        return bytes(table)


def every_letter(counts: Iterable[int], neighbourhood: str = "") -> Conditions:
    """Those numbers of neighbours, in any arrangement."""
    return frozenset(
        (count, letter) for count in counts for letter in letters_of(count, neighbourhood)
    )


LIFE = TwoStateRule(every_letter([3]), every_letter([2, 3]))


def spell(conditions: Conditions, neighbourhood: str) -> str:
    """Each count, with the letters that it has or those that it lacks, whichever is shorter."""
    text = ""
    for count in range(9):
        letters = letters_of(count, neighbourhood)
        present = [letter for letter in letters if (count, letter) in conditions]
        absent = [letter for letter in letters if letter not in present]
        if present:
            text += str(count)
        if present and absent:
            text += min("".join(present), "-" + "".join(absent), key=len)
    return text


def from_tree(tree: Tree[Any]) -> TwoStateRule:
    """The rule that was parsed by formats/rule.lark."""
    *lists, suffix = tree.children
    neighbourhood = str(suffix or "").upper()
    named = {str(part.data): part.children for part in lists}
    # Of two lists without letters, survival comes first.
    unnamed = (part.children for part in lists if part.data == "unnamed")
    survivals = named["survival"] if "survival" in named else next(unnamed, [])
    births = named["birth"] if "birth" in named else next(unnamed, [])
    return TwoStateRule(
        _conditions(births, neighbourhood), _conditions(survivals, neighbourhood), neighbourhood
    )


def _conditions(items: list[Any], neighbourhood: str) -> Conditions:
    """The conditions that items such as "3", "2ak" and "4-i" stand for together.

    As in Golly, the first item for a count decides whether it starts with all its arrangements or
    with none. Each item then adds its letters, or after "-" removes them.
    """
    size = BY_SUFFIX[neighbourhood].bit_count()
    found: Conditions = frozenset()
    counts_seen = set()
    for item in items:
        count = int(item[0])
        letters = item[1:].lstrip("-").lower()
        if count > size:
            raise RuleError(f"a cell has {size} neighbours, not {count}")
        if neighbourhood == "V" and letters:
            raise RuleError("Hensel letters cannot be combined with V")
        if neighbourhood == "H" and letters.strip("omp"):
            raise RuleError("Hensel letters cannot be combined with H, which has o, m and p")
        for letter in letters:
            if letter not in letters_of(count, neighbourhood):
                raise RuleError(f"there is no arrangement {count}{letter}")
        chosen = frozenset((count, letter) for letter in letters)
        adds_letters = letters and "-" not in item
        if count not in counts_seen and not adds_letters:
            found |= every_letter([count], neighbourhood)
        counts_seen.add(count)
        found = found | chosen if adds_letters else found - chosen
    return found
