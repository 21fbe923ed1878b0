"""Jobs that are timed as a whole process, loading included, and the patterns that they start from.

Any version of hashlife can do these, on any kernel: see programs.py.
"""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

import hashlife
from tests.benchmarks.harness import Job, Reading, process
from tests.benchmarks.report import spelled
from tests.support import PROGRAM, identities, table
from tests.support.external import CORPUS

TINY_SIDE = 64
TINY_GENERATIONS = 4


def existing(path):
    if not path.exists():
        pytest.skip(f"{path} is missing")
    return path


def at_size(path, setting):
    """The compressed macrocells take seconds to load, so a tiny run has a small Life circuit."""
    if existing(path).suffixes != [".mc", ".gz"] or setting.is_full:
        return path
    eater = hashlife.load("eater-1")
    circuit = hashlife.load("gosper-glider-gun") | eater.translate(-20, 40)
    stand_in = setting.folder / "circuit.mc.gz"
    (circuit | eater.rotate(90).translate(70, -30)).save(stand_in, bare=True)
    return stand_in


@dataclass(frozen=True)
class Soup:
    side: int
    rule: str = "B3/S23"

    def pattern(self, setting):
        generator = np.random.default_rng([setting.seed, zlib.crc32(repr(self).encode())])
        side = setting.size(self.side, TINY_SIDE)
        cells = generator.integers(0, 2, (side, side), dtype=np.uint8)
        rule = self.rule.replace(f"{self.side},{self.side}", f"{side},{side}")
        centred = -(side // 2) if ":" in rule else 0
        return hashlife.Pattern.from_numpy(cells).translate(centred, centred).with_rule(rule)


def torus(side, rule):
    """A soup that fills a torus."""
    return Soup(side, f"{rule}:T{side},{side}")


@dataclass(frozen=True)
class Moved:
    """A pattern in mid-flight, turned and shifted, so that nothing lines up as in its file."""

    path: Path

    def pattern(self, setting):
        start = hashlife.load(at_size(self.path, setting))
        later = start.advance(setting.size(100_003, 3) + setting.seed)
        moved = later.rotate(90).translate(12_345, -6_789)
        # bgolly counts from the generation that a file states.
        return hashlife.Pattern.from_cells(moved.cells())


def file_of(source, setting):
    """A file that holds a Soup, a Moved pattern, one of the library's, or is the source itself."""
    if isinstance(source, Path):
        return at_size(source, setting)
    path = setting.folder / ("input.mc" if isinstance(source, Moved) else "input.rle")
    pattern = hashlife.load(source) if isinstance(source, str) else source.pattern(setting)
    pattern.save(path)
    return path


class Command(Job):
    """`prepare` sets the `arguments` that follow `hashlife`, and `read` takes what it prints."""

    arguments: list

    def python_arguments(self):
        return ["-m", "hashlife", *self.arguments]

    def read(self, output):
        raise NotImplementedError


@dataclass
class Advance(Command):
    source: Path | Soup | Moved | str
    generations: int
    """With none, the file is only read and rewritten."""
    options: tuple = ()
    is_capped: bool = False
    """Whether each program gets only a quarter of the memory that hashlife takes with no cap."""
    megabytes = None

    def prepare(self):
        setting = self.setting
        self.path = file_of(self.source, setting)
        self.generations = setting.size(self.generations, TINY_GENERATIONS) << setting.doublings
        self.size = spelled(self.generations)
        self.output = [] if self.generations else ["-o", "output.rle"]
        self.arguments = ["advance", self.path, self.generations, "--json"]
        self.arguments += [*self.output, *self.options]
        if self.is_capped:
            uncapped = process(self, [*PROGRAM, *self.arguments], self.read)
            peak = uncapped.read(uncapped.run()).megabytes
            # A tiny run needs little more than the pattern itself, so a quarter would not hold it.
            self.megabytes = round(peak / 4 if setting.is_full else 4 * peak)
            self.arguments += ["--memory", f"{self.megabytes}M"]
            self.size += f" in {self.megabytes} MB"

    def read(self, output):
        return Reading(json.loads(output)["population"])


class AdvanceOnOneThread(Advance):
    """Only hashlife does this, so all that it prints must agree."""

    def prepare(self):
        super().prepare()
        self.arguments += ["--threads", 1]

    def read(self, output):
        return Reading(json.loads(output.splitlines()[-1]))


@dataclass
class AdvanceInSteps(Advance):
    """Each program prints a row after every so many generations, which divide the count."""

    every: int = 1

    def prepare(self):
        super().prepare()
        self.every = min(self.every, self.generations)
        self.arguments = ["advance", self.path, self.generations, "--every", self.every]
        self.arguments += self.options

    def read(self, output):
        return Reading(int(output.splitlines()[-1].split()[1].replace(",", "")))


@dataclass
class Search(Command):
    soups: int
    options: tuple = ()

    def prepare(self):
        self.soups = self.setting.size(self.soups, 200)
        self.size = f"{self.soups:,}"
        self.seed = 1 + self.setting.seed
        self.arguments = ["search", "--soups", self.soups, "--seed", self.seed, "--json"]
        self.arguments += self.options

    def read(self, output):
        findings = json.loads(output)
        assert findings["soups"] == self.soups
        return Reading(findings["census"], work=self.soups)


@dataclass
class ManyLifespans(Command):
    """Of a file of 16x16 soups, on one thread. A peer does the `search` of the same soups."""

    soups: int

    def prepare(self):
        self.search = Search(self.soups, ("--workers", 1))
        self.search.setting = self.setting
        self.search.prepare()
        self.size = self.search.size
        self.path = self.setting.folder / "many.rle"
        with self.path.open("w") as file:
            for index in range(self.search.soups):
                file.write(hashlife.soup(16, seed=self.search.seed, index=index).dumps())
        self.arguments = ["lifespan", self.path, "--json", "--threads", 1]

    def read(self, output):
        outcomes = [json.loads(line)["outcome"] for line in output.splitlines()]
        assert len(outcomes) == self.search.soups
        assert "unknown" not in outcomes
        return Reading(work=len(outcomes))


class SearchCandidates(ManyLifespans):
    """Of the same file, whose census must be that of the peer's soups."""

    def prepare(self):
        super().prepare()
        self.arguments = ["search", "--candidates", self.path, "--workers", 1, "--json"]

    def read(self, output):
        return self.search.read(output)


class SearchBox(Command):
    """Every pattern of 5x5, on one worker. A peer does a `search` of soups."""

    def prepare(self):
        self.search = Search(15_000, ("--workers", 1))
        self.search.setting = self.setting
        self.search.prepare()
        side, self.patterns = (5, 3_956_995) if self.setting.is_full else (3, 85)
        self.size = f"{self.patterns:,}"
        self.arguments = ["search", "--all", "--size", side, "--workers", 1, "--json"]

    def read(self, output):
        assert json.loads(output)["soups"] == self.patterns
        return Reading(work=self.patterns)


@dataclass
class ProveLifespan(Command):
    """Of a row of methuselahs.tsv. A peer only advances the pattern that far."""

    name: str
    output = ()
    megabytes = None

    def prepare(self):
        (row,) = (row for row in table("methuselahs.tsv") if row["name"] == self.name)
        self.path = file_of(row["rle"], self.setting)
        self.generations = int(row["lifespan"])
        self.arguments = ["lifespan", self.path, "--expect", self.generations, "--json"]

    def read(self, output):
        return Reading(json.loads(output)["final_population"])


@dataclass
class ProveGrowth(Command):
    path: Path
    regular_from: int

    def prepare(self):
        self.arguments = ["lifespan", existing(self.path), "--json"]

    def read(self, output):
        record = json.loads(output)
        assert record["proved"]
        assert record["regular_from"] == self.regular_from
        return Reading()


@dataclass
class Identify(Command):
    """A row of identities.tsv, from some generation."""

    row: dict
    start: int
    period = None

    def prepare(self):
        existing(CORPUS)
        self.path = self.setting.folder / "start.mc"
        identities.pattern_of(self.row)[self.start].save(self.path)
        self.arguments = ["identify", self.path, "--json"]
        if "--period" in self.row["evidence"]:
            self.arguments += ["--period", self.row["period"]]

    def read(self, output):
        record = json.loads(output)
        self.period = record["period"]
        found = hashlife.Identity(record["kind"], self.period, tuple(record["displacement"] or ()))
        assert identities.differences(self.row, found) == []
        return Reading()


@dataclass
class Convert(Command):
    """A glider's RLE. An untidy one needs the parser."""

    is_tidy: bool

    def prepare(self):
        text = hashlife.load("glider").dumps()
        untidy = text.replace(" = ", "=")
        (self.setting.folder / "input.rle").write_text(text if self.is_tidy else untidy)
        self.arguments = ["convert", "input.rle", "result.rle"]

    def read(self, output):
        result = self.setting.folder / "result.rle"
        assert hashlife.load(result) == hashlife.load("glider")
        result.unlink()
        return Reading()


@dataclass
class Script(Command):
    """Python code that prints its answer. It is how calls are timed against an earlier commit."""

    code: str
    """In it, `{size}` stands for the size."""
    full_size: int
    tiny_size: int

    def prepare(self):
        size = self.setting.size(self.full_size, self.tiny_size)
        self.size = spelled(size)
        self.code = self.code.replace("{size}", str(size))

    def python_arguments(self):
        return ["-c", self.code]

    def read(self, output):
        assert output
        return Reading(output)
