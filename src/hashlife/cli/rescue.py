"""Keeps the work of a command that ends without delivering it, and tells the user where it is.

`recovering` is for a job that is stopped, and `Rescue` for a result that cannot be written.
"""

from __future__ import annotations

import os
import re
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from hashlife.api.pattern import Pattern
from hashlife.cli import numbered, output
from hashlife.cli.group import TYPED
from hashlife.cli.words import Given, Words
from hashlife.support import files
from hashlife.support.control import interrupt, stopping_gently
from hashlife.support.errors import FileError, HashlifeError, MemoryLimitError

if TYPE_CHECKING:
    from hashlife.api.ant import Ant
    from hashlife.runs.job import Job

Copies = Iterable[tuple[str, str]]
"""The files that hold a result in a form that suits any size: how each name ends, and its text."""

_DEFAULT_STEM = "hashlife-result"
_LONGEST_STEM = 50
"""In characters, so that the name of a copy is never too long for the file system."""
_LONGEST_SOURCE = 200
"""RLE text that is longer than this is kept in a file, and not repeated in a command."""
_READING_OPTIONS = ("--from", "--rule", "--board", "--markings", "--no-markings")
_SECONDS_OF_ECHO = 1.0
"""Programs such as `timeout` send a signal twice. The second must not cut the save short."""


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
    if numbered.is_numbered(name):
        raise click.UsageError("a checkpoint is one file: {generation} is for -o")
    if source is not None and os.path.realpath(source) == os.path.realpath(name):
        raise click.UsageError("the checkpoint cannot be the SOURCE, which is needed to resume")
    if file is not None and numbered.may_name(file, name):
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
    stamp = _stamp(source)
    with signals_as_exceptions() as hold_signals, job.saving():
        try:
            with stopping_gently():
                yield
            job.save()
            if job.checkpoint and not job.is_saved:
                sys.exit(1)
        except BaseException as cause:
            hold_signals()
            from hashlife.runs import recovery

            if job.checkpoint or time.monotonic() - began >= recovery.LEAST_SECONDS:
                _recover(job, cause, source, source_has_changed=_stamp(source) != stamp)
            raise


def _recover(
    job: Job, cause: BaseException, source: Source | None, *, source_has_changed: bool
) -> None:
    """Keep a job that has stopped, and say so."""
    from hashlife.runs import recovery

    context = click.get_current_context()
    command, *arguments = context.meta[TYPED]
    words = Words.of(context.command, arguments)
    stem = recovery.new_stem(command)
    try:
        job.salvage()
        job.save()
        path = job.checkpoint if job.is_saved else None
        path = path or recovery.keep(stem + job.suffix, job.encode())
        if source and (source_has_changed or not _can_be_read_again(source.name, path)):
            with warnings.catch_warnings(action="ignore"):  # they are about other programs
                text = source.pattern.dumps("macrocell")
            copy = recovery.keep(f"{stem}-source.mc", text.encode())
            words = _with_source(words, source, copy)
    except (HashlifeError, OSError, MemoryError) as error:
        reason = str(error) or "there is no more memory"
        output.report_error(f"stopped at {job.extent(job.done)}, which was not kept: {reason}")
        return
    if isinstance(cause, MemoryLimitError):
        words = _without(words, "--memory")
    words = _with_option(words, "--checkpoint", str(path))
    line = command_line(command, _arguments(words))
    output.report_error(f"stopped. {path} holds {job.extent(job.done)}. To go on, run: {line}")


def _stamp(source: Source | None) -> tuple[int, int] | None:
    """What changes if a SOURCE's file does, or None if there is no such file."""
    if source is None or not os.path.isfile(source.name):
        return None
    status = os.stat(source.name)
    return status.st_mtime_ns, status.st_size


def _can_be_read_again(name: str, checkpoint: Path) -> bool:
    """Whether a SOURCE will give the same pattern for as long as the checkpoint is there."""
    from hashlife.runs import recovery

    if not os.path.exists(name):
        is_part_of_a_file = "#" in name
        return name != "-" and not is_part_of_a_file and len(name) <= _LONGEST_SOURCE
    path = Path(name)
    may_be_deleted_first = recovery.stem_of(path) not in (None, recovery.stem_of(checkpoint))
    return not (may_be_deleted_first or files.is_stream(path))


