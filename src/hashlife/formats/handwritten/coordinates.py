"""Reads lists of coordinates: see formats/coordinates.lark."""

import csv
import re
from collections import defaultdict
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache, partial
from typing import NamedTuple

from hashlife import _native
from hashlife.cells.box import Box, Cell
from hashlife.cells.plane import Plane
from hashlife.formats.document import Document
from hashlife.formats.handwritten import layout
from hashlife.formats.handwritten.layout import Parts
from hashlife.formats.shared.reading import Reading
from hashlife.support.errors import DecodeError, ParseError
from hashlife.support.text import quoted

_COLUMN_WORDS = {
    "x": ("x", "col", "cols", "column", "c"),
    "y": ("y", "row", "rows", "r"),
    "state": ("state", "alive", "live", "value"),
}
_LAYER_NAMES = ("z", "t", "time", "tick", "step", "frame", "gen", "generation", "pattern")
"""A column of such a name that has several values parts the list into several patterns."""
_PLAINEST_NAMES = (("x", "y"), ("col", "row"), ("column", "row"))
_INDEX_NAMES = ("", "id", "index")
_STATES = {"0": False, "false": False, "dead": False, "1": True, "true": True, "alive": True}
# Separators and quotes become spaces, and a typeset minus becomes a plain one.
_AS_PLAIN_TEXT = str.maketrans(",;|\"'\u2212", "     -")
_QUOTED = re.compile(r'(?<![^,;|\t\n])"[^"]*+(?:""[^"]*+)*+"(?=[,;|\t\n])')
_DECIMAL = re.compile(
    r"(?i)(?<![\w.])[0-9]{1,30}+(?=[.e])(\.[0-9]{0,30})?(e[+-]?[0-9]{1,2})?(?![\w.])"
)


class Columns(NamedTuple):
    """Which column of a list holds what, counting from 0."""

    x: int = 0
    y: int = 1
    state: int | None = None
    names: tuple[str, ...] = ("x", "y")
    separator: str | None = None


def named_columns(heading: str, first_row: str = "") -> Columns | None:
    """The columns that a line such as "x,y", "# row col" or "id,pos_x,pos_y,alive" names.

    With columns of other kinds, the line could be a title, so the first row must agree with it.
    """
    line = heading.strip(" \n#!%/()").rstrip(",;\t")
    separator = _separator(line)
    names = _split(line, separator)
    words = [re.findall("[a-z]+", _spaced_at_capitals(name).lower()) for name in names]
    places = {role: _place_of(known, words) for role, known in _COLUMN_WORDS.items()}
    x, y, state = places["x"], places["y"], places["state"]
    if x is None or y is None or x == y:
        return None
    if state in (x, y):
        state = None
    columns = Columns(x, y, state, tuple(" ".join(name) for name in words), separator)
    others = _other_columns(columns)
    if not others or (others == [0] and columns.names[0] in _INDEX_NAMES):
        return columns
    # The columns of a grid may be named by the letters of the alphabet.
    are_letters = sum(len(name) == 1 for name in names) > 4
    if separator and first_row and (columns.names[x], columns.names[y]) in _PLAINEST_NAMES:
        return None if are_letters else columns
    fields = _split(first_row, separator)
    has_numbers = max(x, y) < len(fields) and all(re.search("[0-9]", fields[i]) for i in (x, y))
    is_title = separator is None and len(fields) not in (2, len(names))
    return columns if has_numbers and not is_title and not are_letters else None


