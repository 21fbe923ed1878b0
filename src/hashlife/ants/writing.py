"""An ant's cells as a pattern file, in which each colour is a state."""

from __future__ import annotations

from collections.abc import Iterable

from hashlife.ants.colony import Colony
from hashlife.ants.rule import AntRule
from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.formats import saving
from hashlife.formats.document import Document, Notes
from hashlife.rules.families.life_like import LIFE
from hashlife.rules.families.unsupported import UnknownName
from hashlife.support.errors import ArgumentError
from hashlife.support.text import digits, quoted

_HEADING = "Ant rule "
_RULE_NAMES = ("LangtonsAnt_", "Turmite_", "AbsoluteTurmite_")
_LONGEST_NAME = 250  # Golly's name for a rule is that of a file, so a longer one has no use.


def check_format(colours: int, format: str) -> None:
    if colours > 2 and format not in ("rle", "macrocell"):
        raise ArgumentError(
            f"this rule has {colours} colours, so its cells can be written only as RLE or a "
            f"macrocell, not as {quoted(format)}"
        )


def pieces(colony: Colony, format: str, *, bare: bool = False) -> Iterable[bytes]:
    """The content of a file, a piece at a time. Any refusal comes before the first piece."""
    check_format(colony.snapshot.rule.colours, format)
    return saving.pieces(document_of(colony), format, bare=bare)


def encode(colony: Colony, format: str, *, bare: bool = False) -> bytes:
    return b"".join(pieces(colony, format, bare=bare))


def document_of(colony: Colony) -> Document:
    """The cells as a pattern, with the ants in its comments."""
    rule = colony.snapshot.rule
    states = States.from_layers(colony.layers)
    configuration = Configuration.of_states(states, LIFE if rule.colours == 2 else _named(rule))
    comments = (
        f"{_HEADING}{rule}, step {digits(colony.snapshot.steps)}",
        *(f"Ant at {digits(x)},{digits(y)},{heading}" for x, y, heading in colony.positions),
    )
    return Document(configuration, Notes(comments=comments))


def is_of_ants(document: Document) -> bool:
    """Whether a pattern says that it holds the cells of some ants."""
    has_heading = any(line.startswith(_HEADING) for line in document.notes.comments)
    return has_heading or str(document.configuration.rule).startswith(_RULE_NAMES)


def _named(rule: AntRule) -> UnknownName:
    return UnknownName(rule.golly_name[:_LONGEST_NAME])
