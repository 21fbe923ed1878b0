"""Rules: what they are called, how they are written, and what they do to a neighbourhood."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from hashlife import grammars, limits
from hashlife.board import Board, Side, Topology, make_board
from hashlife.errors import ArgumentError, DecodeError, RuleError
from hashlife.neighbourhood import HEXAGONAL, LETTERS, MOORE, VON_NEUMANN, letter_of
from hashlife.text import quoted, slug

if TYPE_CHECKING:
    from lark import Tree

NAMES = {
    "Life": "B3/S23",
    "Conway's Life": "B3/S23",
    "2x2": "B36/S125",
    "34 Life": "B34/S34",
    "Amoeba": "B357/S1358",
    "Anneal": "B4678/S35678",
    "Assimilation": "B345/S4567",
    "Coagulations": "B378/S235678",
    "Coral": "B3/S45678",
    "Day & Night": "B3678/S34678",
    "Diamoeba": "B35678/S5678",
    "DryLife": "B37/S23",
    "EightLife": "B3/S238",
    "Fredkin": "B1357/S02468",
    "Gnarl": "B1/S1",
    "HighLife": "B36/S23",
    "HoneyLife": "B38/S238",
    "Life without Death": "B3/S012345678",
    "Live Free or Die": "B2/S0",
    "Long Life": "B345/S5",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "Morley": "B368/S245",
    "Move": "B368/S245",
    "Pedestrian Life": "B38/S23",
    "Pseudo Life": "B357/S238",
    "Replicator": "B1357/S1357",
    "Seeds": "B2/S",
    "Serviettes": "B234/S",
    "tlife": "B3/S2-i34q",
    "Walled Cities": "B45678/S2345",
}

_FAMILIES = {
    "GENERATIONS": "a Generations rule",
    "LARGER_THAN_LIFE": "a Larger than Life rule",
    "MAP": "a MAP rule",
    "WOLFRAM": "a one-dimensional Wolfram rule",
    "NAME": "a rule table",
}
_NEIGHBOURHOODS = {"": MOORE, "H": HEXAGONAL, "V": VON_NEUMANN}

Conditions = frozenset[tuple[int, str]]
"""Numbers of live neighbours, each with one of its Hensel letters."""


@dataclass(frozen=True)
class Rule:
    """A two-state rule and its board. One of a family that we do not run has only its text."""

    births: Conditions = frozenset()
    survivals: Conditions = frozenset()
    neighbourhood: str = ""
    board: Board | None = None
    foreign_text: str = ""
    foreign_family: str = ""

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        own = f"B{_spell(self.births)}/S{_spell(self.survivals)}{self.neighbourhood}"
        return f"{self.foreign_text or own}{self.board or ''}"

    def on(self, board: Board | None) -> Rule:
        return replace(self, board=board)

    def runnable(self) -> Rule:
        """The rule itself, or a RuleError that names its family."""
        if self.foreign_family:
            raise RuleError(self.refusal())
        return self

    def refusal(self) -> str:
        from difflib import get_close_matches

        message = (
            f"{quoted(self.foreign_text)} is {self.foreign_family}, which hashlife does not run"
        )
        for name in get_close_matches(self.foreign_text, NAMES, n=1, cutoff=0.75):
            message += f". Did you mean {name}?"
        return message

    @cached_property
    def transitions(self) -> tuple[bytes, bytes]:
        """The next state from even and from odd generations, by arrangement + 256 * own state.

        With B0 the empty background comes alive. As in Golly, the stored cells are then those that
        differ from the background, which keeps them finite. If the background stays alive, it is
        taken to have been so from the start; otherwise it is alive at odd generations.
        """
        self.runnable()
        table = [
            self._holds(conditions, arrangement)
            for conditions in (self.births, self.survivals)
            for arrangement in range(256)
        ]
        inverse = [not state for state in table]
        if not table[0]:
            return bytes(table), bytes(table)
        if table[-1]:
            return bytes(inverse[::-1]), bytes(inverse[::-1])
        return bytes(inverse), bytes(table[::-1])

    @cached_property
    def alternates(self) -> bool:
        """Whether the stored cells mean different things at even and odd generations."""
        return not self.foreign_family and self.transitions[0] != self.transitions[1]

    def _holds(self, conditions: Conditions, arrangement: int) -> bool:
        seen = arrangement & _NEIGHBOURHOODS[self.neighbourhood]
        return (seen.bit_count(), letter_of()[seen]) in conditions


def _every_letter(*counts: int) -> Conditions:
    return frozenset((count, letter) for count in counts for letter in LETTERS[count])


LIFE = Rule(_every_letter(3), _every_letter(2, 3))


def _spell(conditions: Conditions) -> str:
    text = ""
    for count in range(9):
        present = [letter for letter in LETTERS[count] if (count, letter) in conditions]
        absent = "".join(letter for letter in LETTERS[count] if letter not in present)
        if present:
            text += str(count) + (absent and min("".join(present), "-" + absent, key=len))
    return text


def runnable_rule(rule: str) -> Rule:
    """The rule that a user has asked for. Only a file may bring one that cannot be run."""
    if not isinstance(rule, str):
        raise ArgumentError(f"a rule must be text, such as 'B3/S23', not {type(rule).__name__}")
    return parse_rule(rule).runnable()


@lru_cache(maxsize=256)
def parse_rule(text: str) -> Rule:
    """The rule that `text` spells or names. It may be one that is recognised but cannot be run."""
    if text == str(LIFE):
        return LIFE  # which spares most runs the time to build a parser
    try:
        if len(text) > limits.RULE_LENGTH:
            raise RuleError(f"it is over {limits.RULE_LENGTH} characters long")
        if not text.strip().isprintable():
            raise RuleError("it holds a control character")
        body, board = grammars.parse("rule", text.strip()).children
        return _rule(body).on(board and _board(board))
    except (DecodeError, RuleError) as error:
        raise RuleError(f"{quoted(text)} is not a valid rule: {error.args[0]}") from None


def _rule(body: Any) -> Rule:
    if not isinstance(body, str):
        return _two_state(body)
    for name, spelling in NAMES.items():
        if slug(name) == slug(body):
            return parse_rule(spelling)
    return Rule(foreign_text=body.strip(), foreign_family=_FAMILIES[grammars.kind(body)])


def _two_state(tree: Tree[Any]) -> Rule:
    *lists, suffix = tree.children
    neighbourhood = str(suffix or "").upper()
    named = {str(part.data): part.children for part in lists}
    unnamed = (part.children for part in lists if part.data == "unnamed")
    survivals, births = (
        _conditions(named[kind] if kind in named else next(unnamed, []), neighbourhood)
        for kind in ("survival", "birth")
    )
    return Rule(births, survivals, neighbourhood)


def _conditions(items: list[Any], neighbourhood: str) -> Conditions:
    size = _NEIGHBOURHOODS[neighbourhood].bit_count()
    found: Conditions = frozenset()
    for item in items:
        count, letters = int(item[0]), item[1:].lstrip("-").lower()
        if count > size:
            raise RuleError(f"a cell has {size} neighbours, not {count}")
        if letters and neighbourhood:
            raise RuleError(f"Hensel letters cannot be combined with {neighbourhood}")
        for letter in letters:
            if letter not in LETTERS[count]:
                raise RuleError(f"there is no arrangement {count}{letter}")
        chosen = frozenset((count, letter) for letter in letters)
        found |= chosen if letters and "-" not in item else _every_letter(count) - chosen
    return found


def _board(tree: Any) -> Board | None:
    topology, *sides = tree.children
    parts = (side.children for side in sides)
    return make_board(
        Topology(str(topology).upper()),
        *(Side(int(size), bool(twist), int(shift or 0)) for size, twist, shift in parts),
    )
