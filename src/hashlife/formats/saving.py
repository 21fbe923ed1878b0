"""Writes a document in a format, so that it reads back the same, or refuses before it starts."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator
from pathlib import Path

from hashlife.configuration import Configuration
from hashlife.formats.document import Document, Notes
from hashlife.formats.shared import compatibility
from hashlife.formats.table import WRITERS
from hashlife.rules.parsing import as_saved_in
from hashlife.rules.rule import Rule
from hashlife.support import files
from hashlife.support.errors import ArgumentError, HashlifeWarning
from hashlife.support.text import quoted

# Of the two formats that end in .lif, the later one is the default: it holds sparse patterns.
_BY_EXTENSION = {writer.extension: name for name, writer in WRITERS.items()} | {".life": "life106"}


def pieces(document: Document, format: str, *, bare: bool = False) -> Iterator[bytes]:
    """The content of a file, a piece at a time. Any refusal comes before the first piece.

    With `bare`, the file has no notes, and no comment that the cells' future can do without.
    """
    if format not in WRITERS:
        raise ArgumentError(f"{quoted(format)} is not one of the formats {', '.join(WRITERS)}")
    writer = WRITERS[format]
    kept = _what_is_kept(document, format, bare)
    if kept.configuration.state_bits and not writer.holds_states:
        raise _too_many_states(format, kept.configuration.rule)
    result = writer.write(kept).pieces()
    if document.configuration.state_bits and not kept.configuration.state_bits and not bare:
        message = (
            f"the {format} format holds only two states, so the markings are dropped, and the "
            f"live cells are written under {kept.configuration.rule}"
        )
        warnings.warn(message, HashlifeWarning, stacklevel=2)
    if not writer.is_canonical:
        compatibility.warn_of_misreading(kept.configuration, format)
    return result


def pieces_in(
    folder: Path, document: Document, format: str, *, bare: bool = False
) -> Iterator[bytes]:
    """The `pieces` of a file in that folder, where a table may go by the same name as its rule."""
    configuration, notes = document
    rule = as_saved_in(folder, configuration.rule)
    return pieces(Document(configuration._replace(rule=rule), notes), format, bare=bare)


def encode(document: Document, format: str, *, bare: bool = False) -> bytes:
    """All of `pieces` at once."""
    return b"".join(pieces(document, format, bare=bare))


def keeps_whole(document: Document, format: str, *, bare: bool = False) -> bool:
    """Whether the file would read back with all of the document: its notes and markings too."""
    if WRITERS[format].is_canonical:
        return False
    return _what_is_kept(document, format, bare) == document


def _what_is_kept(document: Document, format: str, bare: bool) -> Document:
    """The document as the file will read back. Its live cells always have the same future."""
    configuration, notes = document
    writer = WRITERS[format]
    if writer.is_canonical and not configuration.rule.has_markings:
        return document  # Such a writer looks only at the cells and their phase.
    has_marks = bool(configuration.state_bits)
    if not writer.holds_states and (has_marks or bare or writer.is_canonical):
        configuration = _without_markings(configuration)
    if writer.holds_notes and not bare:
        return Document(configuration, notes) if has_marks else document
    if not writer.holds_states and configuration.generation and not configuration.parity:
        configuration = configuration._replace(generation=0)
    if not (writer.holds_position or writer.is_canonical) and not configuration.rule.board:
        x, y, _, _ = configuration.cells.box or (0, 0, 0, 0)
        configuration = configuration.with_states(configuration.states.translate(-x, -y))
    return Document(configuration, Notes())


def _without_markings(configuration: Configuration) -> Configuration:
    """The live cells of a History or Super pattern under its base rule, if they run the same."""
    if not configuration.rule.has_markings:
        return configuration
    from hashlife.rules.families.marked import BOUNDARY

    rule = configuration.rule
    if configuration.states.layer(BOUNDARY):
        return configuration
    return Configuration(
        configuration.states.odd(), rule.without_markings, configuration.generation
    )


def check_holds_states(format: str, rule: Rule) -> None:
    """Refuse a format that has only two states, for a rule whose future depends on more."""
    if not WRITERS[format].holds_states and not rule.has_markings:
        raise _too_many_states(format, rule)


def _too_many_states(format: str, rule: Rule) -> ArgumentError:
    reason = f"{quoted(str(rule))} has more"
    if rule.has_markings:
        reason = "this pattern has cells in state 6, which kill their neighbours"
    return ArgumentError(
        f"the {format} format holds only two states, and {reason}. "
        "Write RLE (.rle) or a macrocell (.mc)"
    )


def format_of(path: Path) -> str:
    """The format that a file's name asks for."""
    extension = Path(path.name.lower().removesuffix(".gz")).suffix
    if extension not in _BY_EXTENSION:
        usual = (writer.extension for writer in WRITERS.values() if not writer.is_canonical)
        *others, last = dict.fromkeys(usual)
        raise ArgumentError(
            f"{path}: cannot tell the format from this name. "
            f"End it in {', '.join(others)} or {last}, or name the format with --to"
        )
    return _BY_EXTENSION[extension]


def save(
    document: Document,
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    bare: bool = False,
) -> None:
    target = Path(path)
    content = pieces_in(target.parent, document, format or format_of(target), bare=bare)
    files.write_file(target, content)
