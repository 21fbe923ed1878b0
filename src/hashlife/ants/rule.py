"""What an ant does on each colour: see formats/ant.lark."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from hashlife import _native
from hashlife.support import grammars, limits
from hashlife.support.errors import DecodeError, RuleError
from hashlife.support.text import quoted

Move = int | str
"""As in a turmite's table: the code of a turn, a direction of the compass, or HALT."""

HALT = 0

_LETTERS = "NRUL"  # by quarter turns to the right
_TURNS = (1, 2, 4, 8)  # the same in a turmite's table
_DIRECTIONS = ("N", "E", "S", "W")


class Action(NamedTuple):
    """The colour that an ant writes, how it moves, and the state that it goes to."""

    colour: int
    move: Move
    state: int

    def heading_after(self, heading: int) -> int:
        """An ant's heading after this action, in quarter turns to the right from north."""
        if isinstance(self.move, str):
            return _DIRECTIONS.index(self.move)
        return heading if self.move == HALT else (heading + _TURNS.index(self.move)) % 4


@dataclass(frozen=True)
class AntRule:
    """The rule of an ant or a turmite."""

    table: tuple[tuple[Action, ...], ...]
    """The actions, by the ant's state and then by the colour under it."""

    @property
    def colours(self) -> int:
        return len(self.table[0])

    @cached_property
    def letters(self) -> str | None:
        """The rule as a letter for each colour, such as "RL", if letters can express it."""
        turns = [_TURNS.index(move) for _, move, _ in self.table[0] if move in _TURNS]
        letters = "".join(_LETTERS[turn] for turn in turns)
        return letters if self == _cycling(letters) else None

    def __str__(self) -> str:
        return self.letters or _braced(self._spelt_table)

    @cached_property
    def is_absolute(self) -> bool:
        """Whether the ant moves by the compass, whichever way it faces."""
        return any(move in _DIRECTIONS for row in self.table for _, move, _ in row)

    @property
    def can_halt(self) -> bool:
        return any(move == HALT for row in self.table for _, move, _ in row)

    @property
    def _spelt_table(self) -> list[list[list[Move]]]:
        """The table as Golly has it, where an absolute turmite halts by having no direction."""
        halt = "" if self.is_absolute else HALT
        return [[[c, move or halt, s] for c, move, s in row] for row in self.table]

    @property
    def golly_name(self) -> str:
        """The name of the file in which Golly keeps this rule."""
        if self.letters:
            return "Langtons-Ant" if self.letters == "RL" else f"LangtonsAnt_{self.letters}"
        actions = (action for row in self._spelt_table for action in row)
        if self.is_absolute:
            return "AbsoluteTurmite_" + "".join(f"{c}{move}{s}" for c, move, s in actions)
        return "Turmite_" + "".join(f"{c:x}{move}{s:x}" for c, move, s in actions)

    @cached_property
    def native(self) -> _native.AntRule:
        moves = [
            (action.colour, 4 * action.state + action.heading_after(heading), action.move == HALT)
            for row in self.table
            for heading in range(4)
            for action in row
        ]
        return _native.AntRule(self.colours, moves)


@lru_cache(maxsize=256)
def parse_rule(text: str) -> AntRule:
    try:
        if len(text) > limits.ANT_RULE_LENGTH:
            raise RuleError(f"it is over {limits.ANT_RULE_LENGTH:,} characters long")
        # Loading the parser is a tenth of a short command, and capital letters do not need it.
        rule = _cycling(text) if text and not text.strip(_LETTERS) else _parsed(text)
        _check(rule)
    except (DecodeError, RuleError) as error:
        raise RuleError(f"{quoted(text)} is not a valid ant rule: {error.args[0]}") from None
    return rule


def _parsed(text: str) -> AntRule:
    tree = grammars.parse("ant", text)
    if tree.data == "turns":
        return _cycling("".join(tree.children).upper())
    return AntRule(tuple(tuple(map(_action, row.children)) for row in tree.children))


def _cycling(letters: str) -> AntRule:
    """The rule that makes turn k on colour k, and paints the next colour."""
    turns = [_LETTERS.index(letter) for letter in letters]
    row = tuple(Action((k + 1) % len(turns), _TURNS[turn], 0) for k, turn in enumerate(turns))
    return AntRule((row,))


def _action(tree: Any) -> Action:
    if any(len(word) > 9 for word in tree.children):
        raise RuleError("a number or a direction in it is too long")
    colour, move, state = tree.children
    return Action(int(colour), _move(move), int(state))


def _move(word: str) -> Move:
    move = int(word) if word.isdigit() else word.strip("'\"").upper() or HALT
    if move == HALT or move in _TURNS or move in _DIRECTIONS:
        return move
    if isinstance(move, str):
        raise RuleError(f"{move!r} would split the ant. Use 'N', 'E', 'S' or 'W'")
    fault = "would split the ant" if move < 16 else "is not supported"
    raise RuleError(f"turn {move} {fault}. Use 1 (straight), 2 (right), 4 (back) or 8 (left)")


def _check(rule: AntRule) -> None:
    states = len(rule.table)
    colours = rule.colours
    if not 2 <= colours <= limits.ANT_COLOURS:
        raise RuleError(f"it must have from 2 to {limits.ANT_COLOURS} colours")
    if states > limits.ANT_STATES:
        raise RuleError(f"it may have at most {limits.ANT_STATES} states")
    for row in rule.table:
        if len(row) != colours:
            raise RuleError(f"one state lists {colours} colours and another {len(row)}")
        for colour, move, state in row:
            if move in _TURNS and rule.is_absolute:
                raise RuleError("it has both turns and directions of the compass")
            if colour >= colours:
                raise RuleError(f"it writes colour {colour}, but its last colour is {colours - 1}")
            if state >= states:
                raise RuleError(f"it goes to state {state}, but its last state is {states - 1}")


def _braced(item: Any) -> str:
    return "{" + ",".join(map(_braced, item)) + "}" if isinstance(item, list) else repr(item)
