"""Searches of a box and of a file, whose rates are compared with that of a search of soups."""

import json
from dataclasses import dataclass

import hashlife
from tests.benchmarks.commands import Command, Search
from tests.benchmarks.harness import Program, Reading
from tests.benchmarks.programs import commit

ONE_WORKER = ("--workers", 1)


@dataclass
class SearchBox(Command):
    side: int
    patterns: int

    def prepare(self):
        if not self.setting.is_full:
            self.side, self.patterns = 3, 85
        self.size = f"{self.patterns:,}"
        self.arguments = ["search", "--all", "--size", self.side, *ONE_WORKER, "--json"]

    def read(self, output):
        assert json.loads(output)["soups"] == self.patterns
        return Reading(work=self.patterns)


@dataclass
class SearchCandidates(Command):
    """Of a file that holds the soups which the peer searches, so the two must agree."""

    soups: int

    def prepare(self):
        self.soups = self.setting.size(self.soups, 200)
        self.size = f"{self.soups:,}"
        path = self.setting.folder / "many.rle"
        with path.open("w") as file:
            for index in range(self.soups):
                soup = hashlife.soup(16, seed=1 + self.setting.seed, index=index)
                file.write(soup.dumps("rle"))
        self.arguments = ["search", "--candidates", path, *ONE_WORKER, "--json"]

    def read(self, output):
        return Reading(json.loads(output)["census"], work=self.soups)


def searching_soups(revision, soups, *, must_agree):
    """A peer that searches random soups with that commit, whatever the row's job."""

    def turn_at(job):
        search = Search(soups, ONE_WORKER)
        search.setting = job.setting
        search.prepare()
        turn = commit(revision).turn_at(search)
        if must_agree:
            return turn
        return turn._replace(read=lambda output: turn.read(output)._replace(answer=None))

    return Program(f"{revision} on soups", turn_at)
