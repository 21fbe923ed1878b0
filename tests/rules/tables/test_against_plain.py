"""Rule tables and trees give the plain stepper's cells, in the same states and places."""

import pytest

from hashlife import Pattern
from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.engine.running import advance
from hashlife.rules.parsing import parse_rule
from hashlife.rules.tables import finding
from tests.support import table_reference as plain


def configuration(cells, definition, board=""):
    with finding.near(definition.text("Random"), None):
        rule = parse_rule(f"Random:{board}" if board else "Random")
    return Configuration.of_states(States.of((*cell, state) for cell, state in cells.items()), rule)


def listed(later):
    return {(x, y): state for x, y, state in later.states.triples()}


@pytest.mark.parametrize(("neighbourhood", "symmetry"), plain.EVERY_KIND)
def test_every_neighbourhood_and_symmetry(neighbourhood, symmetry):
    # The plain stepper tries all 40,320 orders of eight neighbours.
    is_dear = (neighbourhood, symmetry) == ("Moore", "permute")
    for states, side, count in [(3, 4, 2)] if is_dear else [(4, 8, 5), (256, 6, 3)]:
        table, used = plain.random_table(neighbourhood, symmetry, states, seed=states)
        cells = plain.soup(side, side, used, seed=1)
        expected = plain.run(cells, count, table)
        assert expected != cells
        assert listed(advance(configuration(cells, table), count)) == expected


@pytest.mark.parametrize("neighbours", [4, 8])
@pytest.mark.parametrize("states", [2, 5, 17, 256])
def test_trees(neighbours, states):
    tree = plain.random_tree(neighbours, states, seed=states)
    cells = plain.soup(9, 7, range(states), seed=2)
    assert listed(advance(configuration(cells, tree), 11)) == plain.run(cells, 11, tree)


def test_every_count_far_from_the_origin():
    tree = plain.random_tree(8, 3, seed=1)
    cells = {(x + 2**70, y - 3**50): s for (x, y), s in plain.soup(6, 6, range(3), 3).items()}
    start = configuration(cells, tree)
    for count in range(1, 20):
        cells = plain.run(cells, 1, tree)
        assert cells
        assert listed(advance(start, count)) == cells


BOARDS = ["P9,7", "P0,7", "P9,0", "T9,7", "T0,7", "T9+2,7", "K9*,7", "K10*+1,7", "C9,7", "S9"]


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("symmetry", ["rotate4", "rotate4reflect"])
def test_boards(board, symmetry):
    table, used = plain.random_table("Moore", symmetry, 3, seed=4)
    table.transitions.insert(1, [0, "a", 1, 0, 0, 0, 0, 0, "any0", 1])  # It makes patterns grow.
    cells = plain.soup(9, 7, used, seed=5)
    expected = plain.run(cells, 7, table, board)
    assert expected != plain.run(cells, 7, table)
    assert listed(advance(configuration(cells, table, board), 7)) == expected


@pytest.mark.parametrize("board", ["", "P21,19"])
def test_a_few_changes_among_many_still_cells(board):
    """Sparks of two kinds burn their way through fuel, in opposite directions."""
    variables = {f"a{index}": [0, 1, 2, 30, 31] for index in range(8)}
    transitions = [
        [1, *list(variables)[:7], 30, 30],
        [1, "a0", "a1", "a2", 31, "a4", "a5", "a6", "a7", 31],
        [30, *variables, 2],
        [31, *variables, 1],
    ]
    table = plain.Table(32, "Moore", "none", variables, transitions)
    cells = plain.soup(21, 19, [1] * 60 + [0, 30, 31], seed=1)
    start = configuration(cells, table, board)
    for count in range(1, 14):
        before, cells = cells, plain.run(cells, 1, table, board)
        assert cells != before
        assert listed(advance(start, count)) == cells


def test_a_long_run_between_dead_edges():
    tree = plain.random_tree(8, 256, seed=6)
    cells = plain.soup(7, 5, range(256), seed=7)
    expected = plain.run(cells, 300, tree, "P7,5")
    assert expected
    assert listed(advance(configuration(cells, tree, "P7,5"), 300)) == expected


@pytest.mark.parametrize(("neighbourhood", "symmetry"), plain.EVERY_KIND)
def test_the_symmetries_that_a_rule_claims_hold(neighbourhood, symmetry):
    table, used = plain.random_table(neighbourhood, symmetry, 4, seed=8)
    cells = plain.soup(12, 12, used, seed=9)
    start = configuration(cells, table)
    later = listed(advance(start, 3))
    for mapping in start.rule.symmetries:
        image = dict(zip(mapping.apply(cells), cells.values(), strict=True))
        expected = dict(zip(mapping.apply(later), later.values(), strict=True))
        assert listed(advance(configuration(image, table), 3)) == expected
    if neighbourhood in ("Moore", "vonNeumann"):
        counts = {"none": 1, "reflect_horizontal": 2, "rotate4": 4, "rotate8": 4}
        assert len(start.rule.symmetries) == counts.get(symmetry, 8)


@pytest.mark.parametrize("board", ["", ":P30,9"])
@pytest.mark.parametrize("section", ["table", "tree"])
def test_states_that_are_quiet_apart_but_not_together(section, board, tmp_path):
    """State 3 turns into 19 below a 5, and 19 spreads down through 7. All else stays as it is."""
    states = range(20)

    def next_state(north, own):
        return 19 if (north, own) in [(5, 3), (19, 7)] else own

    if section == "table":
        lines = ["@TABLE", "n_states:20", "neighborhood:vonNeumann", "symmetries:none"]
        lines += [f"var {name}={{{','.join(map(str, states))}}}" for name in "abc"]
        lines += ["3,5,a,b,c,19", "7,19,a,b,c,19"]
    else:
        nodes = [[1, *(next_state(north, own) for own in states)] for north in states]
        for depth in (2, 3, 4):
            nodes += [[depth, *[20 * (depth - 2) + north] * 20] for north in states]
        nodes.append([5, *(60 + north for north in states)])
        lines = ["@TREE", "num_states=20", "num_neighbors=4", f"num_nodes={len(nodes)}"]
        lines += [" ".join(map(str, node)) for node in nodes]
    file = tmp_path / "Quiet.rule"
    file.write_text("\n".join(["@RULE Quiet", *lines]))

    cells = plain.soup(12, 4, [0, 3, 5, 7, 7], seed=1) | {(0, 0): 5, (0, 1): 3, (0, 2): 7}
    start = Pattern.from_cells([(*cell, state) for cell, state in cells.items()], f"{file}{board}")
    for count in range(1, 4):
        cells = {(x, y): next_state(cells.get((x, y - 1)), own) for (x, y), own in cells.items()}
        assert {(x, y): state for x, y, state in start[count].cells_with_states()} == cells
