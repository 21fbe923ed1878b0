import _thread
import gc
import threading

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import hashlife
from hashlife import _native
from hashlife.cli.group import program
from tests.support import systems

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

systems.heed_signals()


@pytest.fixture(autouse=True)
def default_settings():
    yield
    hashlife.configure()


@pytest.fixture(autouse=True, scope="module")
def _release_patterns_of_other_files():
    """Patterns that are garbage would count against a test's memory limit."""
    gc.collect()


@pytest.fixture(autouse=True, scope="session")
def private_state_folder(tmp_path_factory):
    """Keeps the work of stopped runs out of the real state folder, in child processes too."""
    with pytest.MonkeyPatch.context() as patch:
        for name, value in systems.state_variables(tmp_path_factory.mktemp("state")).items():
            patch.setenv(name, value)
        yield


@pytest.fixture
def interrupt_after():
    """A function that has Ctrl-C pressed after that many seconds."""
    timers = []

    def start(seconds):
        timers.append(threading.Timer(seconds, _thread.interrupt_main))
        timers[-1].start()

    yield start
    for timer in timers:
        timer.cancel()


@pytest.fixture(params=_native.kernels())
def kernel(request, monkeypatch):
    """Runs a test on each vector kernel that this machine has."""
    monkeypatch.setenv("HASHLIFE_KERNEL", request.param)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command line in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, input=None):
        return CliRunner().invoke(program, list(map(str, arguments)), input, catch_exceptions=False)

    return invoke
