"""A rule that a rule file defines: see formats/rule_file.lark."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from hashlife import _native
from hashlife.cells.states import States
from hashlife.rules.families.rule_table.neighbourhoods import NEIGHBOURHOODS
from hashlife.rules.families.rule_table.source import Source, Word
from hashlife.rules.families.rule_table.table_section import read_table
from hashlife.rules.families.rule_table.transitions import Table
from hashlife.rules.families.rule_table.tree_section import Tree, read_tree
from hashlife.rules.rule import Colour, Packing, Rule
from hashlife.rules.symmetries import Symmetry
from hashlife.support import grammars, limits, settings
from hashlife.support.errors import DecodeError, LimitError, ParseError, over_memory_limit
from hashlife.support.text import quoted

if TYPE_CHECKING:
    from hashlife.rules.board import Board

# Golly's colours for the states that a file leaves out.
_BACKGROUND = (48, 48, 48)
_FIRST_COLOUR = (255, 0, 0)
_LAST_COLOUR = (255, 255, 0)


class Definition:
    """What becomes of a cell. Two are equal if their tables or trees are, comments aside."""

    def __init__(self, section: Table | Tree) -> None:
        self.section = section
        self.symmetries = tuple(section.symmetries)
        self.keeps_space_empty = section.keeps_space_empty
        self.digest = sha256(repr(section).encode()).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Definition) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    @cached_property
    def packed(self) -> _native.PackedRule:
        if self.section.compiled_bytes > settings.memory():
            raise over_memory_limit(settings.memory())
        return self.section.compile(self.digest)


@dataclass(frozen=True)
class TableRule(Rule):
    name: str
    definition: Definition = field(repr=False)
    colours: tuple[Colour, ...] | None = field(compare=False, repr=False)
    table_text: str | None = field(compare=False, repr=False)
    """The text of its file, or None if it is built in."""
    board: Board | None = None

    family = "rule table"
    is_table = True
    has_packing = True

    def __str__(self) -> str:
        return f"{self.name}{self.board or ''}"

    @cached_property
    def refusal(self) -> str | None:
        if self.definition.keeps_space_empty:
            return None
        return (
            f"the rule table {quoted(self.name)} changes a cell in state 0 whose neighbours are "
            "all in state 0, and hashlife runs only tables that leave empty space empty"
        )

    @cached_property
    def states(self) -> int:
        return self.definition.section.states

    @cached_property
    def neighbourhood(self) -> str:
        section = self.definition.section
        hexagon = NEIGHBOURHOODS["hexagonal"].neighbours
        return "H" if isinstance(section, Table) and section.neighbours == hexagon else ""

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        return self.definition.symmetries

    def packing(self, cells: States, *, walled: bool) -> Packing:
        planes = _native.WALL_PLANE if walled else (self.states - 1).bit_length()
        return Packing(self.definition.packed, planes)


@lru_cache(maxsize=16)
def read_rule(source: Source) -> TableRule:
    """The rule in a file's text."""
    if len(source.text) > limits.RULE_FILE_CHARACTERS:
        raise LimitError(
            f"{source.file}: a rule file may have at most {limits.RULE_FILE_CHARACTERS:,} "
            "characters"
        )
    try:
        name, *sections = grammars.parse("rule_file", source.text).children
        _check_name(Word.of(name))
        return _rule(Word.of(name), sections, source)
    except DecodeError as error:
        raise ParseError(error.reason, source.file, *source.locate(error.offset)) from None


def _check_name(name: Word) -> None:
    if not name.text.isprintable():
        raise name.error("the rule's name holds a control character")


def _rule(name: Word, sections: list[Any], source: Source) -> TableRule:
    # Of each kind of section, only the first counts. A table and a tree are of one kind.
    colourings = [section for section in sections if grammars.kind(section) == "colours"]
    meanings = [section for section in sections if grammars.kind(section) != "colours"]
    if not meanings:
        raise name.error("this rule has no @TABLE or @TREE section")
    is_table = grammars.kind(meanings[0]) == "table"
    meaning = read_table(meanings[0], source) if is_table else read_tree(meanings[0])
    colours = _read_colours(colourings[0], meaning.states, source) if colourings else None
    return TableRule(name.text, Definition(meaning), colours, source.text)


def _read_colours(section: Any, states: int, source: Source) -> tuple[Colour, ...]:
    """A colour for every state. A line for a state that the rule lacks is ignored."""
    colours = [_BACKGROUND, *_gradient(_FIRST_COLOUR, _LAST_COLOUR, states - 1)]
    invalid = []
    for line in section.children:
        leading = re.split(r"[^0-9 \t,]", line, maxsplit=1)[0]
        numbers = [min(float(word), 256) for word in re.findall(r"[0-9]+", leading)[:6]]
        is_gradient = len(numbers) == 6
        if max(numbers if is_gradient else numbers[1:4]) > 255:
            invalid.append(line)
        elif is_gradient:
            colours[1:] = _gradient(_colour(numbers[:3]), _colour(numbers[3:]), states - 1)
        elif numbers[0] < states:
            colours[int(numbers[0])] = _colour(numbers[1:4])
    if invalid:
        source.warn(invalid[0].start_pos, "ignored any colour with a part that is over 255")
    return tuple(colours)


def _colour(parts: list[float]) -> Colour:
    red, green, blue = map(round, parts)
    return red, green, blue


def _gradient(first: Colour, last: Colour, count: int) -> list[Colour]:
    shares = [index / max(count - 1, 1) for index in range(count)]
    ends = list(zip(first, last, strict=True))
    return [_colour([start + share * (end - start) for start, end in ends]) for share in shares]
