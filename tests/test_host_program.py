"""The engine inside a program that forks, or exits, while another thread is using it."""

import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from tests.support.systems import needs_fork
from tests.support.waiting import DEADLINE_SECONDS

PRELUDE = """
import os, signal, sys, threading
import hashlife
from tests.support import reference
from tests.support.waiting import DEADLINE_SECONDS

cells = reference.soup(30, 30, 5)
explosion = hashlife.Pattern.from_cells(cells, "B34/S34")
expected = reference.run(cells, 40, (3, 4), (3, 4))
reported = threading.Semaphore(0)
held = threading.Lock()  # to wait on during the exit, when time.sleep fails on Windows
held.acquire()

def report(_):
    reported.release()

def in_background(work):
    threading.Thread(target=work, daemon=True).start()
    assert reported.acquire(timeout=DEADLINE_SECONDS)

def gives_right_cells():
    later = explosion.advance(40)
    mirrored = explosion.flip("y").advance(300).flip("y")
    return set(later) == expected and later.advance(260) == mirrored

def status_of_child(check):
    child = os.fork()
    if child == 0:
        signal.alarm(DEADLINE_SECONDS // 2)
        os._exit(0 if check() else 1)
    return os.waitpid(child, 0)[1]
"""

# None of these ever ends, so a test that waits for one fails.
ENDLESS = {
    "hashlife": ("engine='hashlife'", "explosion.advance(2**40, progress=report)"),
    "collecting": (
        "engine='hashlife', memory='20M'",
        "hashlife.soup(500, seed=1, rule='B45678/S2345').advance(2**60, progress=report)",
    ),
    "tiles": ("engine='tiles'", "explosion.advance(2**40, progress=report)"),
    "board": ("", "explosion.on_board(900, 900).advance(2**40, progress=report)"),
    "states": ("", "explosion.with_rule('/2/3').advance(2**40, progress=report)"),
    "range": ("", "explosion.with_rule('R2,C2,S3-9,B3-5').advance(2**40, progress=report)"),
    "streams": ("engine='streams'", "explosion.advance(2**40, progress=report)"),
    "ant": ("", "hashlife.Ant('RLR').advance(2**60, progress=report)"),
}


def output_of(script):
    """What a program prints, which must end well and with nothing on standard error."""
    command = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", PRELUDE + dedent(script)]
    project = Path(__file__).parents[1]
    done = subprocess.run(
        command, cwd=project, capture_output=True, text=True, timeout=DEADLINE_SECONDS
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize("run", ENDLESS)
@needs_fork
def test_a_child_forked_during_a_run_gives_right_cells_and_then_the_parent_exits(run):
    settings, work = ENDLESS[run]
    script = f"""
        hashlife.configure(threads=2, {settings})
        in_background(lambda: {work})
        print([status_of_child(gives_right_cells) for _ in range(6)])
    """
    assert output_of(script) == "[0, 0, 0, 0, 0, 0]\n"


@needs_fork
def test_the_parents_run_is_not_disturbed_by_forks():
    script = """
        from concurrent.futures import ThreadPoolExecutor
        soup = hashlife.soup(600, seed=1)
        hashlife.configure(engine="hashlife", memory="3M", threads=2)
        statuses = set()
        with ThreadPoolExecutor() as pool:
            run = pool.submit(soup.advance, 4000)
            while not statuses or not run.done():
                statuses.add(status_of_child(gives_right_cells))
        hashlife.configure(engine="tiles")
        print(statuses, run.result() == soup.advance(4000))
    """
    assert output_of(script) == "{0} True\n"


@needs_fork
def test_a_child_can_measure_a_pattern_that_another_thread_was_measuring():
    script = """
        from hashlife import _native
        count = _native.population

        def never_finish(tree):
            _native.population = count
            report(0)
            threading.Event().wait()

        glider = hashlife.load("glider")
        _native.population = never_finish
        in_background(lambda: glider.population)
        print(status_of_child(lambda: glider.population == 5))
    """
    assert output_of(script) == "0\n"


@needs_fork
def test_a_run_stops_in_a_child_that_its_own_callback_forked():
    script = """
        hashlife.configure(engine="hashlife", threads=2)

        def fork(_):
            if os.fork():
                sys.exit(os.wait()[1])
            signal.alarm(DEADLINE_SECONDS // 2)

        try:
            explosion.advance(2**40, progress=fork)
        except hashlife.HashlifeError as error:
            print("forked" in str(error), gives_right_cells())
    """
    assert output_of(script) == "True True\n"


@pytest.mark.parametrize("run", ["hashlife", "tiles", "board"])
def test_a_program_exits_while_its_daemon_has_helpers(run):
    settings, work = ENDLESS[run]
    script = f"""
        class Last:
            # This frees the GIL in the middle of the exit, for the daemon to ask for.
            def __del__(self, wait=held.acquire, write=os.write):
                wait(timeout=0.2)
                write(1, b"done")

        hashlife.configure(threads=4, {settings})
        explosion = hashlife.soup(900, seed=1, rule="B34/S34")
        in_background(lambda: {work})
        sys.modules["last"] = type(sys)("last")
        sys.modules["last"].instance = Last()
    """
    assert output_of(script) == "done"


def test_a_program_exits_while_its_daemon_is_inside_a_callback():
    script = """
        def spin(_):
            report(0)
            while True:
                pass

        in_background(lambda: explosion.advance(2**40, progress=spin))
        print("done")
    """
    assert output_of(script) == "done\n"


def test_a_finalizer_can_use_the_engine_that_a_daemon_was_using():
    script = """
        class Last:
            def __del__(self, glider=hashlife.load("glider"), write=os.write):
                write(1, b"%d" % glider.population)

        sys.modules["last"] = type(sys)("last")
        sys.modules["last"].instance = Last()
        in_background(lambda: explosion.advance(2**40, progress=report))
    """
    assert output_of(script) == "5"


def test_a_program_exits_while_its_daemons_go_in_and_out_of_native_code():
    """A thread that takes the GIL back during the exit is ended, which most C++ cannot survive."""
    script = """
        glider = hashlife.load("glider")
        calls = [
            lambda: explosion.advance(3),
            lambda: glider.advance(2**40),
            lambda: explosion.flip("x").population,
            lambda: hashlife.loads(explosion.dumps()),
            lambda: hashlife.draw(explosion).image(),
            lambda: hashlife.find(explosion, glider).count,
            lambda: hashlife.Ant("RL").advance(1000),
            lambda: hashlife.search_soups(1, seed=1, workers=1),
        ]

        def repeat(call):
            call()
            report(0)
            while True:
                call()

        class Last:
            # This frees the GIL in the middle of the exit, for the daemons to ask for.
            def __del__(self, wait=held.acquire, write=os.write):
                wait(timeout=0.2)
                write(1, b"done")

        for call in calls:
            in_background(lambda call=call: repeat(call))
        sys.modules["last"] = type(sys)("last")
        sys.modules["last"].instance = Last()
    """
    assert output_of(script) == "done"
