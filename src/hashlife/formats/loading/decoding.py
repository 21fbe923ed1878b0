"""Reads the patterns of a text in any format.

The text is tidied, and split into a piece for each pattern. The format of a piece is then detected,
and its reader called. Small tidy RLE takes a short way past all but the first step, so the modules
for the others are imported only when they are needed.
"""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hashlife.formats import plain_rle
from hashlife.formats.document import Document, SecondPatternError
from hashlife.formats.shared import compatibility
from hashlife.formats.table import FORMATS
from hashlife.rules.parsing import runnable_rule
from hashlife.support.errors import ArgumentError, HashlifeError, ParseError
from hashlife.support.text import quoted

if TYPE_CHECKING:
    from hashlife.formats.loading.splitting import Piece
    from hashlife.rules.board import Board

PROSE = "the text around the pattern"
"""What is left out of a pasted post."""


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
    number: int | None = None,
) -> Loaded:
    """Read a pattern from text. `source` names it in messages, and `rule` overrides its own.

    Without `markings`, only the live cells of a History or Super pattern are read. It is centred on
    any `board`. `folder` is the file's, in which its rule table may be. A text with several
    patterns is refused, unless `number` says which one to read, from 1.
    """
    if format is not None and format not in FORMATS:
        raise ArgumentError(f"{quoted(format)} is not one of the formats {', '.join(FORMATS)}")
    text = tidied(text)
    if format in (None, "rle") and board is None and number is None:
        override = None
        if rule is not None:
            with _tables_near(text, folder, source):
                override = runnable_rule(rule)
        if document := plain_rle.read(text, override, markings):
            return Loaded(document, "rle")
    decoder = Decoder(text, source, format, rule, markings, board, folder)
    return decoder.only_pattern() if number is None else decoder.numbered_pattern(number)


def tidied(text: str) -> str:
    """The text as readers take it: whole lines, each of which ends in a line feed alone."""
    # Web pages turn spaces into no-break spaces, and DOS ends a file with Ctrl-Z.
    text = text.removeprefix("\ufeff").replace("\xa0", " ").replace("\x1a", "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return compatibility.restored(text if text.endswith("\n") else text + "\n")


class Decoder(NamedTuple):
    """Reads the patterns of one tidied text. The fields are the arguments of `decode`."""

    text: str
    source: str
    format: str | None = None
    rule: str | None = None
    markings: bool = True
    board: Board | None = None
    folder: Path | None = None

    def only_pattern(self) -> Loaded:
        first, *others = islice(self._marked_pieces(), 2)
        if others:
            raise self._several(others[0])
        try:
            return self.read(first)
        except SecondPatternError as found:
            raise self._several(first.cut_at(found.offset)[1]) from None

    def numbered_pattern(self, number: int) -> Loaded:
        pieces = self.pieces()
        count = 0
        for count, piece in enumerate(pieces, start=1):
            if count == number:
                loaded = self.read(piece)
                if number == 1 and next(pieces, None) is None:
                    return loaded
                return loaded._replace(left_out=("its other patterns", *loaded.left_out))
        held = "only one pattern" if count == 1 else f"patterns #1 to #{count}"
        raise ArgumentError(f"{self.source}#{number}: the file holds {held}")

    def pieces(self) -> Iterator[Piece]:
        """The text of each pattern, lazily. One with a mistake in it does not hide the rest."""
        for piece in self._marked_pieces():
            while piece.may_hold_more:
                try:
                    with warnings.catch_warnings(action="ignore"), suppress(HashlifeError):
                        self.read(piece)
                    break
                except SecondPatternError as found:
                    first, piece = piece.cut_at(found.offset)
                    yield first
            yield piece

    def read(self, piece: Piece) -> Loaded:
        """The pattern in one piece of the text."""
        from hashlife.formats.loading.detection import detect, refuse_xlife
        from hashlife.formats.shared.reading import Reading

        cells = _without_rule_table(piece.text)
        # A table after the last pattern serves any before it that have none of their own.
        tables = piece.text if len(cells) < len(piece.text) else self.text
        with _tables_near(tables, self.folder, self.source):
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

    def _marked_pieces(self) -> Iterator[Piece]:
        from hashlife.formats.loading import splitting

        if self.format and not FORMATS[self.format].marks_start:
            return iter([splitting.Piece(self.text)])
        return splitting.pieces([self.text])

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


def _tables_near(text: str, folder: Path | None, source: str) -> AbstractContextManager[None]:
    from hashlife.rules.tables import finding

    return finding.near(text, folder, source)


def _without_rule_table(text: str) -> str:
    """The text up to any rule table that follows the pattern."""
    heading = "@" in text and re.search(r"\n(#T )?[ \t]*+@RULE[ \t]", text)
    return text[: heading.start() + 1] if heading else text
