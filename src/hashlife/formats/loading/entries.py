"""The patterns of one text, one at a time. Each is an `Entry`, to be read when wanted.

A mistake in one pattern is kept in its entry, so it hides no other. Among the entries of a pipe
that is read `promptly`, None says that nothing more has arrived yet.
"""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from hashlife.formats import plain_rle
from hashlife.formats.document import SecondPatternError
from hashlife.formats.loading import streaming
from hashlife.formats.loading.decoding import Decoder, Loaded
from hashlife.support import files
from hashlife.support.errors import HashlifeError, ParseError

if TYPE_CHECKING:
    from hashlife.formats.loading.splitting import Piece
    from hashlife.formats.loading.timelines import Timeline
    from hashlife.rules.families.rule_table.source import Source
    from hashlife.rules.rule import Rule

_SHORTEST_WINDOW = 2**9
_EMPTY_LINE = r"\n[ \t]*+\n"
_BLOCK = r"((?:[ \t]*+[01].*+\n){2,}+)"
_TWO_BLOCKS = rf"\s*+{_BLOCK}(?:[ \t]*+\n)++{_BLOCK}"


class Entry(NamedTuple):
    """One pattern of a SOURCE."""

    file: str
    """The SOURCE, or the path of the file in it."""
    content: Piece | Loaded | HashlifeError
    """Its text, or what has come of reading it."""
    number: int | None = None
    """Its place in a file of several, from 1."""
    reader: PieceReader | None = None

    @property
    def source(self) -> str:
        """The SOURCE that stands for this pattern alone."""
        return self.file if self.number is None else f"{self.file}#{self.number}"

    def read(self) -> Loaded:
        if isinstance(self.content, HashlifeError):
            raise self.content
        if isinstance(self.content, Loaded):
            return self.content
        assert self.reader
        return self.reader.read(self.content)

    def settled(self) -> Entry:
        """The entry with what comes of reading it in place of its text."""
        try:
            return Entry(self.file, self.read(), self.number)
        except HashlifeError as error:
            return Entry(self.file, error, self.number)

    def runs(self) -> tuple[str, Rule] | None:
        """The body and the rule of tidy two-state RLE, on the plane and at generation 0.

        This is much quicker than `read`, for a caller that needs neither position nor notes. The
        runs are not checked: if they cannot be decoded, `read` says why.
        """
        if self.reader is None or isinstance(self.content, (Loaded, HashlifeError)):
            return None
        return self.reader.runs(self.content)