def _with_source(words: Words, source: Source, copy: Path) -> Words:
    """The command with a copy of its source, to which the options for reading have been applied."""
    if source.option:
        return _with_option(_without(words, "--from"), source.option, str(copy))
    options, positional = _without(words, *_READING_OPTIONS)
    return Words(options, [str(copy), *positional[1:]])


def _without(words: Words, *names: str) -> Words:
    return Words([given for given in words.options if given.name not in names], words.positional)


def _with_option(words: Words, name: str, value: str) -> Words:
    options, positional = _without(words, name)
    return Words([*options, Given(name, value, [name, value])], positional)


def _arguments(words: Words) -> list[str]:
    if any(word.startswith("-") for word in words.positional):
        return [*words.option_tokens, "--", *words.positional]
    return [*words.positional, *words.option_tokens]


def command_line(command: str, arguments: list[str]) -> str:
    """A command as one line that can be pasted into a shell."""
    return " ".join(["hashlife", command, *map(_for_a_shell, arguments)])


def _for_a_shell(word: str) -> str:
    """A word in quotes if it needs them. One that cannot be printed is spelt in bytes."""
    import shlex

    with suppress(UnicodeEncodeError):
        word.encode(sys.stderr.encoding)
        if word.isprintable():
            return shlex.quote(word)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(word)) + "'"


@contextmanager
def signals_as_exceptions() -> Iterator[Callable[[], None]]:
    """Make a signal that would end the process unwind it, with the status that a shell gives.

    After the first, or once the function that this yields is called, work is being saved. Only a
    later Ctrl-C cuts that short.
    """
    held_since: float | None = None

    def hold() -> None:
        nonlocal held_since
        held_since = time.monotonic()

    def stop(number: int, _frame: object) -> None:
        if held_since is not None and (
            number != signal.SIGINT or time.monotonic() - held_since < _SECONDS_OF_ECHO
        ):
            return
        hold()
        is_ctrl_c = number == signal.SIGINT
        interrupt(KeyboardInterrupt() if is_ctrl_c else SystemExit(128 + number))

    previous = {}
    with suppress(ValueError):  # only the main thread has signals
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) not in (signal.SIG_IGN, None):
                previous[number] = signal.signal(number, stop)
    try:
        yield hold
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


class Rescue:
    """Saves a result in another form if writing it to `path` fails. None is standard output."""

    def __init__(self, path: Path | str | None) -> None:
        self._path = None if path is None else Path(path)
        self._stem = ""
        self.was_needed = False

    @contextmanager
    def keeping(self, copies: Callable[[], Copies]) -> Iterator[None]:
        """If the block fails, report why and save the copies. The command then goes on."""
        try:
            yield
        except (HashlifeError, MemoryError) as error:
            self.was_needed = True
            output.report_failure(error)
            try:
                for ending, text in copies():
                    saved = self._save(ending, text.encode())
                    output.report_error(f"saved the result as {saved} instead")
            except (HashlifeError, OSError) as second_error:
                output.report_error(f"could not save the result another way: {second_error}")

    def exit_if_needed(self) -> None:
        """End the command with status 1 if the result did not go where it should have."""
        if self.was_needed:
            click.get_current_context().exit(1)

    def _save(self, ending: str, data: bytes) -> Path:
        """Write a new file beside the one asked for, or in the current or the state folder."""
        from hashlife.runs import recovery

        with suppress(OSError):  # even the current folder may have gone
            for place in self._places(ending):
                with suppress(FileError):
                    return files.write_new_file(place, data)
        self._stem = self._stem or recovery.new_stem("result")
        return recovery.keep(self._stem + ending, data)

    def _places(self, ending: str) -> list[Path]:
        path = self._path
        if path is None or files.is_stream(path):
            return [Path(_DEFAULT_STEM + ending)]
        uncompressed = re.sub(r"(?i)\.gz$", "", path.name)
        name = Path(uncompressed).stem[:_LONGEST_STEM] + ending
        return [path.with_name(name), Path(name)]


def pattern_copies(pattern: Pattern) -> Copies:
    return [(".mc", pattern.dumps("macrocell"))]


def ant_copies(ant: Ant) -> Copies:
    """A macrocell of an ant's cells. The format has two states, so more colours get one each."""
    if ant.colours == 2:
        yield ".mc", ant.dumps("macrocell")
        return
    for colour in range(1, ant.colours):
        cells = ant.to_pattern(colour)
        if cells:
            yield f"-colour-{colour}.mc", cells.dumps("macrocell")
