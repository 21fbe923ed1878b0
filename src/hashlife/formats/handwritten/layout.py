"""What lies around the cells of a handwritten file, and how its rows are laid out.

The grammars of grids, lists and drawings share these parts through formats/handwritten.lark.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations
from typing import TYPE_CHECKING, NamedTuple

from hashlife.cells.box import Cell
from hashlife.formats.shared import rule_lines
from hashlife.formats.shared.reading import Reading
from hashlife.support.errors import DecodeError

if TYPE_CHECKING:
    from lark import Token

MOST_SIZE_NUMBERS = 3
"""A width, a height, and one more, such as a number of cells or of generations."""

_FIELD = re.compile(
    r"^[ \t]*+(?:#(?P<letter>[NO])[ \t]|[!#][ \t]*+(?P<word>(?i:Name|Author)):)(?P<text>.*)",
    re.MULTILINE,
)
# A spreadsheet fills a line of comment out with separators when it saves the file again.
_SETTING = re.compile(
    r"^[ \t]*+[!#][ \t]*+(?:Generation: *(?P<generation>-?[0-9]++)"
    r"|Position: *(?P<position>-?[0-9]++, *-?[0-9]++))[ ,;]*$",
    re.MULTILINE,
)
_PADDED_RULE = re.compile(r"(?m)^(#R \S*[^\s,;])[,;]++$")
_FIELD_OR_SETTING = re.compile(f"{_FIELD.pattern}|{_SETTING.pattern}")
_OPENING_AND_CLOSING = str.maketrans("[({\n])}", "    \n\n\n")


@dataclass
class Parts:
    """The tokens of a handwritten file, apart from its notes and its rule."""

    sizes: list[Token] = field(default_factory=list)
    headings: list[Token] = field(default_factory=list)
    cells: list[Token] = field(default_factory=list)
    last_comment: str = ""
    """The last line of comment above the cells, which may name the columns."""
    position: Cell | None = None
    """The corner of the written rectangle, if a comment gives it."""

    @property
    def size_numbers(self) -> list[int]:
        return [int(number) for line in self.sizes for number in re.findall("[0-9]+", line)]


class Row(NamedTuple):
    """A line of cells, and its offset in the text that it came from."""

    text: str
    offset: int


def parse(reading: Reading, grammar: str) -> Parts:
    """The parts of the file. Its notes and its rule go to `reading`."""
    parts = Parts()
    for token in reading.parse(grammar):
        match token.type:
            case "BOARD_SIZE":
                parts.sizes.append(token)
            case "HEADING":
                parts.headings.append(token)
            case "RULE_NOTE":
                _read_rule(reading, token)
            case "COMMENTS":
                token = token.update(value=_PADDED_RULE.sub(_without_padding, token))
                _read_settings(reading, token, parts)
                add_notes(reading, token, skipping=_FIELD_OR_SETTING)
                if not parts.cells:
                    parts.last_comment = token.rstrip().rpartition("\n")[2]
            case _:
                parts.cells.append(token)
    return parts


def _without_padding(line: re.Match[str]) -> str:
    """The line with spaces for its padding, so that offsets stay as they were."""
    return line[1].ljust(len(line[0]))


def _read_settings(reading: Reading, comments: Token, parts: Parts) -> None:
    """Record the generation and the position that lines of comment give."""
    for found in _SETTING.finditer(comments):
        line = comments.update(value=comments[: found.end()].rstrip(" ,;"))
        if found["generation"]:
            reading.generation = reading.integer(line, skip=found.start("generation"))
        else:
            parts.position = reading.position(line, found.start("position"))


def _read_rule(reading: Reading, token: Token) -> None:
    rule = rule_lines.mentioned_rule(token)
    if rule is None:
        label = re.match(r"(?i)\s*(rule\s*[:=]?)?", token)
        reading.set_rule(token, skip=label.end() if label else 0)
        return
    start = token.index(rule)
    reading.set_rule(token.update(value=token[: start + len(rule)]), skip=start)


def add_notes(reading: Reading, token: Token, skipping: re.Pattern[str] = _FIELD) -> None:
    """Record lines of comment, which may give a name or an author as RLE or plaintext does."""
    for found in _FIELD.finditer(token):
        is_name = (found["letter"] or found["word"]).upper().startswith("N")
        reading.set_field("NAME" if is_name else "AUTHOR", found["text"])
    reading.add_comments(token, skipping)


def add_title(reading: Reading, heading: Token) -> None:
    """Record a line of words above the cells as a comment. A mistyped row is not taken for one."""
    if not has_words(heading):
        reason = "this line is neither a row of cells, nor a name for each column, nor a title"
        raise reading.error(reason, heading.start_pos or 0)
    reading.add_comment(heading.strip(' \t\n,;"'), heading.start_pos or 0)


def has_words(line: str) -> bool:
    """Whether a line has more different letters than a row of live and dead cells can."""
    return sum(map(str.isalpha, set(line.casefold()))) > 2


def size_holds(numbers: list[int], width: int, height: int) -> bool:
    """Whether the numbers above a pattern can be the size of a board that it fits on."""
    if len(numbers) == 1:
        return numbers[0] in (width, height) or numbers[0] >= max(width, height)
    if len(numbers) > MOST_SIZE_NUMBERS:
        return False
    return any(width <= across and height <= down for across, down in permutations(numbers, 2))


def has_brackets(text: str) -> bool:
    return any(bracket in text for bracket in "[({")


def brackets_as_lines(text: str) -> str:
    """The text with a line for what each pair of brackets holds. Offsets stay as they were."""
    return text.translate(_OPENING_AND_CLOSING)


def rows_of(text: str) -> Iterator[Row]:
    offset = 0
    for line in text.removesuffix("\n").split("\n"):
        yield Row(line, offset)
        offset += len(line) + 1


def first_block(rows: list[Row]) -> tuple[list[Row], Row | None]:
    """The rows of the first pattern, and the first row of a second one if there is one.

    Where dead cells are spelled out, an empty line is no row. It parts two patterns, unless there
    is one after every row. Raises DecodeError if it may be either that or a typo.
    """
    blocks: list[list[Row]] = [[]]
    for row in rows:
        if row.text.strip(" "):
            blocks[-1].append(row)
        elif blocks[-1]:
            blocks.append([])
    blocks = [block for block in blocks if block]
    is_double_spaced = len(blocks) > 2 and all(len(block) == 1 for block in blocks)
    if len(blocks) <= 1 or is_double_spaced:
        return [row for block in blocks for row in block], None
    first, second = blocks[:2]
    same_height = len(first) == len(second)
    same_width = len(first[0].text.rstrip()) == len(second[0].text.rstrip())
    if min(len(first), len(second)) > 1 and (same_height or not same_width):
        return first, second[0]
    raise DecodeError(
        "this row may start a second pattern, or go on with the one above. Remove the empty line "
        "or comment before it, or move the second pattern to a file of its own",
        second[0].offset,
    )
