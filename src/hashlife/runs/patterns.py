"""A pattern's run: it goes from stop to stop, and always knows how far it has got.

`Stops` says where it reports. A `Run` can be kept if it is stopped, and a `SavedRun` also writes a
checkpoint as it goes.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

from hashlife.configuration import Configuration
from hashlife.engine import running
from hashlife.engine.scheduler import is_long
from hashlife.formats.document import Document
from hashlife.rules.rule import check_runnable
from hashlife.runs import strides
from hashlife.runs.job import Job, read_checkpoint
from hashlife.support import files
from hashlife.support.control import UNWATCHED, Control, Part, holding_interrupts, raise_held_error
from hashlife.support.counts import check_step
from hashlife.support.errors import ArgumentError, HashlifeError
from hashlife.support.text import brief

if TYPE_CHECKING:
    from hashlife.engine.outlines import Batch

_SALVAGE_SHARE = 1 / 40
"""A try at salvaging may take this share of the time that is at stake, within these bounds."""
_SHORTEST_SALVAGE_SECONDS = 0.05
_LONGEST_SALVAGE_SECONDS = 1.0
_SIXTEENTHS_TO_SALVAGE = (16, 14, 12, 8, 4, 1)


class Stops:
    """Each multiple of `every`, or each power of two, counted from `origin`; and then `end`."""

    def __init__(self, origin: int, end: int, every: int | None, doubling: bool) -> None:
        if every is not None and doubling:
            raise ArgumentError("a run reports either at every step or at doublings, not at both")
        if every is not None:
            check_step(every)
        self.origin = origin
        self.end = end
        self.every = every
        self.doubling = doubling

    @property
    def is_series(self) -> bool:
        """Whether stops before the end were asked for."""
        return self.doubling or self.every is not None

    def after(self, generation: int) -> Iterator[int]:
        """The stops that are later than that generation. The end is always among them."""
        while (generation := self._next(generation)) < self.end:
            yield generation
        yield self.end

    def next_after(self, generation: int) -> int:
        """The first of those."""
        stop = self._next(generation)
        return stop if stop < self.end else self.end

    def keep_only_the_end(self) -> None:
        self.every = None
        self.doubling = False

    def _next(self, generation: int) -> int:
        done = generation - self.origin
        if self.doubling:
            return self.origin + (1 << done.bit_length())
        if self.every is not None:
            return generation + self.every - done % self.every
        return self.end


class Run(Job):
    """Takes one call of the engines to each stop, so that it costs no more than they do.

    What it keeps never passes a stop that has not been reported, so resuming skips no report. The
    end is the exception, since a finished run reports it again anyway.
    """

    suffix = ".mc"

    def __init__(self, source: Document, stops: Stops, checkpoint: Path | None = None) -> None:
        super().__init__(checkpoint)
        check_runnable(source.configuration.rule)
        self.stops = stops
        self._reported: Configuration | Batch = source.configuration
        self._source = source
        self._series = running.Series(self.now, every=self.stops.every)
        self._watch = Part(UNWATCHED, self.done)
        """Knows roughly the generation that the engines are working on."""
        self._last_report_time = perf_counter()

    @staticmethod
    def of(source: Document, stops: Stops, checkpoint: Path | None) -> Run:
        return Run(source, stops) if checkpoint is None else SavedRun(source, stops, checkpoint)

    @property
    def now(self) -> Configuration:
        """The latest generation that is known in full, and that has been reported if need be."""
        if not isinstance(self._reported, Configuration):
            self._reported = self._reported.end()
        return self._reported

    @now.setter
    def now(self, configuration: Configuration) -> None:
        self._reported = configuration

    @property
    def done(self) -> int:
        return self._reported.generation

    def extent(self, done: int) -> str:
        return f"generation {brief(done)} of {brief(self.stops.end)}"

    def encode(self) -> bytes:
        from hashlife.runs.pattern_checkpoint import Checkpoint

        return Checkpoint(self._source).encode(self.now)

    def reports(
        self, control: Control = UNWATCHED, show: Callable[[Batch], object] | None = None
    ) -> Iterator[Configuration]:
        """The configuration at each stop.

        A stop counts as reported only when the caller asks for the next. If there is a `show`, any
        stops between the first and the last may go to that instead, as outlines.
        """
        self._watch = Part(control, self.done)
        while True:
            stop = self.stops.next_after(self._reported.generation)
            later = self._advance_to(stop, self._watch)
            raise_held_error()
            if self._watch.latest != stop:
                self._watch.reached(stop)
            if stop == self.stops.end:
                self.now = later
                self.save()
                yield later
                return
            yield later
            self._reported = later
            self._last_report_time = perf_counter()
            if show:
                self._skim(show)
                show = None

    def _skim(self, show: Callable[[Batch], object]) -> None:
        """Go on from one stop to as many others as can be shown without their cells."""
        every = self.stops.every
        if every is None or (self.checkpoint and is_long(every)):
            return
        from hashlife.engine.outlines import batches

        count = (self.stops.end - 1 - self.done) // every
        for batch in batches(self.now, every, count, self._watch):
            self._watch.reached(batch.generation)
            # A signal must not cut a row short, or have a whole batch shown again on resuming.
            with holding_interrupts():
                show(batch)
                self._reported = batch
            raise_held_error()
            self._last_report_time = perf_counter()
            self.save_if_due()
            if self.stops.every is None:
                break
        if self.done > self._series.now.generation:
            self._series = running.Series(self.now, every=self.stops.every)

    def salvage(self) -> None:
        """Take what the engines had finished, and then what HashLife's cache can still give."""
        stop = self.stops.next_after(self.done)
        latest = stop if stop == self.stops.end else stop - 1
        if self.done < self._series.now.generation <= latest:
            self.now = self._series.now
        unfinished = min(self._watch.furthest, latest) - self.done
        seconds = seconds_to_salvage(perf_counter() - self._last_report_time)
        with suppress(HashlifeError, MemoryError):
            for count in counts_to_salvage(unfinished):
                work = partial(running.advance, self.now, count)
                if later := Control(seconds=seconds).attempt(work):
                    self.now = later
                    return

    def _advance_to(self, stop: int, control: Control) -> Configuration:
        return self._series.advance(stop - self._reported.generation, control)


