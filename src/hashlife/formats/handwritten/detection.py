"""Tells grids, lists of coordinates and drawings apart. None of them has a line that names it."""

import re
from itertools import islice, pairwise

from hashlife.formats.handwritten import layout
from hashlife.formats.handwritten.coordinates import named_columns
from hashlife.formats.handwritten.picture import marks_in
from hashlife.formats.shared.reading import Reading

_SAMPLE_LINES = 100
_SAMPLE_COLUMNS = 400
_MOST_HEADINGS = 6
"""A text that starts with more lines of words than this is prose or a program."""

# As in formats/picture.lark, "#" starts a comment only before what people do not draw with.
_LINE_THAT_IS_NO_COMMENT = re.compile(r"(?m)^(?![ \t]*+(#.*[^\W_oOxX01]|!|%.*\w|//|$)).+")
_END_OF_LINE_COMMENT = re.compile(r"\s(#|//|%|!)(?=.*[^\W_oOxX01]).*")
_BEFORE_LIST = re.compile(r"^\{?[^\[({]*[=:]\s*(?=[\[({a-z])|(np\.|numpy\.)?array\(")
_TRUTH_VALUE = re.compile(r"(?i)\b(true|false)\b")
_NUMBERS = re.compile(
    r"""(?i)([\s,;|"'\[\](){}]|(?<![\w.])[+-]?[0-9]++(\.[0-9]*+)?(e[+-]?[0-9]++)?)+"""
)
_EMPTY_CELL = re.compile(r"(?m)^ *[,;] *\S|[,;] *[,;] *[0-9]|[0-9]\t\t+[0-9]")
_STARTS_AS_TABLE_ROW = re.compile(r"""\s*+(\[\[|[\[("]*+-?[0-9.]++["\s]*+[,;])""")
_SIZE = re.compile(r"\s*+[1-9][0-9]*+([\s,;xX\u00d7]++[1-9][0-9]*+)*[\s,;]*+")


def handwritten_format(reading: Reading) -> str | None:
    """The format, or None if it is none of these. Raises ParseError if two of them fit."""
    text = reading.text
    marks = marks_in(text)
    if _is_sheet_of_tabs(text, marks):
        return "grid"
    has_space_before_cell = re.search(r"[ \t][^ \t\n]", text)
    if marks <= set(".Oo*") and (len(marks - {"."}) > 1 or not has_space_before_cell):
        return "plaintext"
    if len(marks - {"."}) <= 1 and "!" not in marks and not _repeats_one_value(text):
        return "picture"

    lines, headings = _sample(text)
    if _names_coordinates(text, headings):
        return "coordinates"
    if len(headings) > _MOST_HEADINGS:
        return None
    # A typo under a "!" comment is left for the reader of plaintext to point out.
    most_marks = 2 if text.lstrip().startswith("!") else 3
    if _is_drawing(_below_size(lines), most_marks):
        return "picture"
    rows = [line for line in lines if _NUMBERS.fullmatch(line)]
    if rows:
        return _table_format(reading, rows)
    if any(re.search(r"[,;]|^\[+[0-9]", line) for line in lines):
        return "grid"
    return None


def _is_sheet_of_tabs(text: str, marks: set[str]) -> bool:
    """Whether tabs part single marks, as in cells that were copied out of a spreadsheet."""
    if len(marks - {"."}) != 1 or not re.search(r"\S\t+\S", text) or re.search(r"\S\S| ", text):
        return False
    tabs_in_a_line = {line.count("\t") for line in text.split("\n") if line}
    return len(tabs_in_a_line) == 1 and marks.isdisjoint("23456789")


def _repeats_one_value(text: str) -> bool:
    """Whether a text of one character is a table, such as "1 1 1" on every line, and no drawing."""
    lines = set(text.split("\n")) - {""}
    if len(lines) != 1:
        return False
    line = lines.pop().strip()
    return bool(re.fullmatch(r"0+|,+|;+|(\d)(\.0*)?( +\1(\.0*)?)+", line))


