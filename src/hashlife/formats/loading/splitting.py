"""Cuts a stream of text into the patterns that it holds, without decoding any of them.

Each line starts a pattern, holds cells of the pattern that is open, or waits: comments, empty lines
and prose belong to whichever of those two comes next. Text in which no start is found stays in one
piece, for the readers to make out or refuse.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from hashlife.formats.plain_rle import PLAIN
from hashlife.formats.table import SIGNATURES, signed_format

_MARKS = {"!", "#", "=", "_", "@", "`", "/", *(signature.mark for signature in SIGNATURES.values())}
"""A line that starts or ends a pattern has one of these. Other lines can be taken in bulk."""
_LONGEST_STRETCH = 2**18
_SHORTEST_STRETCH = 2**10

_APGCODE = r"[ \t]*+x[spq][0-9]++_\S*+(\s*+\Z|(?=[ \t]++x[spq][0-9]++_))"
_ROW = r"\s*+[.Oo*]++[ \t]*+\n"
_ROW_BEFORE_COMMENT = r"[.Oo*]++(?=![ \t]*+\w)"
"""Joining two files gives this, if the first does not end its last line."""
_TABLE = r"[ \t]*+@RULE[ \t]"
_TABLE_BODY = r"[ \t]*+@(TABLE|TREE|COLORS)"

_HEADER = r"(?i)[ \t]*+(rule[ \t]*+=[^=]{0,200}?\b)?[xy][ \t]*+=[^=]{0,200}?\b[xy][ \t]*+="
_HEADER_IN_SENTENCE = r"\bx ?= ?[0-9]++, ?y ?= ?[0-9]++, ?rule ?="
_RULE_LINE = r"(?i)[ \t]*+(r(ule(s|set|string)?)?[ \t]*+=|rule[ \t]*+:)"
_NOTE = r"[ \t]*+#[CcNOr](?!OLOR)"
# With no header, runs must reach the end of a row, or be no word that ends in "!".
_BARE_RUNS = (
    r"\s*+(?=[0-9$.]*+[boA-X])"
    r"([0-9bo.A-X]*+\$[0-9bo$.A-X]*+[ \t]*+[!\n]|[0-9bo]++!|[0-9][0-9bo.A-X]*+!)"
)
_WORD = r"(?i)(?![ox]{3})[^\W\d_]{3}|```"
_WORD_OUTSIDE_RUNS = r"[ac-nYZ:]|```"

_OPENING_TAG = r"\[code[^\]]{0,30}\]|<(pre|code)\b[^>]{0,200}+>|`++|Select all"
_OPENING = rf"(?i)[ \t>]*+(.{{0,1000}}?({_OPENING_TAG}))*+"
_CLOSING = r"(?i)`++|\[/(code|quote)\]|</(pre|code)>"
_QUOTE_MARKS = r"(?m)^[ \t]*+>[ \t>]*+"
_NAME_OF_TABLE = r"(?im)\br(ule)?[ \t]*+=[ \t]*+(?!Life(History)?\b)[\w+-]++[ \t]*+(:|$)"
_FRAME = r"\n[ \t]*+#FRAME[ \t]++[0-9]"


class Piece(NamedTuple):
    """The text of one pattern, and its place in the stream."""

    text: str
    line: int = 1
    """The number of its first line. Prose above the cells is left as empty lines."""
    may_hold_more: bool = True
    """Whether a reader may yet find a second pattern in it, as in grids, which have no marks."""
    lacks_prose: bool = False
    """Whether text above the pattern was left out."""
    frame: int | None = None
    """Which frame is meant, from 0, if the text is a macrocell with a timeline."""

    def cut_at(self, offset: int) -> tuple[Piece, Piece]:
        """The two patterns, given where the second starts. Comments just above it go with it."""
        start = offset
        while start and self.text[start - 1] == "\n":
            above = self.text.rfind("\n", 0, start - 1) + 1
            if not above or not self.text[above:start].lstrip().startswith(("#", "!", "//")):
                break
            start = above
        first = self.text[:start]
        second = Piece(self.text[start:], self.line + first.count("\n"))
        return self._replace(text=first.rstrip() + "\n"), second


def pieces(blocks: Iterable[str]) -> Iterator[Piece | None]:
    """The patterns in a stream, each as soon as the next has begun. There is always at least one.

    A block is any number of whole lines, each of which ends in a line feed alone. An empty block
    is a pause in the stream, and is passed on as None. RLE that has reached its "!" is given before
    that, without waiting for any comments below it.
    """
    splitter = _Splitter()
    for block in blocks:
        if block:
            yield from splitter.take_block(block)
        else:
            yield from splitter.pause()
            yield None
    splitter.end()
    yield from splitter.finished


def _lines(block: str, size: int = _LONGEST_STRETCH) -> Iterator[str]:
    """The lines one by one, except that a long stretch with no mark in it counts as one line."""
    if len(block) <= _SHORTEST_STRETCH or size < _SHORTEST_STRETCH:
        yield from re.findall(r".*\n", block)
        return
    start = 0
    while start < len(block):
        end = block.find("\n", start + size) + 1 or len(block)
        stretch = block[start:end]
        if _has_mark(stretch):
            yield from _lines(stretch, size // 16)
        else:
            yield stretch
        start = end


def _has_mark(text: str) -> bool:
    # One character is found many times as fast as several.
    return any(mark[0] in text and mark in text for mark in _MARKS)


class _Place(Enum):
    """Where in a pattern the last line was."""

    OUTSIDE = auto()
    RUNS = auto()
    AFTER_RUNS = auto()
    ROWS = auto()
    """In plaintext."""
    SIGNED = auto()
    """In a format whose first line names it."""
    TABLE_HEAD = auto()
    """In the description of a rule table, which may quote patterns."""
    TABLE = auto()


class _Splitter:
    """Takes lines, and puts each pattern in `finished` once it is known to be complete."""

    def __init__(self) -> None:
        self.finished: list[Piece] = []
        self.block = ""
        """The text from which the lines are now being taken."""
        self.place = _Place.OUTSIDE
        self.lines: list[str] = []
        """Those of the open pattern."""
        self.waiting: list[str] = []
        self.only_remarks = True
        """Whether all the waiting lines are empty or comments."""
        self.unread = ""
        """What follows the end of a pattern on its last line."""
        self.first_line = 1
        self.is_first = True
        self.has_cells = False
        self.has_header = False
        self.is_quoted = False
        self.lacks_prose = False
        self.is_list = False
        """Whether an apgcode has been found, so that any other line is a mistake and not prose."""
        self.is_given = False
        """Whether the open pattern has been given already, at a pause."""

    def take_block(self, block: str) -> Iterator[Piece]:
        """Take tidy RLE a pattern at a time, and all else by lines."""
        self.block = block
        start = 0
        while start < len(block):
            if self._is_between_patterns() and (tidy := PLAIN.match(block, start)):
                self._take_tidy(tidy[0])
                start = tidy.end()
                yield from self.finished
                self.finished.clear()
                continue
            mark = block.find("!", start)
            end = len(block) if mark < 0 else block.index("\n", mark) + 1
            for line in _lines(block[start:end]):
                while line:
                    line = self.take(line)
                    yield from self.finished
                    self.finished.clear()
            start = end

    def _is_between_patterns(self) -> bool:
        if self.place is _Place.AFTER_RUNS:
            return self.waiting == ["\n"]
        return self.place is _Place.OUTSIDE and self.is_first and not self.waiting

    def _take_tidy(self, text: str) -> None:
        """Do at once what `take` would do with each of these lines."""
        self._finish()
        self.lines = ["".join(self.waiting) + text[:-1]]
        self.waiting = ["\n"]
        self.place = _Place.AFTER_RUNS
        self.has_cells = True
        self.has_header = "=" in text
        self.is_quoted = False

    def pause(self) -> Iterator[Piece]:
        """Give the open pattern if its cells are complete, and no rule table can be on its way."""
        if self.place is _Place.AFTER_RUNS and not self.is_given:
            text = "".join(self.lines)
            if not re.search(_NAME_OF_TABLE, text):
                self.is_given = True
                yield self._piece(text)

    def take(self, line: str) -> str:
        """Take a line as far as the end of a pattern, and return any rest of it."""
        self.unread = ""
        match self.place:
            case _Place.OUTSIDE | _Place.AFTER_RUNS:
                self._take_outside(line)
            case _Place.RUNS:
                self._take_runs(line)
            case _Place.ROWS | _Place.SIGNED:
                self._take_cells(line)
            case _Place.TABLE_HEAD | _Place.TABLE:
                self._take_table(line)
        return self.unread

    def end(self) -> None:
        if self.lacks_prose and self.place is _Place.AFTER_RUNS:
            # After a file's pattern, words are comments. After a post's, they are more prose.
            self.waiting = [_without_prose(line) for line in self.waiting]
        if self.is_first or self.lines or not self.only_remarks:
            self._keep_waiting()
            self._finish(is_last=True)

    def _take_outside(self, line: str) -> None:
        is_after_runs = self.place is _Place.AFTER_RUNS
        if line.isspace():
            self.waiting.append(line)
        elif is_after_runs and not self.waiting and (closing := re.match(_CLOSING, line)):
            self.unread = line[closing.end() :]
            self.lacks_prose = True
        elif runs := _from_header(line):
            self._start_runs(runs, has_header=True, is_quoted=line.lstrip().startswith(">"))
            self.lacks_prose |= runs != line
        elif signed_format(line) and not self._is_among_comments():
            above = self._notes_above()
            self._start(_Place.SIGNED, [_emptied(text) for text in above], above)
            self.lines.append(line)
        elif _is_remark(line):
            self.waiting.append(line)
        elif re.match(_BARE_RUNS, line) and not self._is_below_cells():
            self._start_runs(line, has_header=False)
        elif (code := re.match(_APGCODE, line)) and self._may_be_in_list():
            self._take_apgcode(code[0])
            self.unread = line[code.end() :]
        elif is_after_runs and re.match(_TABLE, line):
            self._add(line)
            self.place = _Place.TABLE_HEAD
        elif re.match(_ROW, line) and self._may_start_rows():
            self._start(_Place.ROWS, self._take_waiting())
            self._add(line)
        else:
            self.has_cells |= not is_after_runs and not re.search(_WORD, line[:200])
            self.only_remarks = False
            self.waiting.append(line)

    def _is_among_comments(self) -> bool:
        """Whether only "#" comments come before, so that a line such as "#Life 1.05" is one too."""
        if self.lines or not self.waiting or not self.waiting[-1].lstrip().startswith("#"):
            return False
        return self.only_remarks

    def _is_below_cells(self) -> bool:
        """Whether the lines so far are rows of dblife, in which "3O!" starts nothing."""
        return not self.lines and bool(self.waiting) and self.waiting[0].startswith("!")

    def _may_be_in_list(self) -> bool:
        if self.lines:
            return not self.has_header
        return self.is_list or self.only_remarks

    def _may_start_rows(self) -> bool:
        if self.lines:
            return bool(self.waiting) and self.waiting[-1].startswith("!")
        return self.only_remarks

    def _take_apgcode(self, line: str) -> None:
        above = self._take_waiting()
        self._finish()
        if all(map(_is_remark, above)):
            self.first_line += sum(text.count("\n") for text in above)
            self.lacks_prose = not all(map(str.isspace, above))
        else:
            self.lines = above
            self._finish()
        self.lines = [line]
        self._finish()
        self.place = _Place.OUTSIDE
        self.is_list = True

    def _start_runs(self, line: str, has_header: bool, is_quoted: bool = False) -> None:
        above = self._notes_above() if has_header else self._take_waiting()
        kept = [_without_prose(text) if has_header else _above_runs(text) for text in above]
        self._start(_Place.RUNS, kept, above)
        self.has_header = has_header
        self.is_quoted = is_quoted
        self._add_runs(line)
        self.has_cells = not has_header

    def _take_runs(self, line: str) -> None:
        if self.is_quoted:
            line = re.sub(_QUOTE_MARKS, _spaces, line)
        if line.lstrip()[:1] in ("", "#"):
            self.waiting.append(line)
        elif self.has_cells and (runs := _from_header(line)):
            self._start_runs(runs, has_header=True, is_quoted=self.is_quoted)
        else:
            self.has_cells |= "=" not in line
            self._add_runs(line)

    def _add_runs(self, line: str) -> None:
        """Add a line of RLE as far as its end, after which a second pattern may follow at once."""
        runs = line.partition("#")[0]
        end = runs.find("!") + 1
        if not end and ("`" in runs or "/" in runs) and (closing := re.search(_CLOSING, runs)):
            line = line[: closing.start()] + "\n"
            self.place = _Place.AFTER_RUNS
            self.lacks_prose = True
        if not end:
            self._add(line)
            return
        self._add(line[:end])
        self.place = _Place.AFTER_RUNS
        self.unread = line[end:]

    def _take_cells(self, line: str) -> None:
        signed = signed_format(line)
        # Above the cells of Life 1.0x, a second such line is only a comment.
        if signed and (self.has_cells or signed not in ("life105", "life106")):
            self._keep_waiting()
            self._start(_Place.SIGNED, [line])
        elif _is_remark(line):
            self.waiting.append(line)
        elif "=" in line and re.match(_HEADER, line):
            self._start_runs(line, has_header=True)
        elif self.place is _Place.ROWS and (row := re.match(_ROW_BEFORE_COMMENT, line)):
            self._take_cells(row[0])
            self.unread = line[row.end() :]
        elif self._is_prose_after_all(line):
            self.waiting = [*self.lines, *self.waiting, line]
            self.only_remarks = False
            self.lines = []
            self.place = _Place.OUTSIDE
        elif self.place is _Place.ROWS and (title := self._title()):
            del self.waiting[-len(title) :]
            self._keep_waiting()
            self._start(_Place.ROWS, title)
            self._add(line)
        else:
            self._add(line)
            self.has_cells = True

    def _is_prose_after_all(self, line: str) -> bool:
        """Whether words show that a line such as "..." or "***" was no row of plaintext."""
        if self.place is not _Place.ROWS or self.lines[0].lstrip().startswith("!"):
            return False
        return re.search(_WORD, line[:200]) is not None

    def _title(self) -> list[str]:
        """The waiting comments, if they head a second plaintext pattern.

        They do unless they are one line with no capital, directly between two rows.
        """
        starts = (at for at, line in enumerate(self.waiting) if line.lstrip().startswith("!"))
        start = next(starts, None)
        if start is None:
            return []
        title = self.waiting[start:]
        row = self.lines[-1]
        is_apart = len(self.waiting) > 1 or row.endswith("\n\n") or not row.endswith("\n")
        return title if is_apart or re.match(r"\s*!\s*[A-Z0-9]", title[0]) else []

    def _take_table(self, line: str) -> None:
        if self.place is _Place.TABLE and re.match(_HEADER, line):
            self._start_runs(line, has_header=True)
        elif _is_remark(line):
            self.waiting.append(line)
        else:
            self._add(line)
            if re.match(_TABLE_BODY, line):
                self.place = _Place.TABLE

    def _notes_above(self) -> list[str]:
        """Take the waiting lines that belong to a pattern which starts now."""
        if self.place is _Place.OUTSIDE:
            is_prose = any(re.search(_WORD, line) for line in self.waiting if not _is_remark(line))
            if (self.has_cells and not is_prose) or self.is_list:
                self._finish_unmarked()
        if self.place in (_Place.OUTSIDE, _Place.AFTER_RUNS):
            return self._take_waiting()
        notes = []
        while self.waiting and (self.waiting[-1].isspace() or re.match(_NOTE, self.waiting[-1])):
            notes.append(self.waiting.pop())
        self._keep_waiting()
        return notes[::-1]

    def _finish_unmarked(self) -> None:
        """Make a pattern of waiting lines that are no prose, such as a grid's."""
        rows = [at for at, line in enumerate(self.waiting) if not _is_remark(line)]
        if rows:
            self.lines = self.waiting[: rows[-1] + 1]
            del self.waiting[: rows[-1] + 1]
            self._finish()

    def _take_waiting(self) -> list[str]:
        waiting, self.waiting = self.waiting, []
        self.only_remarks = True
        return waiting

    def _keep_waiting(self) -> None:
        self.lines += self._take_waiting()

    def _add(self, line: str) -> None:
        self._keep_waiting()
        self.lines.append(line)

    def _start(self, place: _Place, head: list[str], written: list[str] | None = None) -> None:
        """Open a pattern with those lines, which were `written` before any prose was taken out."""
        self._finish()
        self.place = place
        self.lines = head
        self.lacks_prose = written is not None and written != head

    def _finish(self, is_last: bool = False) -> None:
        if not self.lines:
            return
        # Most files are one pattern, which then needs no copy, however large it is.
        text = self.block if _make_up(self.lines, self.block) else "".join(self.lines)
        if self.place is _Place.SIGNED:
            self.finished += _frames(self._piece(text))
        elif not self.is_given:
            self.finished.append(self._piece(text))
        if not is_last:  # Counting the lines of one long pattern would be a waste.
            self.first_line += text.count("\n")
        self.lines = []
        self.is_first = self.has_cells = self.has_header = self.lacks_prose = self.is_given = False

    def _piece(self, text: str) -> Piece:
        whole_lines = text if text.endswith("\n") else text + "\n"
        is_rle = self.has_header or self.place is _Place.AFTER_RUNS
        return Piece(whole_lines, self.first_line, not is_rle, self.lacks_prose)


