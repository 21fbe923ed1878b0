"""Rule tables under a memory limit, on several threads and when interrupted."""

import gc

import pytest

import hashlife
from hashlife import Pattern
from hashlife.engine.statistics import Meter
from tests.support import table_reference as plain


@pytest.fixture(params=[3, 40], ids=lambda states: f"{states} states")
def explosion(request, tmp_path):
    """A tree under which a soup grows for ever, such a soup, and its pattern."""
    tree = plain.random_tree(8, request.param, seed=1)
    (tmp_path / "Random.rule").write_text(tree.text("Random"))
    cells = plain.soup(8, 8, range(request.param), seed=1)
    triples = [(*cell, state) for cell, state in cells.items()]
    return tree, cells, Pattern.from_cells(triples, str(tmp_path / "Random.rule"))


def test_collecting_many_times_changes_nothing(explosion):
    tree, _, small = explosion
    cells = plain.soup(80, 80, range(tree.states), seed=2)
    pattern = Pattern.from_cells([(*cell, state) for cell, state in cells.items()], small.rule)
    # Short strides share no large results with the long run, which so has to do all its own work.
    *_, expected = pattern.run(200, every=25)
    gc.collect()
    hashlife.configure(memory="2M", threads=2)
    meter = Meter()
    assert pattern.advance(200) == expected
    assert meter.read().collections >= 3


def test_a_pattern_that_outgrows_the_limit(explosion):
    tree, _, small = explosion
    cells = plain.soup(200, 200, range(tree.states), seed=2)
    pattern = Pattern.from_cells([(*cell, state) for cell, state in cells.items()], small.rule)
    hashlife.configure(memory="1M")
    with pytest.raises(hashlife.MemoryLimitError):
        pattern.advance(2**20)


def test_a_table_that_is_larger_than_the_limit(tmp_path):
    table = plain.Table(256, "Moore", "permute", {}, ["1123456782"])
    (tmp_path / "Large.rule").write_text(table.text("Large"))
    hashlife.configure(memory="5M")
    with pytest.raises(hashlife.MemoryLimitError):
        Pattern.from_cells([(0, 0)], str(tmp_path / "Large.rule")).advance(1)


def test_a_timeout_stops_a_single_long_leap(explosion):
    *_, pattern = explosion
    assert hashlife.identify(pattern, period=2**40, timeout=0.02).kind == "unknown"


def test_an_interrupted_run_leaves_nothing_wrong_behind(interrupt_after, explosion):
    tree, cells, pattern = explosion

    def run_until_interrupted(seconds):
        interrupt_after(seconds)
        pattern.advance(2**40)

    for count in range(1, 6):
        with pytest.raises(KeyboardInterrupt):
            run_until_interrupted(0.01 * count)
        cells = plain.run(cells, 1, tree)
        assert {(x, y): state for x, y, state in pattern[count].cells_with_states()} == cells
