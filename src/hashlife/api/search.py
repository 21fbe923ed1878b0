"""The public function that searches soups."""

import os
from collections.abc import Callable
from typing import SupportsIndex

from hashlife.cells.seeds import Seed
from hashlife.rules.families.life_like import LIFE
from hashlife.runs.searches import SearchJob
from hashlife.search.findings import Findings
from hashlife.search.plan import Plan
from hashlife.search.running import Status
from hashlife.support import arguments, files, limits, settings
from hashlife.support.arguments import Size
from hashlife.support.counts import as_count, whole
from hashlife.support.errors import ArgumentError


def search_soups(
    soups: SupportsIndex | str,
    *,
    seed: SupportsIndex | str | None = None,
    size: Size = 16,
    density: float = 0.5,
    symmetry: str = "C1",
    rule: str = str(LIFE),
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
    longest-lived soups are kept.

    The work is done by `workers` local processes, by default as many as the engine has threads, or
    by the Dask cluster whose address is `scheduler`. The result is the same. With a `checkpoint`
    file, a search that was stopped goes on from where it was, and a finished one can be extended.

    `progress` is given a `Status` a few times a second. It may raise an exception to stop.
    """
    arguments.check_progress(progress)
    job = prepare_search(soups, seed, size, density, symmetry, rule, limit, top, checkpoint)
    with job.saving():
        run_search(job, workers, scheduler, progress)
    return job.search.findings()


def prepare_search(
    soups: SupportsIndex | str,
    seed: SupportsIndex | str | None,
    size: Size,
    density: float,
    symmetry: str,
    rule: str,
    limit: SupportsIndex | str | None,
    top: SupportsIndex,
    checkpoint: str | os.PathLike[str] | None,
) -> SearchJob:
    """The search that those arguments of `search_soups` ask for, as far as its checkpoint got."""

    def plan_for(saved_seed: Seed | None) -> Plan:
        chosen = saved_seed if seed is None else seed
        return Plan.checked(chosen, size, density, symmetry, rule, limit, top)

    path = None if checkpoint is None else files.as_path(checkpoint)
    return SearchJob(plan_for, as_count(soups), path)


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