class PieceReader:
    """Finds and reads the patterns of one text."""

    def __init__(
        self, decoder: Decoder, read_again: Callable[[], Iterator[bytes]] | None = None
    ) -> None:
        """The text is read again only to look for a rule table."""
        self._other_tables = decoder.tables
        self._decoder = decoder._replace(tables=self._table)
        self._takes_plain_rle = decoder.takes_plain_rle
        self._read_again = read_again
        self._unsearched = ""
        self._block_count = 0
        self._pieces_with_tables: dict[str, Piece] = {}
        self._tables: dict[str, Source] = {}
        self._bytes_of_pattern = 0
        self._timeline: Timeline | None = None

    def entries(self, chunks: Iterator[bytes], name: str) -> Iterator[Entry | None]:
        """Each waits for the next to be found, since the only pattern of a file has no number."""
        count = 0
        first = None
        for content in self._contents(chunks):
            if first is not None:
                yield Entry(name, first, None if content is None else 1, self)
                first = None
            if content is None:
                yield None
                continue
            count += 1
            if count == 1:
                first = content
            else:
                yield Entry(name, content, count, self)
        if first is not None:
            yield Entry(name, first, None, self)

    def read(self, piece: Piece) -> Loaded:
        if piece.frame is not None and (frame := self._read_frame(piece.text, piece.frame)):
            return frame
        plain = None if piece.lacks_prose else self._decoder.read_if_plain(piece.text)
        return plain or self._decoder.read(piece)

    def _read_frame(self, text: str, frame: int) -> Loaded | None:
        """A frame of a timeline. Any mistake is left to be found in the whole text, at its line."""
        from hashlife.formats.loading.splitting import Piece
        from hashlife.formats.loading.timelines import Timeline

        if self._timeline is None or self._timeline.text is not text:
            self._timeline = Timeline(text)
        alone = self._timeline.with_only(frame)
        with suppress(ParseError):
            return self._decoder.read(Piece(alone, frame=0)) if alone else None
        return None

    def runs(self, piece: Piece) -> tuple[str, Rule] | None:
        found = self._takes_plain_rle and plain_rle.PLAIN.fullmatch(piece.text)
        if not found:
            return None
        try:
            return plain_rle.runs_and_rule(found, self._override)
        except HashlifeError:
            return None

    @cached_property
    def _override(self) -> Rule | None:
        return self._decoder.override("")

    def _contents(self, chunks: Iterator[bytes]) -> Iterator[Piece | Loaded | HashlifeError | None]:
        """The patterns and the pauses. If the stream itself fails, its error comes last."""
        try:
            blocks = self._blocks(chunks)
            start = [next(blocks)]
            if (second := next(blocks, None)) is not None:
                start.append(second)
            elif loaded := self._decoder.read_if_plain(start[0]):
                yield loaded  # Most files are like this, and are spared loading the splitter.
                return
            for piece in self._decoder.pieces(chain(start, blocks)):
                if piece is None:
                    yield None
                    continue
                self._bytes_of_pattern = 0
                self._note_table(piece)
                if piece.may_hold_more:
                    yield from self._parts(piece)
                else:
                    yield piece
        except HashlifeError as error:
            yield error

    def _blocks(self, chunks: Iterator[bytes]) -> Iterator[str]:
        for block in streaming.blocks_of(
            streaming.counted(chunks, self._count), self._decoder.source
        ):
            if block:
                self._unsearched = block
                self._block_count += 1
            yield block

    def _count(self, size: int) -> None:
        """A pipe may go on for ever, but each of its patterns is held to the limit of a file."""
        self._bytes_of_pattern += size
        files.check_size(self._bytes_of_pattern, self._decoder.source)

    def _parts(self, piece: Piece) -> Iterator[Piece | Loaded]:
        """The patterns of a piece in which only reading shows where each ends, as with grids."""
        outcome = self._try(piece)
        if isinstance(outcome, Loaded):
            yield outcome
            return
        # Reading all the rest for each pattern would take quadratic time, so a window is read.
        text = piece.text
        start = 0
        size = _SHORTEST_WINDOW
        while outcome is not None:
            gap = re.compile(_EMPTY_LINE).search(text, start + size)
            end = gap.start() + 1 if gap else len(text)
            window = piece._replace(text=text[start:end])
            found = self._try(window) if gap or start else outcome
            offset = found.offset if isinstance(found, SecondPatternError) else None
            if isinstance(found, ParseError):
                offset = _end_of_first_grid(window.text)
            if offset:
                first, piece = window.cut_at(offset)
                yield first
                start = end - len(piece.text)
                size = _SHORTEST_WINDOW
            elif gap:
                size = 4 * (end - start)
            else:
                break
        yield piece._replace(text=text[start:])

    def _try(self, piece: Piece) -> Loaded | SecondPatternError | ParseError | None:
        """What reading comes to, or None if it warns or fails for a reason other than its text."""
        with warnings.catch_warnings(record=True, action="always") as given:
            try:
                loaded = self._decoder.read(piece)
            except (SecondPatternError, ParseError) as error:
                return error
            except HashlifeError:
                return None
        return None if given else loaded

    def _note_table(self, piece: Piece) -> None:
        if not piece.frame and "@" in piece.text and (heading := re.search("@RULE.*", piece.text)):
            self._pieces_with_tables.setdefault(heading[0], piece)

    def _table(self, name: str) -> Source | None:
        """A rule table that comes with another pattern of the file, or else with the file."""
        if name in self._tables:
            return self._tables[name]
        self._look_ahead_for_tables()
        for piece in self._pieces_with_tables.values():
            from hashlife.rules.tables import rule_files

            text = "\n" * (piece.line - 1) + piece.text
            if table := rule_files.source_inside(text, self._decoder.source, name):
                return self._tables.setdefault(name, table)
        return self._other_tables(name) if self._other_tables else None

    def _look_ahead_for_tables(self) -> None:
        """Search the whole of a file, once, or as much of a pipe as has arrived."""
        blocks: Iterable[str] = [self._unsearched] if "@RULE" in self._unsearched else []
        self._unsearched = ""
        if self._read_again and self._block_count > 1:
            read_again, self._read_again = self._read_again, None
            source = self._decoder.source
            if any("@RULE" in block for block in streaming.blocks_of(read_again(), source)):
                blocks = streaming.blocks_of(read_again(), source)
        for piece in filter(None, self._decoder.pieces(blocks)):
            self._note_table(piece)


def _end_of_first_grid(text: str) -> int | None:
    """Where the second starts, if the text begins as two grids of 0 and 1 that are equally high.

    So a mistake in one grid hides no other. Blocks of unlike heights may be parts of one grid.
    """
    found = re.match(_TWO_BLOCKS, text)
    if found and found[1].count("\n") == found[2].count("\n"):
        return found.start(2)
    return None
