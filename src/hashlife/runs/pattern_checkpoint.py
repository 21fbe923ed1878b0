"""A run's state on disk: an ordinary macrocell, with one comment that says what it was made from.

    #C hashlife checkpoint 1: source DIGEST, state DIGEST

Each digest is the SHA-256 of a macrocell's rule, generation and node lines. The first is of the
pattern that the run started from, so it does not depend on that pattern's file, format or notes.
The second is of this file, since a macrocell that has lost its last lines is still a macrocell.

A rule table follows the nodes, so that the file opens anywhere and a changed table is noticed.
"""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from hashlife.configuration import Configuration
from hashlife.formats import macrocell
from hashlife.formats.document import Document
from hashlife.formats.loading import decoding
from hashlife.formats.shared import writing
from hashlife.runs.job import refusal
from hashlife.support.errors import HashlifeWarning, ParseError
from hashlife.support.text import digits

_MARK = "hashlife checkpoint"
_VERSION = 1
_NOTE = re.compile(rf"(?m)^#C {_MARK} ([0-9]{{1,9}}): (.*)$")
_DIGESTS = re.compile(r"source ([0-9a-f]{64}), state ([0-9a-f]{64})")
_HEAD = re.compile(rb"(?:[\[#].*\n)*")


class Checkpoint:
    """Writes and reads the checkpoints of a run from `source`."""

    def __init__(self, source: Document) -> None:
        start, notes = source
        self._start_from(start)
        # The source may itself be the checkpoint of an earlier run.
        comments = tuple(line for line in notes.comments if not line.startswith(_MARK))
        self._notes = notes._replace(comments=comments)

    def encode(self, now: Configuration) -> bytes:
        content = macrocell.write(Document(now, self._notes))
        head, *rest = content._replace(tail=writing.rule_table(now.rule)).pieces()
        digests = f"source {self._source_digest}, state {_digest(now, rest)}"
        return b"".join([head, f"#C {_MARK} {_VERSION}: {digests}\n".encode(), *rest])

    def decode(self, text: str, path: Path) -> Configuration:
        """What was saved. A file that is not a whole checkpoint of this run is refused."""
        source_digest, state_digest = _digests_in(text, path)
        try:
            loaded = decoding.decode(text, str(path), "macrocell", markings=True)
            saved = loaded.document.configuration
        except ParseError:
            saved = None
        if saved is None or _digest(saved, [_after_head(text.encode())]) != state_digest:
            raise refusal(path, "this checkpoint is damaged")
        own_rule = self._start.rule
        if own_rule.has_markings and saved.rule == own_rule.without_markings:
            live = self._start.states.odd()
            self._start_from(Configuration(live, saved.rule, self._start.generation))
        rule = self._start.rule
        if saved.rule != rule and str(saved.rule) == str(rule):
            raise refusal(path, f"this checkpoint was made with another table for {saved.rule}")
        if saved.rule != rule:
            raise refusal(path, f"this checkpoint is under the rule {saved.rule}, not {rule}")
        if source_digest != self._source_digest:
            raise refusal(path, "this checkpoint was made from another source")
        if rule != own_rule:
            message = f"{path} was made without the markings of {own_rule}, so the run has none"
            warnings.warn(message, HashlifeWarning, stacklevel=2)
        return saved._replace(rule=rule)

    def _start_from(self, start: Configuration) -> None:
        self._start = start
        nodes = macrocell.write(Document(start))._replace(head=b"", tail=b"")
        self._source_digest = _digest(start, nodes.pieces())


def _digests_in(text: str, path: Path) -> tuple[str, str]:
    note = _NOTE.search(text)
    if not note:
        raise refusal(path, "this is not a checkpoint of `hashlife advance`")
    if int(note[1]) > _VERSION:
        raise refusal(path, "this checkpoint is from a newer hashlife")
    digests = _DIGESTS.fullmatch(note[2])
    if not digests:
        raise refusal(path, "this checkpoint is damaged")
    return digests[1], digests[2]


def _after_head(data: bytes) -> memoryview:
    head = _HEAD.match(data)
    assert head
    return memoryview(data)[head.end() :]


def _digest(configuration: Configuration, pieces: Iterable[bytes | memoryview]) -> str:
    """The digest of a configuration, given its macrocell from the first node on."""
    digest = sha256(f"{configuration.rule}\n{digits(configuration.generation)}\n".encode())
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()
