"""A search of a user's own patterns, which are read only as the workers need them.

A candidate cannot be made again from its index, so a tally keeps a specimen of each that it lists.
It also has a digest of all that it has counted, by which a resumed search knows them again.
"""

from __future__ import annotations

import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from hashlife import _native
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.rules.rule import Rule
from hashlife.search.counting import FateCounter
from hashlife.search.findings import Findings, Shown, findings, rle_of
from hashlife.search.plan import CandidatePlan
from hashlife.search.running import Search
from hashlife.search.tally import Tally, ToBeat
from hashlife.support import limits

_BITMAP_SIDES = (8, 16, 32, 64, 128, 256)
"""The native loop takes bitmaps of one size at a time, so each is padded to one of these."""

_MOST_BYTES_IN_BATCH = 2**20
_MOST_SECONDS_TO_FILL_BATCH = 0.2


class Candidate(NamedTuple):
    """A pattern without its position, in a form that can be sent to a worker."""

    source: str | None
    side: int
    """That of the square bitmap in `cells`, or 0 if they are the nodes of a macrocell."""
    cells: bytes
    parity: int
    area: int
    """That of its bounding box, as far as it matters to the limit on population."""

    @staticmethod
    def of(source: str | None, pattern: Configuration) -> Candidate:
        snug = pattern.cells.snug
        _, _, width, height = pattern.cells.box or (0, 0, 0, 0)
        area = min(width * height, limits.STUDIED_POPULATION)
        if pattern.parity == 0:
            for side in _BITMAP_SIDES:
                if width <= side and height <= side:
                    bitmap = _native.to_bitmap(snug.tree, side // 8, side)
                    return Candidate(source, side, bitmap, 0, area)
        return Candidate(source, 0, snug.nodes(), pattern.parity, area)

    def under(self, rule: Rule) -> Configuration:
        if self.side:
            return Configuration(Plane(_native.from_bitmap(self.cells, self.side // 8)), rule)
        return Configuration(Plane.from_nodes(self.cells, 0, 0), rule, self.parity)


Candidates = Iterator[Candidate | None]
"""None says that no more have arrived yet, so that asking for the next may take long."""


class CandidateSearch(Search):
    """The candidates of a stream, or only the first `soups` of them."""

    plan: CandidatePlan
    noun = "candidate"

    def __init__(
        self, plan: CandidatePlan, candidates: Candidates, soups: int | None, tally: Tally
    ) -> None:
        super().__init__(plan, soups, tally)
        self._candidates = candidates
        self._digest = sha256()
        self._has_ended = False
        self._has_paused = False

    def skip_what_is_done(self) -> bool:
        """Read past the candidates in the tally, and tell whether they are the same ones."""
        for candidate in islice(filter(None, self._candidates), self.tally.soups):
            self._add_to_digest(candidate)
        return self.tally.soups == 0 or self._digest.hexdigest() == self.tally.digest

    @property
    def work_left(self) -> range:
        if self._has_ended:
            return range(0)
        return range(self.tally.soups, sys.maxsize if self.soups is None else self.soups)

    def batch_of(self, indexes: range, to_beat: ToBeat) -> CandidateBatch | None:
        """At a pause there is once no batch, so that all are counted before the long wait."""
        taken = [] if self._has_paused else self._take(len(indexes))
        if not taken:
            self._has_paused = False
            return None
        digest = self._digest.hexdigest()
        return CandidateBatch(self.plan, indexes[: len(taken)], to_beat, taken, digest)

    def findings(self) -> Findings:
        shown = {index: Shown(rle, source=source) for index, source, rle in self.tally.specimens}
        return findings(self.plan, self.tally, shown.__getitem__)

    def _take(self, most: int) -> list[Candidate]:
        taken = []
        size = 0
        deadline = time.perf_counter() + _MOST_SECONDS_TO_FILL_BATCH
        for candidate in self._candidates:
            if candidate is None:
                self._has_paused = True
                break
            taken.append(candidate)
            self._add_to_digest(candidate)
            size += len(candidate.cells)
            if len(taken) == most or size > _MOST_BYTES_IN_BATCH or time.perf_counter() > deadline:
                break
        else:
            self._has_ended = True
        return taken

    def _add_to_digest(self, candidate: Candidate) -> None:
        """Checkpoints hold this digest, so neither it nor a candidate's `cells` may change."""
        _, side, cells, parity, _ = candidate
        self._digest.update(b"%d %d %d %b" % (side, parity, len(cells), cells))


class CandidateBatch(NamedTuple):
    """Some consecutive candidates."""

    plan: CandidatePlan
    indexes: range
    to_beat: ToBeat
    candidates: list[Candidate]
    digest: str
    """That of all the candidates up to the last of these."""

    def run(self) -> Tally:
        by_index = dict(zip(self.indexes, self.candidates, strict=True))
        counter = CandidateCounter(self.plan, self.to_beat, by_index)
        counter.count()
        tally = counter.tally(len(by_index))
        specimens = [
            (index, by_index[index].source, rle_of(counter.pattern(index)))
            for index in sorted(tally.listed)
        ]
        return tally._replace(specimens=specimens, digest=self.digest)

    def __str__(self) -> str:
        first = self.candidates[0].source or self.indexes[0]
        last = self.candidates[-1].source or self.indexes[-1]
        return f"candidate {first}" if first == last else f"candidates {first} to {last}"


class CandidateCounter(FateCounter):
    """Counts the candidates of one batch, which it is given by index and in order."""

    def __init__(
        self, plan: CandidatePlan, to_beat: ToBeat, candidates: dict[int, Candidate]
    ) -> None:
        super().__init__(plan, to_beat)
        self._candidates = candidates

    def pattern(self, index: int) -> Configuration:
        return self._candidates[index].under(self.rule)

    def most_cells(self, index: int) -> int:
        return limits.SEARCH_POPULATION + self._candidates[index].area

    def count(self) -> None:
        by_side = defaultdict(list)
        for index, candidate in self._candidates.items():
            by_side[candidate.side].append(index)
        for index in by_side.pop(0, []):
            self.analyse(index)
        for side, indexes in by_side.items():
            bitmaps = b"".join([self._candidates[index].cells for index in indexes])
            self.count_bitmaps(indexes, bitmaps, (side, side))
