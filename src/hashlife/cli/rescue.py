"""Keeps the work of a command that ends without delivering it, and tells the user where it is.

`recovering` is for a job that is stopped, and `Rescue` for a result that cannot be written.
"""

from __future__ import annotations

import os
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from hashlife.api.pattern import Pattern
from hashlife.cli import destinations, output
from hashlife.cli.command_line import CommandLine, for_a_shell
from hashlife.cli.sources import READING_OPTIONS
from hashlife.runs import recovery
from hashlife.runs.signals import signals_as_exceptions
from hashlife.support import files
from hashlife.support.control import stopping_gently
from hashlife.support.errors import HashlifeError, MemoryLimitError

if TYPE_CHECKING:
    from hashlife.runs.job import Job

Copies = Iterable[tuple[str, str]]
"""The files that hold a result in a form that suits any size: how each name ends, and its text."""


class Source(NamedTuple):
    """The pattern that a job started from, and the word that named it."""

    name: str
    pattern: Pattern
    option: str | None = None
    """The option whose value that word is, or None if it is the command's first argument."""


def checkpoint_path(name: str, source: str | None, file: str | None) -> Path:
    """The checkpoint's path, once it is clear that the run has no other use for that file."""
    if name in ("", "-"):
        raise click.UsageError("--checkpoint needs the name of a file")
    path = files.as_path(name)
    if destinations.is_numbered(name):
        raise click.UsageError("a checkpoint is one file: {generation} is for -o")
    if source is not None and os.path.realpath(source) == os.path.realpath(name):
        raise click.UsageError("the checkpoint cannot be the SOURCE, which is needed to resume")
    if file is not None and destinations.may_name(file, name):
        raise click.UsageError("the checkpoint and the output must be different files")
    return path


@contextmanager
def recovering(job: Job, source: Source | None = None) -> Iterator[None]:
    """Do a job and deliver its result in this block. If anything ends it early, the work is kept.

    It goes in the job's checkpoint, or else in the state folder, and one line says how to go on.
    """
    if job.saved is not None:
        output.report_error(f"resuming from {job.extent(job.saved)} in {job.checkpoint}")
    began = time.monotonic()
    watched = None if source is None else recovery.WatchedSource(source.name)
    with signals_as_exceptions() as hold_signals, job.saving():
        try:
            with stopping_gently():
                yield
            job.save()
            if job.checkpoint and not job.is_saved:
                sys.exit(1)
        except BaseException as cause:
            hold_signals()
            if not job.checkpoint and time.monotonic() - began < recovery.LEAST_SECONDS:
                raise
            # The cause is reported here, so that the last line is the one that says how to go on.
            is_error = isinstance(cause, HashlifeError | OSError | MemoryError)
            needs_a_message = is_error and not isinstance(cause, BrokenPipeError)
            if needs_a_message:
                output.report_failure(cause)
            _recover(job, cause, source, watched)
            if needs_a_message:
                sys.exit(1)
            raise


def _recover(
    job: Job, cause: BaseException, source: Source | None, watched: recovery.WatchedSource | None
) -> None:
    """Keep a job that has stopped, and say so."""
    line = CommandLine.running()
    stem = recovery.new_stem(line.name)
    try:
        path = job.keep(stem)
        if source and watched and not watched.can_be_read_again(path):
            with warnings.catch_warnings(action="ignore"):  # they are about other programs
                text = source.pattern.dumps("macrocell")
            copy = recovery.keep(f"{stem}-source.mc", text.encode())
            line = _with_source(line, source, copy)
    except (HashlifeError, OSError, MemoryError) as error:
        reason = str(error) or "there is no more memory"
        output.report_error(f"stopped at {job.extent(job.done)}, which was not kept: {reason}")
        return
    if isinstance(cause, MemoryLimitError):
        line = line.without("--memory")
    command = for_a_shell(line.name, *line.with_option("--checkpoint", str(path)).arguments())
    output.report_error(f"stopped. {path} holds {job.extent(job.done)}. To go on, run: {command}")


def _with_source(line: CommandLine, source: Source, copy: Path) -> CommandLine:
    """The command with a copy of its source, to which the options for reading have been applied."""
    if source.option:
        return line.without("--from").with_option(source.option, str(copy))
    return line.without(*READING_OPTIONS).with_positional([str(copy), *line.positional[1:]])


class Rescue:
    """Saves a result in another form if writing it to `path` fails. None is standard output."""

    def __init__(self, path: Path | str | None) -> None:
        self._path = None if path is None else Path(path)
        self.was_needed = False

    @contextmanager
    def keeping(self, copies: Callable[[], Copies]) -> Iterator[None]:
        """If the block fails, report why and save the copies. The command then goes on."""
        try:
            yield
        except (HashlifeError, MemoryError) as error:
            self.was_needed = True
            output.report_failure(error)
            spare = recovery.SpareCopies(self._path)
            try:
                for ending, text in copies():
                    saved = spare.save(ending, text.encode())
                    output.report_error(f"saved the result as {saved} instead")
            except (HashlifeError, OSError) as second_error:
                output.report_error(f"could not save the result another way: {second_error}")

    def exit_if_needed(self) -> None:
        """End the command with status 1 if the result did not go where it should have."""
        if self.was_needed:
            click.get_current_context().exit(1)


def pattern_copies(pattern: Pattern) -> Copies:
    return [(".mc", pattern.dumps("macrocell"))]
