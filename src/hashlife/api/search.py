"""The public function that searches random soups, whole boxes and a user's own patterns."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex

from hashlife.rules.families.life_like import LIFE
from hashlife.runs.searches import SavedSearch, SearchJob
from hashlife.search.findings import Findings
from hashlife.search.plan import BoxPlan, CandidatePlan, Plan
from hashlife.search.running import Search, Status
from hashlife.support import arguments, files, limits, settings
from hashlife.support.arguments import Size, as_size
from hashlife.support.counts import as_count, whole
from hashlife.support.errors import ArgumentError, HashlifeWarning

if TYPE_CHECKING:
    from hashlife.api.pattern import Pattern

_DEFAULTS = {"seed": None, "size": (16, 16), "density": 0.5, "symmetry": "C1", "all": False}


def search_soups(
    soups: SupportsIndex | str | None = None,
    *,
    seed: SupportsIndex | str | None = None,
    size: Size = 16,
    density: float = 0.5,
    symmetry: str = "C1",
    all: bool = False,
    cells: SupportsIndex | None = None,
    candidates: str | os.PathLike[str] | Iterable[Pattern] | None = None,
    rule: str | None = None,
    limit: SupportsIndex | str | None = None,
    top: SupportsIndex = 10,
    checkpoint: str | os.PathLike[str] | None = None,
    workers: SupportsIndex | None = None,
    scheduler: str | None = None,
    progress: Callable[[Status], object] | None = None,
) -> Findings:
    """Run that many random soups to their ends, and report what they leave and which last longest.

    The soups are those of `soup`, so a seed that is text gives Catagolue's. Without a seed, that
    of the checkpoint is used, or else a new one. `limit` is as for `lifespan`. The `top`
    longest-lived soups are kept, and as many of those that die.

    With `all`, it runs every pattern that fits a box of that `size`, or only those with so many
    `cells`. With `candidates`, it runs the patterns of a source or an iterable, and warns of any
    that it cannot. The rule is by default that of the first candidate, or else Life.

    The work is done by `workers` local processes, by default as many as the engine has threads, or
    by the Dask cluster whose address is `scheduler`. The result is the same. With a `checkpoint`
    file, a search that was stopped goes on from where it was, and a finished one can be extended.

    `progress` is given a `Status` a few times a second. It may raise an exception to stop.
    """
    arguments.check_progress(progress)
    all = arguments.flag(all, "all")
    request = Request(
        soups, seed, size, density, symmetry, all, cells, candidates, rule, limit, top, checkpoint
    )
    job = prepare_search(request, _warn_of_bad_candidate)
    with job.saving():
        run_search(job, workers, scheduler, progress)
    return job.search.findings()


class Request(NamedTuple):
    """The arguments of `search_soups` that say what to search, which are not yet checked."""

    soups: SupportsIndex | str | None
    seed: SupportsIndex | str | None
    size: Size
    density: float
    symmetry: str
    all: bool
    cells: SupportsIndex | None
    candidates: str | os.PathLike[str] | Iterable[Pattern] | None
    rule: str | None
    limit: SupportsIndex | str | None
    top: SupportsIndex
    checkpoint: str | os.PathLike[str] | None

    @property
    def rule_or_life(self) -> str:
        return str(LIFE) if self.rule is None else self.rule

    def refuse(self, search: str, *names: str) -> None:
        """Raise an error if any of those arguments is given, which that search has no use for."""
        for name in names:
            value = as_size(self.size) if name == "size" else getattr(self, name)
            default = _DEFAULTS.get(name)
            if not isinstance(value, type(default)) or value != default:
                raise ArgumentError(f"a search of {search} does not take '{name}'")


def prepare_search(request: Request, report_bad_candidate: Callable[[str], None]) -> SearchJob:
    """The search that is asked for, as far as its checkpoint got."""
    saved = SavedSearch(None if request.checkpoint is None else files.as_path(request.checkpoint))
    if request.candidates is not None:
        return SearchJob(_candidate_search(request, saved, report_bad_candidate), saved)
    if request.all:
        return SearchJob(_box_search(request, saved), saved)
    return SearchJob(_soup_search(request, saved), saved)


def _soup_search(request: Request, saved: SavedSearch) -> Search:
    from hashlife.search.soups import SoupSearch

    if request.cells is not None:
        raise ArgumentError("'cells' is only for a search of 'all' the patterns of a box")
    if request.soups is None:
        raise ArgumentError("a search needs a number of soups, or else 'all' or 'candidates'")
    soups = as_count(request.soups)
    seed = saved.seed if request.seed is None else request.seed
    shape = request.size, request.density, request.symmetry
    plan = Plan.checked(seed, *shape, request.rule_or_life, request.limit, request.top)
    return SoupSearch(plan, soups, saved.tally_for(plan, soups))


def _box_search(request: Request, saved: SavedSearch) -> Search:
    from hashlife.search.boxes import BoxSearch

    request.refuse("a whole box", "soups", "seed", "density", "symmetry")
    rule = request.rule_or_life
    plan = BoxPlan.checked(request.size, request.cells, rule, request.limit, request.top)
    return BoxSearch(plan, saved.tally_for(plan))


def _candidate_search(
    request: Request, saved: SavedSearch, report_bad: Callable[[str], None]
) -> Search:
    from hashlife.api.candidates import rule_and_candidates
    from hashlife.search.candidates import CandidateSearch

    assert request.candidates is not None
    request.refuse("candidates", "all", "cells", "seed", "size", "density", "symmetry")
    soups = None if request.soups is None else as_count(request.soups)
    # The settings are checked before a pipe is waited for.
    plan = CandidatePlan.checked(request.rule_or_life, request.limit, request.top)
    override = None if request.rule is None else plan.parsed_rule
    rule, candidates = rule_and_candidates(request.candidates, override, report_bad)
    plan = plan._replace(rule=str(rule))
    tally = saved.tally_for(plan, soups)
    search = CandidateSearch(plan, candidates, soups, tally)
    if not search.skip_what_is_done():
        raise saved.refusal(
            f"was made from other candidates. To go on, the first {tally.soups:,} must be the same"
        )
    return search


def _warn_of_bad_candidate(message: str) -> None:
    warnings.warn(f"{message}. It is left out", HashlifeWarning, stacklevel=2)


def run_search(
    job: SearchJob,
    workers: SupportsIndex | None,
    scheduler: str | None,
    progress: Callable[[Status], object] | None,
) -> None:
    """Run a search to its end, where those arguments of `search_soups` ask for it to be run."""
    if scheduler is None:
        pool = job.search.local_workers(_worker_count(workers))
    elif workers is None:
        from hashlife.search.workers.cluster import cluster

        pool = cluster(scheduler)
    else:
        raise ArgumentError("a scheduler has its own workers, so give only one of the two")
    job.search.finish(pool, progress, job.save_if_due)
    job.save()


def _worker_count(workers: SupportsIndex | None) -> int:
    count = settings.threads() if workers is None else whole(workers, "workers")
    if not 1 <= count <= limits.MOST_THREADS:
        raise ArgumentError(f"the number of workers must be from 1 to {limits.MOST_THREADS}")
    return count
