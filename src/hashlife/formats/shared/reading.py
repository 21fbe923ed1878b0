"""What the readers of all formats share: notes, the rule, positions of errors, and placement."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from hashlife.cells.box import Box, Cell
from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.configuration import (
    Configuration,
    check_fits,
    check_states,
    fits,
    most_states,
    within_board,
)
from hashlife.formats.document import Document, Notes
from hashlife.formats.shared import rule_lines
from hashlife.rules.families.life_like import LIFE
from hashlife.rules.parsing import parse_rule, runnable_rule
from hashlife.rules.rule import Rule
from hashlife.support import grammars
from hashlife.support.errors import (
    ArgumentError,
    DecodeError,
    HashlifeWarning,
    LimitError,
    ParseError,
    RuleError,
)
from hashlife.support.text import integer, quoted

if TYPE_CHECKING:
    from lark import Token

    from hashlife.rules.board import Board

T = TypeVar("T")

_COMMENT_MARKER = re.compile(r"[ \t]*(#[CcD]?|!|%|//)? ?")
_MARKED_STATES = 26


class _RuleText(NamedTuple):
    """A rule as a file spells it, and its offset in the file."""

    text: str
    offset: int


class _FileRule(NamedTuple):
    rule: Rule
    marked_spelling: str | None = None
    """The file's own rule, if that is a History or Super version of `rule`."""


