import subprocess

import pytest

from hashlife import search_soups


@pytest.fixture(scope="session")
def expected():
    """What one worker finds. Tests repeat this search in other ways."""
    return search_soups(2000, seed=7, workers=1)


@pytest.fixture
def start():
    """Starts processes that end with the test."""
    started = []

    def run(*command, **options):
        started.append(subprocess.Popen(list(map(str, command)), **options))
        return started[-1]

    yield run
    for process in started:
        with process:
            process.kill()
