from concurrent.futures import ThreadPoolExecutor

import pytest

import hashlife
from hashlife import Pattern
from tests.engine import traffic
from tests.support import reference


@pytest.mark.parametrize("memory", [None, "40M"])
def test_an_interrupted_run_leaves_nothing_wrong_behind(interrupt_after, memory):
    cells = reference.soup(30, 30, 5)
    explosion = Pattern.from_cells(cells, "B34/S34")
    hashlife.configure(memory=memory)

    def run_until_interrupted(seconds):
        """The run never ends by itself, so the test holds however late the alarm comes."""
        interrupt_after(seconds)
        explosion.advance(2**40)

    for attempt in range(12):
        with pytest.raises(KeyboardInterrupt):
            run_until_interrupted(0.01 + 0.007 * attempt)
        count = 32 + attempt
        assert set(explosion.advance(count).cells()) == reference.run(cells, count, (3, 4), (3, 4))
    assert explosion.advance(1024) == explosion.flip("y").advance(1024).flip("y")


def test_progress_is_reported_and_can_stop_the_run():
    seen = []

    def watch(done):
        seen.append(done)
        if len(seen) == 3:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        Pattern.from_cells(reference.soup(30, 30, 6), "B34/S34").advance(2**20, progress=watch)
    assert 0 < max(seen) < 2**20


def test_using_the_library_from_a_progress_callback_is_an_error_not_a_deadlock():
    explosion = Pattern.from_cells(reference.soup(30, 30, 7), "B34/S34")
    with pytest.raises(RuntimeError, match="progress callback") as caught:
        explosion.advance(2**20, progress=lambda _: explosion.advance(1))
    assert isinstance(caught.value, hashlife.HashlifeError)


def test_python_threads_can_share_patterns():
    hashlife.configure(memory="4M")
    acorn = hashlife.load("acorn")

    def population(turns):
        return acorn.rotate(90 * turns).translate(turns, 0).advance(6000 + turns).population

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(population, range(16))) == {633}


@pytest.mark.parametrize("memory", [None, "20M"])
def test_an_interrupted_flight_leaves_nothing_wrong_behind(interrupt_after, memory):
    out, back = traffic.two_way_tape(3000, 8)
    # In this rule gliders fly as in Life, and a soup explodes.
    scene = (out | back | hashlife.soup(200, seed=9).translate(30, 30)).with_rule("B37/S23")
    hashlife.configure(engine="hashlife")
    expected = scene.advance(700)
    hashlife.configure(engine="streams", memory=memory)
    for attempt in range(10):
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012
            interrupt_after(0.003 + 0.012 * attempt)
            scene.advance(2**40)
        assert scene.advance(700) == expected