@dataclass
class Reading:
    """The text of one pattern, and the rule and notes that its reader has found so far.

    A reader records all the notes and rules before it decodes any cells.
    """

    text: str
    """The pattern's part of its file, in which every line ends in a line feed alone."""
    source: str
    """The name of the file in messages."""
    override: Rule | None
    """The rule to use in place of the file's."""
    format_is_named: bool = False
    """Whether the user has named the format, and so has settled any doubt about it."""
    markings: bool = True
    """Whether a History or Super file stays in that rule, with all its states."""
    board: Board | None = None
    """A board that the user gives, in place of any in the rule."""
    first_line: int = 1
    """The number in its file of the text's first line."""
    frame: int | None = None
    """Which frame of a timeline to read."""

    left_out: list[str] = field(default_factory=list)
    """What the text holds and the document will not, in words for a message."""
    generation: int = 0
    fields: dict[str, str] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)

    _stated_rule: _RuleText | None = None
    _mentioned_rule: _RuleText | None = None
    _mentioning_comment: int = 0

    def error(self, reason: str, offset: int) -> ParseError:
        """An error that gives the line and column of an offset in the text."""
        line_start = self.text.rfind("\n", 0, offset) + 1
        line = self.text.count("\n", 0, offset) + self.first_line
        return ParseError(reason, self.source, line, offset - line_start + 1)

    def warn(self, message: str) -> None:
        warnings.warn(f"{self.source}: {message}", HashlifeWarning, stacklevel=2)

    def parse(self, grammar: str) -> list[Any]:
        """The tokens and subtrees directly under the grammar's start."""
        try:
            return list(grammars.parse(grammar, self.text).children)
        except DecodeError as error:
            raise self.error(error.reason, error.offset) from None

    def set_field(self, kind: str, text: str) -> None:
        """Record the NAME or the AUTHOR. A second one is kept as a comment."""
        if kind in self.fields:
            self.comments.append(text.removeprefix(" ").rstrip())
        elif text.strip():
            self.fields[kind] = text.strip()

    def add_comments(self, token: Token, skipping: re.Pattern[str] | None = None) -> None:
        """Record a token's lines as comments, except those that give the rule or are skipped."""
        offset = token.start_pos or 0
        for line in token.removesuffix("\n").split("\n"):
            if rule := rule_lines.stated_rule(line):
                self._stated_rule = _RuleText(rule, offset + line.rindex(rule))
            elif not (skipping and skipping.match(line)):
                self.add_comment(_COMMENT_MARKER.sub("", line, count=1), offset)
            offset += len(line) + 1

    def add_comment(self, text: str, offset: int) -> None:
        """Record one comment. The first that only gives a rule counts if no other line does."""
        if self._mentioned_rule is None and (rule := rule_lines.mentioned_rule(text)):
            self._mentioned_rule = _RuleText(rule, self.text.index(rule, offset))
            self._mentioning_comment = len(self.comments)
        self.comments.append(text.rstrip())

    def integer(self, token: Token, skip: int = 0) -> int:
        """The number that a token holds after `skip` characters."""
        text, offset = _value(token, skip)
        if not re.fullmatch("[+-]?[0-9]+", text):
            raise self.error(f"expected a number, found {quoted(text)}", offset)
        try:
            return integer(text)
        except LimitError as error:
            raise self.error(str(error), offset) from None

    def position(self, token: Token, skip: int) -> Cell:
        """The "x,y" that ends a token, after `skip` characters."""
        comma = token.rindex(",")
        x = self.integer(token.update(value=token[:comma]), skip)
        return x, self.integer(token, skip=comma + 1)

    def set_rule(self, token: Token, skip: int = 0) -> None:
        """Take the file's rule from a token, after `skip` characters, in place of any before."""
        self._stated_rule = _RuleText(*_value(token, skip))

    @property
    def states_rule(self) -> bool:
        """Whether a line that is meant for the rule has been read."""
        return self._stated_rule is not None

    @property
    def rule(self) -> Rule:
        """The rule that the pattern will have, apart from any markings."""
        return self.override or self._file_rule.rule

    @property
    def has_markings(self) -> bool:
        """Whether the cells are in the states of a History or Super rule, of which odd are live."""
        return self._file_rule.marked_spelling is not None

    @property
    def states(self) -> int:
        """How many states the cells may be in."""
        if self.has_markings:
            return _MARKED_STATES
        if _is_left_to_golly(self.rule):
            return 2
        return most_states(self.rule)

    @property
    def file_states(self) -> int:
        """How many states the file's own rule has, whatever overrides it."""
        return _MARKED_STATES if self.has_markings else most_states(self._file_rule.rule)

    @property
    def file_rule(self) -> Rule:
        """The file's own rule, whatever overrides it, and apart from any markings."""
        return self._file_rule.rule

    @property
    def _rule_text(self) -> _RuleText:
        return self._stated_rule or self._mentioned_rule or _RuleText("", 0)

    @cached_property
    def _file_rule(self) -> _FileRule:
        text, offset = self._rule_text
        try:
            return _parse_file_rule(text.strip("\"'"))
        except RuleError as error:
            if self.override is None:
                raise self.error(str(error), offset) from None
            return _FileRule(LIFE)

    def decode(self, tokens: Sequence[Token], decoder: Callable[[str], T]) -> T:
        """Run a decoder on the tokens' text, and trace any error back to the file."""
        text = "".join([token.value for token in tokens])
        try:
            # Native code takes UTF-8, in which a lone surrogate cannot be written.
            return decoder(text if text.isascii() else text.encode(errors="replace").decode())
        except DecodeError as error:
            reason = error.reason.replace("{found}", grammars.found_at(text, error.offset))
            if _is_left_to_golly(self.rule):
                reason = self.rule.refusal or reason
            raise self.error(reason, offset_in_file(tokens, error.offset)) from None

    def document(
        self,
        cells: Plane | States,
        board: Board | None = None,
        rectangle: Box | None = None,
    ) -> Document:
        """The finished document, for cells whose position the file gave.

        `board` is for a format that gives the board apart from the rule. `rectangle` is the one
        that the file writes out, with its dead margins. It is centred if the user gives a board of
        another size than the file's, or a rule whose board would not hold the cells.
        """
        states, rule = self._states_and_rule(cells, board)
        if given := self._given_board:
            own = board or self._file_rule.rule.board
            is_for_another_board = self.board and not (own and own.box == given.box)
            if is_for_another_board or not fits(states.cells, given):
                states = _centred(states, rectangle, given)
        return self._finished(states, rule)

    def rectangle_document(
        self, cells: Plane | States, size: tuple[int, int] | None, position: Cell | None
    ) -> Document:
        """The finished document, for a rectangle of cells whose corner the file may have given."""
        if position is None:
            return self.unplaced_document(cells, size)
        rectangle = Box(*position, *size) if size else None
        return self.document(cells.translate(*position), rectangle=rectangle)

    def unplaced_document(
        self, cells: Plane | States, size: tuple[int, int] | None = None
    ) -> Document:
        """The finished document, for a rectangle of cells with no position of its own.

        Its corner is (0, 0), but on a board it is centred. If it is larger than the file's own
        board, it starts at that board's corner, as in Golly.
        """
        states, rule = self._states_and_rule(cells)
        board = rule.board
        box = (cells.cells if isinstance(cells, States) else cells).box
        if board is None or box is None:
            return self._finished(states, rule)
        width, height = size or (box.x + box.width, box.y + box.height)
        if self._given_board:
            return self._finished(_centred(states, Box(0, 0, width, height), board), rule)
        fits_across = 0 < width <= (board.width or width)
        fits_down = 0 < height <= (board.height or height)
        if fits_across and fits_down:
            return self._finished(states.translate(-(width // 2), -(height // 2)), rule)
        return self._finished(states.translate(*board.corner), rule)

    @property
    def _given_board(self) -> Board | None:
        """The board that the user gives, by itself or in a rule."""
        return self.board or (self.override.board if self.override else None)

    def _states_and_rule(
        self, cells: Plane | States, board: Board | None = None
    ) -> tuple[States, Rule]:
        states = cells if isinstance(cells, States) else States(cells)
        rule = self.rule
        if self.has_markings:
            states, rule = self._keep_or_drop_markings(states)
            if not rule.has_markings:
                self.left_out.append("its markings")
        board = self.board or board
        return states, rule.on(board) if board else rule

    def _finished(self, states: States, rule: Rule) -> Document:
        """Cells off the user's board are refused. Golly drops those off the file's own."""
        if self._given_board:
            try:
                check_fits(states.cells, rule.board)
            except ArgumentError as error:
                raise ArgumentError(f"{self.source}: {error}") from None
        elif not fits(states.cells, rule.board):
            states = states.within(within_board(states.cells, rule.board, self.source))
            self.left_out.append("the cells outside its board")
        comments = self.comments.copy()
        if self._mentioned_rule and not self.states_rule:
            del comments[self._mentioning_comment]
        notes = Notes(self.fields.get("NAME"), self.fields.get("AUTHOR"), tuple(comments))
        return Document(Configuration(states.cells, rule, self.generation, states.bits), notes)

    def _keep_or_drop_markings(self, states: States) -> tuple[States, Rule]:
        """The cells and the rule that a History or Super file is read as."""
        from hashlife.rules.families.marked import BOUNDARY

        base, spelling = self._file_rule
        assert spelling
        name = spelling.partition(":")[0]
        if self.override and not self.override.has_markings:
            if self.markings:
                other = _name_of(self.override)
                self.warn(f"{name} is read as {other}, and its markings are dropped")
            return States(states.odd()), self.override
        if not (self.override or self.markings or states.layer(BOUNDARY)):
            return States(states.odd()), base
        try:
            rule = self.override or runnable_rule(spelling)
            check_states(states, rule)
        except RuleError as error:
            raise self.error(str(error), self._rule_text.offset) from None
        return states, rule


def _centred(states: States, rectangle: Box | None, board: Board | None) -> States:
    """The cells with their rectangle centred, or by themselves if that leaves any off the board."""
    if rectangle:
        x, y, width, height = rectangle
        placed = states.translate(-x - width // 2, -y - height // 2)
        if width and height and fits(placed.cells, board):
            return placed
    return states.centred()


def _parse_file_rule(text: str) -> _FileRule:
    """The rule that a file names, without any "History" or "Super" after a two-state rule."""
    if text in ("", str(LIFE)):
        return _FileRule(LIFE)
    rule = parse_rule(text)
    if rule.has_markings:
        return _FileRule(rule.without_markings, text)
    return _FileRule(rule)


def _is_left_to_golly(rule: Rule) -> bool:
    """Whether Golly runs the rule in code of its own, so that no table can be found for it."""
    if rule.refusal is None:
        return False
    from hashlife.rules.names import BUILT_INTO_GOLLY

    return str(rule.on(None)).lower() in BUILT_INTO_GOLLY


def _name_of(rule: Rule) -> str:
    return "Life" if rule.on(None) == LIFE else str(rule.on(None))


def _value(token: Token, skip: int) -> tuple[str, int]:
    """The rest of a token without the space around it, and its offset in the file."""
    rest = token[skip:].lstrip()
    return rest.rstrip(), (token.start_pos or 0) + len(token) - len(rest)


def offset_in_file(tokens: Sequence[Token], offset: int) -> int:
    """The place in the file of an offset in the tokens' joined text."""
    for token in tokens[:-1]:
        if offset < len(token):
            return (token.start_pos or 0) + offset
        offset -= len(token)
    return (tokens[-1].start_pos or 0) + offset
