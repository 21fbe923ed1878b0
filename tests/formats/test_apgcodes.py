"""An object has one apgcode, whichever way it lies."""

import pytest

import hashlife
from hashlife import Pattern, _native
from hashlife.api.pattern import configuration_of
from hashlife.formats.apgcode import canonical_form
from hashlife.rules.parsing import parse_rule
from hashlife.rules.symmetries import IDENTITY

HEXAGONAL = "B2/S34H"


def hexagonal_orientations(cells):
    for _ in range(6):
        cells = [(x - y, x) for x, y in cells]
        yield cells
        yield [(y, x) for x, y in cells]


@pytest.mark.parametrize("other", [(1, 0), (0, 1), (1, 1)])
def test_the_hexagonal_domino(other):
    domino = Pattern.from_cells([(0, 0), other], HEXAGONAL)
    assert domino.dumps("apgcode") == f"xp2_3/{HEXAGONAL}\n"
    assert hashlife.identify(domino).apgcode == "xp2_3"


@pytest.mark.parametrize("code", ["xp2_145", "xp3_356", "xp4_2a54", "xp4_14g", "xp2_30a"])
def test_all_twelve_hexagonal_orientations_share_a_code(code):
    cells = list(hashlife.load(code, rule=HEXAGONAL))
    patterns = [Pattern.from_cells(turned, HEXAGONAL) for turned in hexagonal_orientations(cells)]
    (found,) = {pattern.dumps("apgcode").partition("/")[0] for pattern in patterns}
    assert found == canonical_form(code, parse_rule(HEXAGONAL))
    assert (len(found), found) <= (len(code), code)


@pytest.mark.parametrize(("rule", "count"), [("B3/S23", 8), ("B2/S1V", 8), (HEXAGONAL, 12)])
def test_a_rules_symmetries_commute_with_running_it(rule, count):
    soup = hashlife.soup(8, seed=1, rule=rule)
    symmetries = parse_rule(rule).symmetries
    assert len(set(symmetries)) == count
    for symmetry in symmetries:
        turned = Pattern.from_cells(symmetry.apply(soup), rule)
        assert set(turned[3]) == set(symmetry.apply(soup[3]))


@pytest.mark.parametrize("code", ["ov_p30", "xs1_1"])
def test_a_code_that_draws_no_object_is_left_alone(code):
    assert canonical_form(code, parse_rule(HEXAGONAL)) == code


@pytest.mark.parametrize(
    ("gap", "spelling"),
    [(2, "w"), (3, "x"), (4, "y0"), (38, "yy"), (39, "yz"), (40, "yz0"), (82, "yzyzy0")],
)
def test_the_spelling_of_a_gap(gap, spelling):
    block = hashlife.load("block")
    two_blocks = block | block.translate(gap + 2, 0)
    spelled = _native.best_spelling(configuration_of(two_blocks).cells.tree, [IDENTITY])
    assert spelled == f"33{spelling}33"
