import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hashlife
from hashlife import Pattern
from hashlife.rules.names import NAMES
from tests.support import reference, table

births = st.sets(st.integers(1, 8))
survivals = st.sets(st.integers(0, 8))
positions = st.integers(-100, 100) | st.integers(-(2**80), 2**80)
seeds = st.integers(0, 2**32)


@pytest.mark.parametrize(
    "row", table("jumps.tsv"), ids=lambda row: f"{row['name']}-{row['generations'][:20]}"
)
def test_known_populations(row):
    later = hashlife.loads(row["rle"], rule=row["rule"]).advance(int(row["generations"]))
    assert later.population == int(row["population"])
    assert later.generation == int(row["generations"])


@given(births, survivals, positions, positions, seeds, st.integers(0, 40))
def test_random_rules_agree_with_the_reference(kernel, births, survivals, x, y, seed, count):
    cells = reference.soup(13, 9, seed, x, y)
    later = Pattern.from_cells(cells, reference.spell(births, survivals)).advance(count)
    expected = reference.run(cells, count, births, survivals)
    assert set(later.cells()) == expected
    assert (later.population, later.bounding_box) == (len(expected), reference.box(expected))


@pytest.mark.parametrize(
    "name", [name for name in NAMES if re.fullmatch(r"B\d*/S\d*", NAMES[name])]
)
def test_well_known_rules_agree_with_the_reference(kernel, name):
    # Bands of every density, so that each number of neighbours occurs.
    cells = set().union(*(reference.soup(40, 5, n, 0, 5 * n, (n + 1) / 9) for n in range(8)))
    pattern = Pattern.from_cells(cells, name)
    rule = [set(map(int, half[1:])) for half in pattern.rule.split("/")]
    assert set(pattern.advance(5).cells()) == reference.run(cells, 5, *rule)


@given(seeds, st.integers(0, 600))
def test_longer_runs_of_life_agree_with_the_reference(seed, count):
    cells = reference.soup(8, 8, seed)
    assert set(Pattern.from_cells(cells).advance(count).cells()) == reference.run(cells, count)


@given(seeds, st.integers(0, 2**70), st.integers(0, 2**70) | st.integers(0, 100))
def test_two_steps_make_one(seed, first, second):
    pattern = Pattern.from_cells(reference.soup(6, 6, seed))
    assert pattern.advance(first).advance(second) == pattern.advance(first + second)


@pytest.mark.parametrize("count", [1, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 1000])
def test_growth_at_the_speed_of_light_is_never_clipped(count):
    corners = Pattern.from_cells([(0, 0), (63, 63)], "B12345678/S012345678")
    assert corners.advance(count).bounding_box == (-count, -count, 64 + 2 * count, 64 + 2 * count)


@pytest.mark.filterwarnings("ignore:Golly refuses a macrocell")
def test_a_very_deep_tree_needs_no_native_stack():
    distance = 2**50_000
    later = hashlife.load("glider").advance(4 * distance)
    assert later == hashlife.load("glider").translate(distance, distance)
    with pytest.warns(hashlife.HashlifeWarning, match="Golly takes a generation"):
        text = later.rotate(180).dumps("macrocell")
    assert hashlife.loads(text).rotate(180) == later


def test_more_kinds_of_step_than_the_cache_has_tags_for():
    acorn = hashlife.load("acorn")
    cells = set(acorn.cells())
    for count in range(1, 700):
        cells = reference.step(cells)
        assert set(acorn.advance(count).cells()) == cells


@pytest.mark.parametrize("threads", [2, 3, 8])
def test_the_number_of_threads_does_not_matter(threads):
    # Under a rule of its own, nothing is cached from another test. The halves are then run anew.
    soup = Pattern.from_cells(
        reference.soup(300, 300, threads), f"B3/S23{threads + 4 if threads < 4 else 8}"
    )
    hashlife.configure(threads=threads)
    together = soup.advance(2000)
    hashlife.configure(threads=1)
    assert soup.flip("x").advance(2000).flip("x") == together


def test_an_unknown_kernel_is_refused(monkeypatch):
    monkeypatch.setenv("HASHLIFE_KERNEL", "mmx")
    with pytest.raises(hashlife.ArgumentError, match="has only baseline"):
        hashlife.load("glider").advance(1)


@pytest.mark.parametrize("count", range(1, 8))
def test_b0_keeps_its_place(count):
    """On a window wider than the cells can spread, B0 needs no trick to run."""
    births, survivals, reach = (0, 1, 3), (2, 5), 30
    window = reference.soup(2 * reach, 2 * reach, 0, -reach, -reach, density=1)
    cells = live = reference.soup(6, 6, count)
    for _ in range(count):
        around = {
            (x, y): sum((x + dx, y + dy) in live for dx, dy in reference.MOORE) for x, y in window
        }
        live = {cell for cell, n in around.items() if n in (survivals if cell in live else births)}
    stored = window - live if count % 2 else live
    expected = {(x, y) for x, y in stored if max(abs(x), abs(y)) < reach - count - 1}
    assert set(Pattern.from_cells(cells, "B013/S25").advance(count)) == expected
