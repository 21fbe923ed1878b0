"""Reads the patterns of a text in any format.

The text is tidied, and split into a piece for each pattern. The format of a piece is then detected,
and its reader called. Small tidy RLE takes a short way past all but the first step, so the modules
for the others are imported only when they are needed.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hashlife.formats import plain_rle
from hashlife.formats.document import Document, SecondPatternError
from hashlife.formats.shared import compatibility
from hashlife.formats.table import FORMATS
from hashlife.rules.parsing import runnable_rule
from hashlife.support.errors import ArgumentError, ParseError
from hashlife.support.text import quoted

if TYPE_CHECKING:
    from hashlife.formats.loading.splitting import Piece
    from hashlife.rules.board import Board
    from hashlife.rules.rule import Rule
    from hashlife.rules.tables.finding import Lookup

PROSE = "the text around the pattern"
"""What is left out of a pasted post."""

_SHORT_TEXT = 1000


class Loaded(NamedTuple):
    """A document, and the name of the format that it was in."""

    document: Document
    format: str
    left_out: tuple[str, ...] = ()
    """What else its source holds, such as "its markings". Replacing the source would lose that."""


def decode(
    text: str,
    source: str,
    format: str | None = None,
    rule: str | None = None,
    *,
    markings: bool = True,
    board: Board | None = None,
    folder: Path | None = None,
) -> Loaded:
    """Read the one pattern in a text. The other arguments are the fields of a `Decoder`."""
    # For a short text, making a decoder is a tenth of the work.
    is_simplest = format is None and rule is None and board is None and len(text) < _SHORT_TEXT
    if is_simplest and (document := plain_rle.read(tidied(text), None, markings)):
        return Loaded(document, "rle")
    return Decoder(source, format, rule, markings, board, folder).only_pattern(text)


def tidied(text: str) -> str:
    """The text as readers take it: whole lines, each of which ends in a line feed alone."""
    # Web pages turn spaces into no-break spaces, and DOS ends a file with Ctrl-Z.
    text = text.replace("\ufeff", "").replace("\xa0", " ").replace("\x1a", "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return compatibility.restored(text if text.endswith("\n") else text + "\n")


class Decoder(NamedTuple):
    """Reads the patterns of one file."""

    source: str
    """Its name in messages."""
    format: str | None = None
    rule: str | None = None
    """The rule to use in place of a pattern's own."""
    markings: bool = True
    """Without these, only the live cells of a History or Super pattern are read."""
    board: Board | None = None
    """A board on which to centre each pattern."""
    folder: Path | None = None
    """The file's folder, in which a rule table may be."""
    tables: Lookup | None = None
    """Finds a rule table that is in another part of the file, or in the same zip."""

    def check_format(self) -> None:
        if self.format is not None and self.format not in FORMATS:
            known = ", ".join(FORMATS)
            raise ArgumentError(f"{quoted(self.format)} is not one of the formats {known}")

    def only_pattern(self, text: str) -> Loaded:
        """The pattern in the file's whole text. A text with several is refused."""
        self.check_format()
        text = tidied(text)
        return self.read_if_plain(text) or self.parse_only_pattern(text)

    def parse_only_pattern(self, text: str) -> Loaded:
        first, *others = islice(filter(None, self.pieces([text])), 2)
        if others:
            raise self._several(others[0])
        try:
            return self.read(first, text)
        except SecondPatternError as found:
            raise self._several(first.cut_at(found.offset)[1]) from None

    def pieces(self, blocks: Iterable[str]) -> Iterator[Piece | None]:
        """What `splitting.pieces` gives, unless the format is one that shows no starts."""
        from hashlife.formats.loading import splitting

        if self.format and not FORMATS[self.format].marks_start:
            return iter([splitting.Piece("".join(blocks))])
        return splitting.pieces(blocks)

    @property
    def takes_plain_rle(self) -> bool:
        return self.format in (None, "rle") and self.board is None

    def override(self, text: str) -> Rule | None:
        """The rule to use in place of that of the pattern in this text."""
        if self.rule is None:
            return None
        with self._tables_near(text):
            return runnable_rule(self.rule)

    def read_if_plain(self, text: str) -> Loaded | None:
        """The pattern, if the text is RLE that needs no parser."""
        if not self.takes_plain_rle:
            return None
        document = plain_rle.read(text, self.override(text), self.markings)
        return Loaded(document, "rle") if document else None

    def read(self, piece: Piece, whole_text: str = "") -> Loaded:
        """The pattern in one piece of the text."""
        from hashlife.formats.loading.detection import detect, refuse_xlife
        from hashlife.formats.shared.reading import Reading

        cells = _without_rule_table(piece.text)
        with self._tables_near(piece.text if len(cells) < len(piece.text) else whole_text):
            reading = Reading(
                cells,
                self.source,
                None if self.rule is None else runnable_rule(self.rule),
                format_is_named=self.format is not None,
                markings=self.markings,
                board=self.board,
                first_line=piece.line,
                frame=piece.frame,
                left_out=[PROSE] if piece.lacks_prose else [],
            )
            refuse_xlife(reading)
            format = self.format or detect(reading)
            return Loaded(FORMATS[format].read(reading), format, tuple(reading.left_out))

    def _tables_near(self, text: str) -> AbstractContextManager[None]:
        from hashlife.rules.tables import finding

        return finding.near(text, self.folder, self.source, self.tables)

    def _several(self, second: Piece) -> ParseError:
        blank_lines = second.text.count("\n", 0, len(second.text) - len(second.text.lstrip()))
        reason = "this is a timeline, in which each frame is a pattern"
        if not second.frame:
            reason = "a second pattern starts here"
        if self.folder is None:
            advice = "Give one at a time, or save them and name one, as in FILE#1"
        else:
            advice = f"Name the one to read, as in {self.source}#1"
        return ParseError(f"{reason}. {advice}", self.source, second.line + blank_lines, 1)


def _without_rule_table(text: str) -> str:
    """The text up to any rule table that follows the pattern."""
    heading = "@" in text and re.search(r"\n(#T )?[ \t]*+@RULE[ \t]", text)
    return text[: heading.start() + 1] if heading else text
