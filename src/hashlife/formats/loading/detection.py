"""Tells a file's format from its content.

A signature from the table of formats settles it. RLE, plaintext and dblife have none, and are known
by their comments and cells. What is left may be handwritten, or else has a mistake in it.
"""

import re
from itertools import islice

from hashlife.formats.shared.reading import Reading
from hashlife.formats.table import signed_format
from hashlife.support.text import quoted

_USUAL_RLE_START = r"(#[CNO].*\n){0,99}x = [0-9]"
_LINE_WITHOUT_HASH = r"(?m)^[ \t]*+([^#\s].{0,200})"
_RLE_HEADER = r"(?i)(rule[ \t]*=[^=]*\b)?[xy][ \t]*=(?![ \t]*[\[(])"
# Runs up to a "$", or to a "!" that does not start a comment.
_RLE_RUNS = r"(?m)(?=[^!]*[bo-zA-X])[0-9bo-z.A-X$\s]*(\$|(?<=\S)!|![ \t]*$)"
_LIFE_POSITION = r"(?m)^[ \t]*+#P[ \t]+[+-]?[0-9]+[ \t]+[+-]?[0-9]"
_NOT_PLAINTEXT = r"(?m)^[ \t]*+(?!!)[.Oo*]*+[ \t]*+[^\n]"
_DBLIFE_POSITION = r"(?m)^[0-9hjkl]++(?<=[hjkl])@"
_DBLIFE_ROW_WITH_COUNT = r"(?m)^[.O]*+[1-9][0-9]*+[.O][0-9.O]*+[ \t]*$"
_XLIFE = (
    r"(?m)^#(B[ \t]++\S++|I[ \t]++(\S*[:.]\w\S*+|\S++[ \t]++-?[0-9]++)([ \t]++-?[0-9]++)*+)[ \t]*+$"
)

_LINES_TO_SEARCH = 20
"""How far down to look for RLE, whose first lines may be strays or hold only part of a row."""


def detect(reading: Reading) -> str:
    """The name of the format that the text is in."""
    if re.match(_USUAL_RLE_START, reading.text):
        return "rle"  # This spares most runs the time to compile the other expressions.
    first = re.search(r"[^ \t\n].{0,200}", reading.text)
    if first is None:
        raise reading.error("there is no pattern here: the text is empty", 0)
    name = _marked_format(reading.text, first[0])
    if name is None:
        from hashlife.formats.handwritten.detection import handwritten_format

        name = handwritten_format(reading) or _likeliest_format(first[0])
    if name is None:
        raise reading.error(
            f"no pattern format begins with {quoted(first[0], 30)}. If the line is a note, begin "
            "it with '#C '",
            first.start(),
        )
    return name


def refuse_xlife(reading: Reading) -> None:
    """Xlife's blocks and includes look like comments, but they say where the cells go."""
    end = reading.text.rfind("#")
    if reading.text.find("#I", 0, end + 2) < 0 and reading.text.find("#E", 0, end + 2) < 0:
        return
    if found := re.search(_XLIFE, reading.text):
        raise reading.error(
            "this is Xlife's format, with blocks (#B) or includes (#I), which hashlife does not "
            "read. Open it in Xlife, and save it as RLE",
            found.start(),
        )


def _marked_format(text: str, first_line: str) -> str | None:
    """The format, if it is one that programs write and that the text's start makes plain."""
    if name := signed_format(first_line):
        return name
    if first_line.startswith("x") and _is_apgcode(first_line):
        return "apgcode"
    if first_line.startswith("!") or re.match(_DBLIFE_POSITION, first_line):
        return _format_with_exclamations(text)
    is_plain_row = re.fullmatch(r"[.Oo*]+\s*", first_line)
    may_be_picture = "!" not in text and (" " in text or "\t" in text)
    if is_plain_row and not may_be_picture and _format_with_exclamations(text) == "plaintext":
        return "plaintext"
    return _format_with_hashes(text)


def _is_apgcode(line: str) -> bool:
    from hashlife.formats import apgcode  # This brings the engines with it.

    return re.match(apgcode.CODE + r"\s*$", line) is not None


def _format_with_hashes(text: str) -> str | None:
    """RLE, or Life 1.05 or 1.06 with no first line. Their comments start with "#"."""
    lines = [found[1] for found in islice(re.finditer(_LINE_WITHOUT_HASH, text), _LINES_TO_SEARCH)]
    if any(re.match(_RLE_HEADER, line) for line in lines) or re.match(_RLE_RUNS, "\n".join(lines)):
        return "rle"
    if lines and re.search(_LIFE_POSITION, text):
        if re.fullmatch(r"[.*O \t]+", lines[0]):
            return "life105"
        if re.fullmatch(r"[+-]?[0-9]+[ \t]+[+-]?[0-9]+\s*", lines[0]):
            return "life106"
    return None


def _format_with_exclamations(text: str) -> str | None:
    """Plaintext or dblife, whose comments start with "!". None if the rows are of neither."""
    if "@" in text and re.search(_DBLIFE_POSITION, text):
        return "dblife"
    if not re.search(_NOT_PLAINTEXT, text):
        return "plaintext"
    has_counts = re.search(_DBLIFE_ROW_WITH_COUNT, text)
    has_live_cells = re.search(r"(?m)^[0-9.]*+O", text)
    return "dblife" if has_counts and has_live_cells else None


def _likeliest_format(first_line: str) -> str | None:
    """The format whose reader can best point out a typo in a file that begins with this line."""
    if re.match(r"!|[.O*]{2}", first_line):
        return "plaintext"
    if re.match(r"(?i)#|r(ule)?[ \t]*=", first_line):
        return "rle"
    # The line is made of runs, or starts with one and reaches the end of a row.
    if re.match(r"[0-9bo-z.A-X$ \t]*(!|[0-9b$][o-z.A-X \t]*$)|[0-9]*[bo$]\S*[$!]", first_line):
        return "rle"
    return None