def _spaced_at_capitals(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", name)


def _place_of(known: tuple[str, ...], names: list[list[str]]) -> int | None:
    """The one column with a known word in its name, or of several, the one with no other word."""
    places = [place for place, words in enumerate(names) if not set(known).isdisjoint(words)]
    if len(places) > 1:
        places = [place for place in places if names[place] in ([word] for word in known[:1])]
    return places[0] if len(places) == 1 else None


def _other_columns(columns: Columns) -> list[int]:
    return [place for place in range(len(columns.names)) if place not in columns[:3]]


def _separator(line: str) -> str | None:
    """What is between the fields of a line, or None for spaces."""
    unquoted = re.sub('"[^"]*"', "", line)
    return next((separator for separator in "\t;|," if separator in unquoted.strip(" \n")), None)


def _split(line: str, separator: str | None) -> list[str]:
    if separator and '"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return line.split(separator)


def read(reading: Reading) -> Document:
    parts = layout.parse(reading, "coordinates")
    columns = _read_headings(reading, parts)
    if not parts.cells and columns is None:
        raise reading.error("expected pairs of coordinates", len(reading.text) - 1)
    cells = reading.decode(parts.cells, partial(_decode, columns or Columns()))
    if parts.sizes:
        _check_size(reading, parts, cells)
    elif columns is None and not reading.format_is_named:
        _check_first_line(reading, parts, cells)
    if columns is None and not reading.format_is_named:
        _check_last_line(reading, cells)
    return reading.document(cells)


def _read_headings(reading: Reading, parts: Parts) -> Columns | None:
    """The columns, if the file names them. Any other heading is a title."""
    titles = parts.headings
    first_row = parts.cells[0].lstrip("\n").partition("\n")[0] if parts.cells else ""
    columns = named_columns(titles[-1], first_row) if titles else named_columns(parts.last_comment)
    if titles and (columns or re.fullmatch(r'\s*("?[A-Za-z]\w*"?([ \t,;]+|\n)){2}', titles[-1])):
        titles = titles[:-1]
    for title in titles:
        layout.add_title(reading, title)
    return columns


def _decode(columns: Columns, text: str) -> Plane:
    """Rewrite the list as lines of "x y" for native code, with each number at the same offset."""
    # Brackets that come later than the first row's start are in a label.
    if layout.has_brackets(text if len(columns.names) == 2 else text.lstrip()[:1]):
        text = layout.brackets_as_lines(text)
    if len(columns.names) > 2:
        text = _without_other_columns(text, columns)
    text = text.translate(_AS_PLAIN_TEXT)
    if "." in text or "e" in text or "E" in text:
        text = _DECIMAL.sub(_as_integer, text)
    cells = Plane(*_native.decode_points(text))
    return cells.orient(transpose=True) if columns.y < columns.x else cells


def _as_integer(number: re.Match[str]) -> str:
    digits = _digits_if_whole(number[0])
    if digits is None:
        raise DecodeError(f"expected a whole number, found {quoted(number[0])}", number.start())
    return digits


@lru_cache(maxsize=1 << 16)
def _digits_if_whole(number: str) -> str | None:
    """A number such as "3.0" or "1.2e+01" in plain digits, padded to the same length."""
    numerator, denominator = Decimal(number).as_integer_ratio()
    return str(numerator).ljust(len(number)) if denominator == 1 else None


def _without_other_columns(text: str, columns: Columns) -> str:
    """The lines of the live cells, with only their two coordinates."""
    first, second = sorted((columns.x, columns.y))
    # The names may be in a comment, with spaces, above rows that have commas.
    first_row = text.lstrip("\n").partition("\n")[0]
    separator = (
        columns.separator if (columns.separator or "\n") in first_row else _separator(first_row)
    )
    needed = max(second, columns.state or 0) + 1
    others = _other_columns(columns)
    values: dict[int, set[str]] = defaultdict(set)
    lines = []
    for line, offset in layout.rows_of(_QUOTED.sub(_on_one_line, text)):
        pair = ""
        if line.strip(" \t,;|"):
            fields = [field.strip(" \t\"'") for field in _split(line, separator)]
            # Only a label in the last column can have a separator in it and move no coordinate.
            has_too_many = any(fields[len(columns.names) :]) and needed == len(columns.names)
            if len(fields) < needed or has_too_many:
                reason = f"expected {len(columns.names)} columns, found {len(fields)}"
                raise DecodeError(reason, offset)
            if not fields[first] or not fields[second]:
                raise DecodeError("expected two coordinates, found an empty column", offset)
            for place in others:
                if place < len(fields) and len(values[place]) <= 2:
                    values[place].add(fields[place].lower())
            if columns.state is None or _is_live(fields[columns.state], offset):
                pair = f"{_with_point(fields[first])} {_with_point(fields[second])}"
        lines.append(pair.ljust(len(line)))
    _check_other_columns(columns, values)
    return "\n".join(lines)


def _on_one_line(field: re.Match[str]) -> str:
    return field[0].replace("\n", " ")


def _with_point(number: str) -> str:
    """Where semicolons part the columns, a decimal may have a comma."""
    return number.replace(",", ".") if re.fullmatch(r"[^,]*,0{1,2}", number) else number


def _is_live(state: str, offset: int) -> bool:
    word = re.sub(r"[.,]0*$", "", state.lower())
    if word not in _STATES:
        raise DecodeError(f"expected a state of 0 or 1, found {quoted(state)}", offset)
    return _STATES[word]


def _check_other_columns(columns: Columns, values: dict[int, set[str]]) -> None:
    """Refuse a column that may say which of the listed cells belong to the pattern."""
    for place, found in values.items():
        name = columns.names[place]
        if len(found) > 1 and name in _LAYER_NAMES:
            reason = f"the column {quoted(name)} has several values, so this may be several "
            raise DecodeError(reason + "patterns. Keep the rows of one, or remove the column", 0)
        may_be_states = found <= _STATES.keys() and len({_STATES[word] for word in found}) > 1
        if may_be_states and columns.state is None and name not in _INDEX_NAMES:
            reason = f"the column {quoted(name)} may say which cells are live. If it does, name it "
            raise DecodeError(reason + "'alive'; if not, remove it", 0)


def _check_size(reading: Reading, parts: Parts, cells: Plane) -> None:
    """Numbers above the list must be its length, or the size of a board that holds it."""
    numbers = parts.size_numbers
    x, y, width, height = cells.box or (0, 0, 0, 0)
    # On a board of that size, coordinates may count from 0 or from 1.
    is_size = layout.size_holds(numbers, x + width - 1, y + height - 1)
    is_length = cells.population in numbers and len(numbers) <= layout.MOST_SIZE_NUMBERS
    if not is_size and not is_length:
        reason = "this line is not a pair of coordinates, the number of pairs, or a board's size"
        raise reading.error(reason, parts.sizes[0].start_pos or 0)


def _check_first_line(reading: Reading, parts: Parts, cells: Plane) -> None:
    """Refuse a first pair that is as likely to be a board's size, or pandas' numbers of columns."""
    line = parts.cells[0].partition("\n")[0]
    pair = re.fullmatch(r"\s*([0-9]{1,18})[ \t,;]+([0-9]{1,18})\s*", line)
    if pair is None:
        return
    first = int(pair[1]), int(pair[2])
    others = (cells - Plane.of([first])).box
    if others is None:
        return
    right = others.x + others.width - 1
    bottom = others.y + others.height - 1
    is_alone = _is_alone(first, cells)
    is_beyond_all = right < first[0] and bottom < first[1]
    holds_all = min(first) > 0 and layout.size_holds(list(first), right, bottom)
    if min(others.x, others.y) >= 0 and (is_beyond_all or (is_alone and holds_all)):
        other_reading = f"the size of the board, write it as {first[0]}x{first[1]}"
    elif line == "0,1" and is_alone:
        other_reading = "the numbers of the columns, write it as x,y"
    else:
        return
    raise _doubt(reading, line, parts.cells[0].start_pos or 0, other_reading)


def _check_last_line(reading: Reading, cells: Plane) -> None:
    """Refuse a last pair of "-1 -1" that is as likely to mark the end of the list."""
    before, _, line = reading.text.rstrip().rpartition("\n")
    if not re.fullmatch(r"\s*-1[ \t,;]+-1", line):
        return
    others = (cells - Plane.of([(-1, -1)])).box
    if others and min(others.x, others.y) >= 0 and _is_alone((-1, -1), cells):
        raise _doubt(reading, line, len(before) + 1, "the end of the list, remove it")


def _is_alone(cell: Cell, cells: Plane) -> bool:
    x, y = cell
    return cells.crop(Box(x - 1, y - 1, 3, 3)).population == 1


def _doubt(reading: Reading, line: str, offset: int, other_reading: str) -> ParseError:
    return reading.error(
        f"{quoted(line.strip())} can be read in two ways. If it is a cell, use --from coordinates; "
        f"if it is {other_reading}",
        offset,
    )
