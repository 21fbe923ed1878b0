"""Each engine for more than two states, on several threads. `tests/native/races` runs these.

The soups are large enough for the engines to share them out, or the sanitizer would see nothing.
"""

import pytest

import hashlife
from hashlife import _native
from tests.support import table_reference

BUGS = "R5,C0,M1,S34..58,B34..45,NM"


def assert_threads_change_nothing(pattern, generations, **settings):
    results = []
    for threads in (4, 1):
        _native.forget_results()
        hashlife.configure(threads=threads, **settings)
        results.append(pattern.advance(generations))
    assert results[0].population > 0
    assert results[0] == results[1]


@pytest.mark.parametrize("rule", ["345/2/4", "LifeHistory", "LifeSuper"])
@pytest.mark.parametrize(
    ("engine", "side", "generations"), [("tiles", 1100, 300), ("hashlife", 200, 256)]
)
def test_threads_on_the_plane(rule, engine, side, generations):
    soup = hashlife.soup(side, seed=1).with_rule(rule)
    assert_threads_change_nothing(soup, generations, engine=engine)


@pytest.mark.parametrize("rule", ["345/2/4", "LifeHistory"])
def test_threads_on_a_board(rule):
    soup = hashlife.soup(1500, seed=1).translate(-750, -750).with_rule(f"{rule}:T1500,1500")
    assert_threads_change_nothing(soup, 40)


@pytest.mark.parametrize("rule", [BUGS, f"{BUGS}:T600,600", "R7,C5,M0,S45..90,B50..85,NC"])
def test_threads_in_larger_than_life(rule):
    soup = hashlife.soup(600, seed=1).translate(-300, -300).with_rule(rule)
    assert_threads_change_nothing(soup, 6)


@pytest.mark.parametrize("states", [3, 40])
@pytest.mark.parametrize("board", ["", ":P120,120"])
@pytest.mark.parametrize("memory", ["2M", None], ids=["collecting", "roomy"])
def test_threads_share_a_rule_table(states, board, memory, tmp_path):
    file = tmp_path / "Random.rule"
    file.write_text(table_reference.random_tree(8, states, seed=1).text("Random"))
    cells = table_reference.soup(80, 80, range(states), seed=2)
    triples = [(x, y, state) for (x, y), state in cells.items()]
    soup = hashlife.Pattern.from_cells(triples, f"{file}{board}")
    assert_threads_change_nothing(soup, 128, memory=memory)
