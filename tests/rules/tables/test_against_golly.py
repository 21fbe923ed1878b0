"""Soups under Golly's own rule files, and under random ones, give bgolly's cells."""

import pytest

import hashlife
from hashlife import Pattern
from hashlife.rules.tables import finding
from tests.support import bgolly, needs_golly, needs_golly_files
from tests.support import table_reference as plain
from tests.support.external import GOLLY

pytestmark = [needs_golly, needs_golly_files]

RULES = GOLLY / "Rules"
RULE_FILES = sorted(RULES.glob("*.rule"))


def soup(rule, states, side=16):
    cells = plain.soup(side, side, states, seed=1)
    return Pattern.from_cells([(*cell, state) for cell, state in cells.items()], rule)


def check_soup(pattern, count, rules, folder):
    pattern.save(folder / "soup.rle")
    options = ["-a", "RuleLoader", "-s", f"{rules}/", "-q", "-q", "-m", count, "-i", count]
    bgolly(*options, "-o", folder / "later.mc", folder / "soup.rle")
    theirs = hashlife.load(folder / "later.mc")
    assert set(pattern.advance(count).cells_with_states()) == set(theirs.cells_with_states())


@pytest.mark.parametrize("path", RULE_FILES, ids=lambda path: path.stem)
def test_a_soup_under_each_of_gollys_rule_files(path, tmp_path):
    text = path.read_text("latin-1").replace(f"@RULE {path.stem}", "@RULE Copy", 1)
    (tmp_path / "Copy.rule").write_text(text, "latin-1")
    rule = str(tmp_path / "Copy.rule")
    states = Pattern.from_cells([], rule).states
    check_soup(soup(rule, [0, *range(states)]), 9, tmp_path, tmp_path)


def test_wireworld_as_it_is_built_in(tmp_path):
    check_soup(soup("WireWorld", [0, 0, 1, 2, 3, 3, 3], side=60), 50, RULES, tmp_path)


@pytest.mark.parametrize(("neighbourhood", "symmetry"), plain.EVERY_KIND)
def test_random_tables(neighbourhood, symmetry, tmp_path):
    for seed, states in enumerate([2, 16, 17]):
        table, used = plain.random_table(neighbourhood, symmetry, states, seed)
        (tmp_path / "Random.rule").write_text(table.text("Random"))
        check_soup(soup(str(tmp_path / "Random.rule"), used), 12, tmp_path, tmp_path)


@pytest.mark.parametrize(("neighbours", "states"), [(4, 3), (4, 256), (8, 16), (8, 17)])
def test_random_trees(neighbours, states, tmp_path):
    tree = plain.random_tree(neighbours, states, seed=states)
    (tmp_path / "Random.rule").write_text(tree.text("Random"))
    check_soup(soup(str(tmp_path / "Random.rule"), range(states)), 40, tmp_path, tmp_path)


def test_langtons_loops_after_four_billion_generations(monkeypatch):
    monkeypatch.setenv(finding.FOLDERS_VARIABLE, str(RULES))
    later = hashlife.load(GOLLY / "Patterns/Loops/Langtons-Loops.rle").advance(2**32)
    assert later.population == 129_445_140_850_112_673  # as bgolly 3.3 gives it


@pytest.mark.parametrize(
    ("name", "spelling"), [("Life", "B3/S23"), ("BriansBrain", "/2/3"), ("StarWars", "345/2/4")]
)
def test_gollys_trees_for_well_known_rules_give_way_to_them(monkeypatch, name, spelling):
    monkeypatch.setenv(finding.FOLDERS_VARIABLE, str(RULES))
    assert hashlife.Rule(name) == spelling
