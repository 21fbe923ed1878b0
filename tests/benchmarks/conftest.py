"""The benchmarks' options, and the tables that end a run."""

import os

import pytest

from hashlife import _native
from tests.benchmarks import report
from tests.benchmarks.workloads import TABLES

RACES = pytest.StashKey[dict]()


def pytest_addoption(parser):
    add = parser.getgroup("hashlife's benchmarks").addoption
    add("--full", action="store_true", help="Run at full size, print the tables and judge goals.")
    add("--rounds", type=int, help="Take the best of this many, and not of each row's own number.")
    add("--seed", type=int, default=0, help="For the soups.")
    add("--longer", type=int, default=0, help="Double the generations this many times.")
    add(
        "--also",
        action="append",
        default=[],
        help="Time our commands with these VARIABLE=values and options too.",
    )
    add("--answers", help="A file that keeps the answers for LifeWiki, so that a run can resume.")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    config.stash[RACES] = {}
    # The plugin's own table has a line for every turn. --benchmark-json still saves them all.
    config.option.benchmark_quiet = True


@pytest.fixture(scope="session")
def races(pytestconfig):
    """The rows that have begun, by their ids."""
    return pytestconfig.stash[RACES]


@pytest.fixture(scope="session")
def is_full(pytestconfig):
    return pytestconfig.getoption("full")


def pytest_sessionfinish(session):
    races = session.config.stash[RACES].values()
    if session.config.getoption("full") and any(race.meets_goal is False for race in races):
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config):
    races = config.stash[RACES]
    if not (config.getoption("full") or config.getoption("verbose") > 0):
        return
    machine = config.hook.pytest_benchmark_generate_machine_info(config=config)
    processor = machine["cpu"].get("brand_raw", machine["machine"])
    kernel = os.environ.get("HASHLIFE_KERNEL") or _native.kernels()[-1]
    terminalreporter.section("Results" if config.getoption("full") else "Results at a tiny size")
    terminalreporter.line(
        f"{processor}, {os.cpu_count()} cores, the {kernel} kernel unless a row names another, "
        f"{machine['system']} {machine['release']}, Python {machine['python_version']}"
    )
    for table in TABLES:
        ran = [races[row.id] for row in table.rows if row.id in races and races[row.id].results]
        if ran:
            terminalreporter.line("\n".join(report.lines_of(table, ran)))
