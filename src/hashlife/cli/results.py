"""The patterns that `advance` writes."""

from __future__ import annotations

from contextlib import nullcontext

import click

from hashlife.api.pattern import Pattern, configuration_of
from hashlife.cells.box import Box
from hashlife.cli import destinations, numbered, standard_streams
from hashlife.cli.destinations import Destination
from hashlife.cli.rescue import Rescue, pattern_copies
from hashlife.cli.sources import Reader
from hashlife.formats import saving
from hashlife.runs.stops import Stops
from hashlife.support import files


class Results:
    """Writes what -o asks for: a numbered file at every stop, and any other only at the end."""

    def __init__(
        self, file: str | None, format: str | None, region: Box | None, bare: bool
    ) -> None:
        if region and file is None:
            raise click.UsageError("--region needs -o FILE, or -o - for standard output")
        self._file = file
        self._format = format
        self._region = region
        self._bare = bare
        self.is_numbered = file is not None and numbered.is_numbered(file)
        self._only = None if self.is_numbered else destinations.destination(file, format, bare)

    @property
    def is_piped(self) -> bool:
        """Whether the pattern goes to standard output, which must then hold nothing else."""
        return self._only is not None and self._only.path is None

    def load_source(self, reader: Reader, source: str) -> Pattern:
        """Read the SOURCE, which only the whole of the last pattern may replace."""
        if self._only is None or self._region:
            return reader.load(source)
        return self._only.load_source(reader, source, changes=True)

    def check(self, pattern: Pattern, stops: Stops) -> None:
        """Refuse what can be seen to fail before the run starts."""
        destination = self._only
        if self._file and self.is_numbered:
            standard_streams.check_output()
            for generation in (next(stops.after(pattern.generation)), stops.end):
                name = numbered.name_at(self._file, generation)
                destination = Destination.of(name, self._format)
                self._format = destination.format
            destinations.claim_series(self._file, self._format, pattern.generation, stops)
        if destination:
            destination.check_holds_rule_of(pattern)
            if pattern.states > 2:
                saving.check_holds_states(destination.format, configuration_of(pattern).rule)

    def write(self, pattern: Pattern, is_last: bool) -> Rescue:
        """Write whatever is due at this stop. If that fails, all the cells are kept instead."""
        destination = self._only if is_last else None
        if self._file and self._format and self.is_numbered:
            path = files.as_path(numbered.name_at(self._file, pattern.generation))
            destination = Destination(path, self._format, self._bare)
        rescue = Rescue(destination.path if destination else None)
        if destination:
            in_bulk = files.in_bulk() if self.is_numbered else nullcontext()
            with rescue.keeping(lambda: pattern_copies(pattern)), in_bulk:
                destination.write(pattern.crop(*self._region) if self._region else pattern)
        return rescue