def _sample(text: str) -> tuple[list[str], list[str]]:
    """The first lines that may hold cells, and the lines of words above them."""
    lines: list[str] = []
    headings = []
    for found in islice(_LINE_THAT_IS_NO_COMMENT.finditer(text), _SAMPLE_LINES):
        line = found[0]
        if len(line) > _SAMPLE_COLUMNS:
            line = re.sub(r"(?<=[\s,;])[^\s,;]*+$", "", line[:_SAMPLE_COLUMNS])
        line = _END_OF_LINE_COMMENT.sub("", line)
        line = _BEFORE_LIST.sub("", line)
        line = _TRUTH_VALUE.sub("1", line)
        # A row has one letter at most, as its live cell or in "1e+00", or else both "x" and "o".
        letters = set(filter(str.isalpha, line.casefold()))
        if len(letters) < 2 or letters == {"o", "x"} or _STARTS_AS_TABLE_ROW.match(line):
            lines.append(line)
        elif not lines:
            headings.append(line)
    return lines, headings


def _names_coordinates(text: str, headings: list[str]) -> bool:
    """Whether a heading, or else the last comment above the cells, names columns of x and y."""
    # A row with a label looks like a heading too, so each is tried with the line after it.
    lines = [
        found[0] for found in islice(_LINE_THAT_IS_NO_COMMENT.finditer(text), _MOST_HEADINGS + 1)
    ]
    pairs = pairwise([*lines, ""])
    if any(named_columns(line, below) for line, below in pairs):
        return True
    return bool(named_columns(headings[-1] if headings else _last_comment_at_top(text)))


def _last_comment_at_top(text: str) -> str:
    first = _LINE_THAT_IS_NO_COMMENT.search(text)
    top = text[: first.start()] if first else text
    return top.rstrip().rpartition("\n")[2]


def _below_size(lines: list[str]) -> list[str]:
    start = 0
    while start < min(len(lines), layout.MOST_SIZE_NUMBERS) and _SIZE.fullmatch(lines[start]):
        start += 1
    return lines[start:]


def _is_drawing(lines: list[str], most_marks: int) -> bool:
    """Whether the lines are in two characters, or three with a typo, and are not a table."""
    text = "\n".join(lines)
    marks = marks_in(text)
    if len(marks) > most_marks or marks & set("23456789,;!") or marks >= {"0", "1"}:
        return False
    if re.search(r"\S\t+\S", text):
        return False
    return not all(_NUMBERS.fullmatch(line) for line in lines)


def _table_format(reading: Reading, lines: list[str]) -> str:
    """Whether lines of numbers are a grid or a list of coordinates."""
    text = "\n".join(lines)
    has_brackets = layout.has_brackets(text)
    has_empty_cells = not has_brackets and _EMPTY_CELL.search(text)
    if has_empty_cells and not re.search("[2-9]", "\n".join(lines[1:])):
        return "grid"
    if has_brackets:
        text = layout.brackets_as_lines("\n".join(_below_size(lines)))
    rows = [re.findall(r"[^\s,;|\"'\])}]+", line) for line in text.split("\n")]
    rows = [row for row in rows if row]
    if rows and len(rows[0]) > layout.MOST_SIZE_NUMBERS:
        return "grid"
    # The first row may be a size, and one of the others a typo, so the commonest length decides.
    pairs = [row for row in rows if len(row) == 2]
    below_first = rows[1:] or rows
    pairs_below_first = sum(len(row) == 2 for row in below_first)
    if pairs_below_first == 0 or pairs_below_first < sum(len(row) > 2 for row in below_first):
        return "grid"
    is_binary = all(float(number) in (0, 1) for pair in pairs for number in pair)
    if not is_binary or "(" in "".join(lines):
        return "coordinates"
    raise reading.error(
        "two columns of 0 and 1 can be a grid of cells or a list of x y coordinates. "
        "Use --from grid or --from coordinates",
        0,
    )
