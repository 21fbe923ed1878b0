"""What a benchmark is. The benchmarks themselves are listed in workloads.py.

A Row is a race: one job, our program, the peers, and a goal. The programs take turns at the job for
some rounds, and each turn is one test, which pytest-benchmark times. Their answers must agree. A
program's time is its best, and the row's ratio is the best peer's time over ours.
"""

import math
import os
import re
import resource
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support.waiting import DEADLINE_SECONDS

TIMED_OUT = 124
"""The exit status of `timeout`."""
LONGEST_SECONDS = 3600
LONGEST_SECONDS_TO_REPEAT = 20
FAR_BEHIND = 1.5
"""A peer that takes this many times as long as the best peer is stopped."""


def processor_time():
    """The processor seconds of this process, and of its children that have ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


@dataclass
class Setting:
    """Where and at what size a row is run."""

    row_id: str
    folder: Path
    is_full: bool
    seed: int
    doublings: int
    environment: dict
    patience: int = LONGEST_SECONDS
    """The seconds after which this turn's process is stopped."""
    after_turn: ExitStack = field(default_factory=ExitStack)

    def size(self, full, tiny):
        return full if self.is_full else min(full, tiny)


class Job:
    """The work that all the programs of a row do. The kinds are in commands.py and calls.py."""

    setting: Setting
    size = ""
    """What the table says of it."""

    def prepare(self):
        """Makes the input, once for the row and off the clock."""


class Reading(NamedTuple):
    answer: object = None
    """What the programs must agree on. It is None if one has checked itself in another way."""
    work: float = 1
    """How many calls, steps or soups the time is divided among."""
    megabytes: float | None = None
    was_stopped: bool = False


class Turn(NamedTuple):
    run: Callable[[], object]
    """Only this is timed."""
    read: Callable[[object], Reading]


class Program(NamedTuple):
    name: str
    turn_at: Callable[[Job], Turn]
    """Gets ready for a job. It skips the test if the program is not installed."""


def process(job, command, read, **environment):
    """A turn that is a whole process. `read` makes a Reading of what it prints."""
    setting = job.setting
    # GNU time stands between, since a child's peak memory would include that of this process.
    words = ["/usr/bin/time", "-f", " %M", "timeout", "--foreground", setting.patience, *command]

    def run():
        return subprocess.run(
            list(map(str, words)),
            capture_output=True,
            text=True,
            cwd=setting.folder,
            env=os.environ | setting.environment | environment,
        )

    def read_outcome(done):
        if done.returncode == TIMED_OUT:
            return Reading(was_stopped=True)
        assert done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}"
        return read(done.stdout)._replace(megabytes=int(done.stderr.split()[-1]) / 1024)

    return Turn(run, read_outcome)


class Goal(NamedTuple):
    """It is met by a ratio of at least `ratio`, or by a time of at most `seconds`."""

    ratio: float | None = None
    seconds: float | None = None


@dataclass(frozen=True)
class Row:
    group: str
    name: str
    job: Job
    ours: Program
    peers: tuple[Program, ...] = ()
    """The likely best comes first, so that the rest are cut short."""
    goal: Goal | None = None
    variants: tuple[Program, ...] = ()
    """These are shown beside ours, and have no part in the ratio."""
    kernel: str | None = None
    rounds: int = 3
    patience: int | None = None
    """The most seconds that a peer is given. With None, peers are never cut short."""
    has_tiny_size: bool = True

    @property
    def id(self):
        return f"{self.group}-{slug(self.name)}"


def slug(name):
    """A spelling that pytest's -k can match."""
    return "_".join(re.findall(r"[a-z0-9]+", name.lower()))


def on_each_kernel(row):
    """The row with AVX-512 and with AVX2. One that the processor cannot run is skipped."""
    kernels = "avx512", "avx2"
    return [replace(row, name=f"{row.name}, {kernel}", kernel=kernel) for kernel in kernels]


class Table(NamedTuple):
    title: str
    unit: str
    """One of report.UNITS."""
    rows: list[Row]
    clock: Callable[[], float] = time.perf_counter


class Result(NamedTuple):
    seconds: float
    """For each unit of work."""
    reading: Reading


@dataclass
class Race:
    """A row that is being run, and each program's best result so far."""

    row: Row
    job: Job
    results: dict[str, Result] = field(default_factory=dict)
    answers: dict[str, object] = field(default_factory=dict)

    @property
    def ours(self):
        return self.results.get(self.row.ours.name)

    @property
    def best_peer(self):
        ran = [self.results[peer.name] for peer in self.row.peers if peer.name in self.results]
        return min(ran, key=lambda result: result.seconds, default=None)

    @property
    def ratio(self):
        if self.ours and self.best_peer:
            return self.best_peer.seconds / self.ours.seconds
        return None

    @property
    def meets_goal(self):
        """None if there is no goal, or nothing to judge it by."""
        goal = self.row.goal
        if not (goal and self.ours):
            return None
        if goal.seconds and self.ours.seconds <= goal.seconds:
            return True
        if not goal.ratio:
            return False
        return None if self.ratio is None else self.ratio >= goal.ratio

    def patience_with(self, program):
        """The seconds that a program may take. Skips a peer whose time can no longer matter."""
        if not self.job.setting.is_full:
            return DEADLINE_SECONDS
        if program not in self.row.peers or self.row.patience is None:
            return LONGEST_SECONDS
        best = self.best_peer
        far_behind = FAR_BEHIND * best.seconds if best else math.inf
        if earlier := self.results.get(program.name):
            is_slow = earlier.seconds > min(far_behind, LONGEST_SECONDS_TO_REPEAT)
            if earlier.reading.was_stopped or is_slow:
                pytest.skip("a slow peer is run once")
        return math.ceil(min(far_behind + 1, self.row.patience))

    def check(self, program, reading):
        may_be_stopped = (
            self.job.setting.is_full and self.row.patience and program in self.row.peers
        )
        assert may_be_stopped or not reading.was_stopped, f"{program.name} did not end"
        if reading.answer is not None:
            for name, answer in self.answers.items():
                assert reading.answer == answer, f"{program.name} differs from {name}"
            self.answers[program.name] = reading.answer

    def record(self, program, seconds, reading):
        result = Result(seconds / reading.work, reading)
        earlier = self.results.get(program.name, result)
        self.results[program.name] = min(earlier, result, key=lambda each: each.seconds)