def _make_up(lines: list[str], text: str) -> bool:
    """Whether joining the lines would give just that text."""
    offset = 0
    for line in lines:
        if not text.startswith(line, offset):
            return False
        offset += len(line)
    return offset == len(text)


def _frames(piece: Piece) -> list[Piece]:
    """The piece once for each frame of its timeline, or just once if it has none."""
    has_timeline = "F" in piece.text and "#FRAMES" in piece.text
    count = len(re.findall(_FRAME, piece.text)) if has_timeline else 0
    if count == 0:
        return [piece]
    # Nodes after the last frame are a pattern of their own.
    last = piece.text.rindex("#FRAME")
    count += bool(re.compile(r"\n[ \t]*+[0-9.*$]").search(piece.text, last))
    return [piece._replace(frame=frame, may_hold_more=False) for frame in range(count)]


def _is_remark(line: str) -> bool:
    """Whether the line is empty or a comment."""
    return line.lstrip()[:1] in ("", "#", "!")


def _from_header(line: str) -> str | None:
    """The line with spaces for all that comes before an RLE header, or None if it has none."""
    if "=" not in line or _is_remark(line):
        return None
    if re.match(_HEADER, line):
        return line
    line = _unwrapped(line)
    if _is_remark(line):
        return None
    if re.match(_HEADER, line):
        return line
    header = re.search(_HEADER_IN_SENTENCE, line)
    return header and " " * header.start() + line[header.start() :]


def _unwrapped(line: str) -> str:
    """The line with spaces for any quote marks and opening tags, so that its columns stay."""
    return re.sub(_OPENING, _spaces, line, count=1)


def _without_prose(line: str) -> str:
    """A comment or a rule as it is, and prose as an empty line."""
    if not line.lstrip().startswith("#"):
        line = _unwrapped(line)
    is_note = line.lstrip()[:1] in ("", "#") or re.match(_RULE_LINE, line)
    return line if is_note else _emptied(line)


def _above_runs(line: str) -> str:
    """With no header, only plain words are prose. The rest may be runs or a header with a typo."""
    is_prose = re.search(_WORD, line) and re.search(_WORD_OUTSIDE_RUNS, line)
    if is_prose and not re.search(r"(?i)^\s*#|[$=]|rule", line):
        return _emptied(line)
    return line


def _emptied(line: str) -> str:
    return "\n" * line.count("\n")


def _spaces(found: re.Match[str]) -> str:
    return " " * len(found[0])