def counts_to_salvage(unfinished: int) -> Iterator[int]:
    """The counts to ask HashLife for, after it was stopped about that many generations on.

    It takes a count's powers of two from the highest down, so its cache holds the result of a count
    that has only a few high bits. Some cells were behind the others, so each count is lower.
    """
    last = 0
    for sixteenths in _SIXTEENTHS_TO_SALVAGE:
        count = max(unfinished, 0) * sixteenths // 16
        low_bits = max(count.bit_length() - 3, 0)
        count = count >> low_bits << low_bits
        if count not in (0, last):
            yield count
        last = count


def seconds_to_salvage(seconds_at_stake: float) -> float:
    """How long to wait for each of those counts."""
    share = _SALVAGE_SHARE * seconds_at_stake
    return min(max(share, _SHORTEST_SALVAGE_SECONDS), _LONGEST_SALVAGE_SECONDS)


class SavedRun(Run):
    """Starts from its checkpoint if there is one, and goes in strides so that it can be saved."""

    def __init__(self, source: Document, stops: Stops, checkpoint: Path) -> None:
        from hashlife.runs.pattern_checkpoint import Checkpoint

        super().__init__(source, stops, checkpoint)
        text = read_checkpoint(checkpoint)
        files.check_writable(checkpoint)
        began = perf_counter()
        self._format = Checkpoint(source)
        # That has encoded the source, which is most of what a save does.
        self.save_seconds = perf_counter() - began
        self._planner = strides.Planner(self.save_seconds)
        if text is not None:
            self.now = self._format.decode(text, checkpoint)
            self._series = running.Series(self.now, every=self.stops.every)
            self.saved = self.done
        if self.done > stops.end:
            raise ArgumentError(
                f"{checkpoint}: this checkpoint is at generation {brief(self.done)}, which is "
                f"past {brief(stops.end)}. Name another file for a shorter run"
            )

    def encode(self) -> bytes:
        return self._format.encode(self.now)

    def _advance_to(self, stop: int, control: Control) -> Configuration:
        later = self.now
        while later.generation < stop:
            self.now = later
            self.save_if_due()
            self._planner.saved(self.save_seconds)
            later = self._take(self._planner.next(stop - later.generation), control)
        return later

    def _take(self, stride: strides.Stride, control: Control) -> Configuration:
        """The configuration after the stride, or as far as it got if it is given up."""
        began = perf_counter()
        generation = self.done

        def is_hopeless(reached: int) -> bool:
            done = reached - generation
            return done < stride.generations and stride.is_hopeless(done, perf_counter() - began)

        part = Part(control, generation, is_hopeless)
        later = part.attempt(partial(self._series.advance, stride.generations, part))
        if later is None:
            done = max(part.latest - generation, 0)  # A series may go back a little way.
            self._planner.gave_up(stride, done, perf_counter() - began)
            return self._series.now
        self._planner.finished(stride, perf_counter() - began)
        control.reached(later.generation)
        return later


def reports(
    source: Document,
    stops: Stops,
    checkpoint: str | os.PathLike[str] | None,
    control: Control,
) -> Iterator[Document]:
    """The document at each stop. Bad input is refused now."""
    run = Run.of(source, stops, None if checkpoint is None else files.as_path(checkpoint))

    def documents() -> Iterator[Document]:
        with run.saving():
            for later in run.reports(control):
                yield Document(later, source.notes)

    return documents()
