"""A real Dask scheduler and worker processes, all on loopback."""

import json
import subprocess
import sys
from importlib.util import find_spec

import pytest

from hashlife import HashlifeError, HashlifeWarning, search_soups
from tests.support import DATA, PROGRAM, saved_soups
from tests.support.waiting import wait_until

needs_dask = pytest.mark.skipif(not find_spec("distributed"), reason="Dask is not installed")

DASK = [sys.executable, "-m", "dask"]
PRIVATE = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
OLD = "import hashlife; hashlife.__version__ = hashlife.support.version.VERSION = '0.0.1'"
DEADLY = "import os, hashlife.search.batches as m; m.SoupBatch.run = lambda _: os._exit(1)"


class Cluster:
    def __init__(self, start, folder):
        from distributed import Client

        self._start, self._folder = start, folder
        file = folder / "scheduler.json"
        self.scheduler = self._dask("scheduler", "--port", 0, "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"), process=self.scheduler)
        self.address = json.loads(file.read_text())["address"]
        self.client = Client(self.address, set_as_default=False)

    def _dask(self, *arguments):
        return self._start(*DASK, *arguments, *PRIVATE, cwd=self._folder)

    def add_workers(self, count, *options):
        """Without a nanny, so that a worker is one process, and stays dead if it is killed."""
        total = len(self.client.nthreads()) + count
        options = "--nthreads", 1, "--no-nanny", "--local-directory", self._folder, *options
        workers = [self._dask("worker", self.address, *options) for _ in range(count)]
        self.client.wait_for_workers(total, timeout=60)
        return workers


@pytest.fixture
def cluster(start, tmp_path):
    made = Cluster(start, tmp_path)
    with made.client:
        yield made


def once_under_way(action):
    """A progress callback that acts once, when some soups are done."""
    left = [action]
    return lambda status: status.soups > 100 and left and left.pop()()


@needs_dask
def test_two_workers_and_then_one_is_killed(cluster, expected):
    same = {"soups": expected.soups, "seed": expected.seed, "scheduler": cluster.address}
    victim, _ = cluster.add_workers(2)
    assert search_soups(**same) == expected
    assert all(cluster.client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    assert search_soups(**same, progress=once_under_way(victim.kill)) == expected
    assert len(cluster.client.nthreads()) == 1


@needs_dask
def test_a_box_and_candidates(cluster):
    victim, _ = cluster.add_workers(2)
    for options in {"candidates": DATA / "candidates.rle"}, {"all": True, "size": (4, 5)}:
        found = search_soups(**options, scheduler=cluster.address)
        assert found == search_soups(**options, workers=1)
    killing = once_under_way(victim.kill)
    assert search_soups(**options, scheduler=cluster.address, progress=killing) == found


@pytest.fixture
def _without_retries(monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")


@needs_dask
@pytest.mark.usefixtures("_without_retries")
def test_a_batch_is_submitted_again_when_dask_has_given_up_on_it(cluster):
    cluster.add_workers(1, "--preload", DEADLY)
    cluster.add_workers(1)
    with pytest.warns(HashlifeWarning, match=r"the worker at \S+ died; running soup"):
        found = search_soups(200, seed=7, scheduler=cluster.address)
    assert found == search_soups(200, seed=7)


@needs_dask
@pytest.mark.usefixtures("_without_retries")
@pytest.mark.filterwarnings("ignore:.*again:hashlife.HashlifeWarning")
def test_a_batch_that_keeps_killing_workers_is_reported(cluster):
    cluster.add_workers(3, "--preload", DEADLY)
    with pytest.raises(HashlifeError, match="gave up on soup 0 of seed 7 after 3 attempts"):
        search_soups(1, seed=7, scheduler=cluster.address)


@needs_dask
def test_a_tls_address_without_settings_gets_a_message(cluster):
    address = cluster.address.replace("tcp://", "tls://")
    with pytest.raises(HashlifeError, match="needs TLS settings"):
        search_soups(1, scheduler=address)


@needs_dask
def test_a_worker_of_another_version_is_refused_even_if_it_joins_late(cluster):
    late = [lambda: cluster.add_workers(1, "--preload", OLD)]
    with (
        pytest.warns(HashlifeWarning, match="no workers yet"),
        pytest.raises(HashlifeError, match=r"has hashlife 0\.0\.1"),
    ):
        search_soups(100, scheduler=cluster.address, progress=lambda _: late and late.pop()())

    seen = []
    with pytest.raises(HashlifeError, match=r"has hashlife 0\.0\.1"):
        search_soups(100, scheduler=cluster.address, progress=seen.append)
    assert seen == []


@needs_dask
def test_losing_the_scheduler_is_an_error_and_the_checkpoint_is_good(cluster, start, tmp_path):
    cluster.add_workers(1)
    cluster.client.close()
    file = tmp_path / "search.json"
    options = "--scheduler", cluster.address, "--checkpoint", file, "--seed", 7
    client = start(*PROGRAM, "search", "--soups", "1e9", *options, stderr=subprocess.PIPE)
    wait_until(lambda: saved_soups(file) > 0, process=client)
    cluster.scheduler.kill()
    cause, advice = client.communicate(timeout=90)[1].decode().splitlines()
    assert cause == "lost the scheduler"
    assert advice.startswith(f"stopped. {file} holds ")
    assert client.returncode == 1
    count = saved_soups(file) + 50
    assert search_soups(count, checkpoint=file) == search_soups(count, seed=7)


def test_without_dask_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(HashlifeError, match=r"pip install '\.\[cluster\]'"):
        search_soups(1, scheduler="tcp://127.0.0.1:1")
