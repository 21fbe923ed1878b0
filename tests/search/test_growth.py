"""What grows is counted by Catagolue's codes, and the ash beside it apart."""

import json
import pickle
import shutil
from collections import Counter
from hashlib import md5

import pytest

from hashlife import HashlifeWarning, load, loads, search_soups, soup
from hashlife.analysis.fate.soups import SoupFateFinder
from hashlife.analysis.growth_census import growth_census, linear_code
from hashlife.api.pattern import document_of
from hashlife.search.migrations import recounted_growth
from hashlife.search.plan import Plan
from tests.support import DATA

# These two are in lifelib's table of the commonest objects.
BLOCK_LAYER = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"
GLIDER_MAKER = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"

# Each is a switch engine and a block.
BECOMES_BLOCK_LAYER = "bobo$o$bo2bo$3b3o5$8b2o$8b2o!"
BECOMES_GLIDER_MAKER = "bobo$o$bo2bo$3b3o4$9b2o$9b2o!"

MORLEY = {"rule": "Morley", "workers": 1}


def census_of(pattern):
    finder = SoupFateFinder(document_of(pattern).configuration, None)
    growth = finder.find()
    return growth_census(finder.history.latest, growth)


def digest(text):
    return md5(text.encode()).hexdigest()


@pytest.mark.parametrize(
    ("rle", "code"), [(BECOMES_BLOCK_LAYER, BLOCK_LAYER), (BECOMES_GLIDER_MAKER, GLIDER_MAKER)]
)
def test_a_switch_engine_has_its_code_and_its_ash_whenever_it_is_seen(rle, code):
    engine = loads(rle)
    census = census_of(engine)
    assert census.growing == {code: 1}
    assert census_of(engine[20_001]) == census


def test_ash_is_counted_and_does_not_change_the_code():
    engine = loads(BECOMES_BLOCK_LAYER)
    planted = engine
    for place, name in enumerate(["block", "pulsar", "pentadecathlon", "glider"]):
        planted |= load(name).translate(3000, -2000 + 100 * place)
    census = census_of(planted)
    assert census.growing == {BLOCK_LAYER: 1}
    pulsar = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"
    added = Counter(["xs4_33", pulsar, "xp15_4r4z4r4", "xq4_153"])
    assert census.ash == census_of(engine).ash + added


def test_sources_that_are_apart_are_counted_apart():
    first = loads(BECOMES_BLOCK_LAYER)
    second = loads(BECOMES_GLIDER_MAKER)
    parts = first, first.translate(3000, 0), second.translate(-3000, 0)
    whole = parts[0] | parts[1] | parts[2]
    assert whole[10**6].population == sum(part[10**6].population for part in parts)
    census = census_of(whole)
    assert census.growing == {BLOCK_LAYER: 2, GLIDER_MAKER: 1}
    assert census.ash == census_of(first).ash + census_of(first).ash + census_of(second).ash


def test_a_guns_own_blocks_and_its_gliders_are_not_ash():
    census = census_of(load("gosper-glider-gun") | load("block").translate(-50, 0))
    (code,) = census.growing
    assert code.startswith("yl30_1_5_")
    assert census.ash == {"xs4_33": 1}


def test_a_gun_whose_gliders_are_eaten_far_away_is_an_oscillator_in_the_ash():
    gun = load("gosper-glider-gun")
    eater = loads("2o$obo$2bo$2b2o!").translate(114, 100)
    census = census_of(gun | eater | gun.translate(500, 0))
    (code,) = census.growing.elements()
    assert code.startswith("yl30_1_5_")
    (oscillator,) = census.ash.elements()
    assert oscillator.startswith("xp30_")


def test_sources_that_need_each_other_get_one_code(monkeypatch):
    monkeypatch.setattr("hashlife.analysis.growth_census._are_independent", lambda *_: False)
    engine = loads(BECOMES_BLOCK_LAYER)
    (code,) = census_of(engine | engine.translate(3000, 0)).growing.elements()
    assert code.startswith("yl144_1_32_")


def test_a_life_soup_that_makes_a_switch_engine():
    assert census_of(soup(seed="k_life", index=251_338)).growing == {BLOCK_LAYER: 1}


def test_ash_is_not_taken_for_part_of_a_solid_trail():
    stretcher = soup(4, seed=1, index=2, rule="B0158/S2")
    census = census_of(stretcher)
    assert census.growing.total() == 2
    assert census_of(stretcher[5001]) == census


def test_a_breeder_is_one_thing():
    assert census_of(load("breeder-1")).growing == {"zz_QUADRATIC": 1}


@pytest.mark.parametrize(
    ("populations", "code"),
    [
        ([7 + 3 * time for time in range(36)], f"yl1_1_3_{digest('9#27')}"),
        # The two halves rise by 2 and by 4 in each period.
        ([time * (1 + time % 2) for time in range(36)], f"yl2_2_6_{digest('20#72')}"),
        # The cube is over 2^31.
        ([2000 * time for time in range(36)], f"yl1_1_2000_{digest('4000000#-589934592')}"),
        ([5, 8] * 18, None),
        ([time**2 for time in range(36)], None),
    ],
)
def test_the_code_of_a_series(populations, code):
    assert linear_code(populations, 12) == code


def test_a_search_counts_each_puffer_and_keeps_its_ash_out_of_the_census():
    found = search_soups(211, seed="k_life", **MORLEY)
    assert [one.soup_id for one in found.unsettled] == ["k_life60", "k_life132", "k_life210"]
    each = [census_of(loads(one.rle)) for one in found.unsettled]
    assert found.growth == sum((census.growing for census in each), Counter())
    assert sum(found.growth.values()) == 3
    assert found.ash_beside_growth == {"xs5_174": 1}
    assert found.census == search_soups(210, seed="k_life", **MORLEY).census


def test_a_symmetric_soup_has_a_puffer_for_each_side(cli):
    command = "search", "--soups", 61, "--seed", "k_life", "--symmetry", "C2_4", "--rule", "Morley"
    rows = [line.split() for line in cli(*command).stdout.splitlines()]
    ((_, count, code),) = (row for row in rows if row[0] == "growth")
    assert count == "2"
    assert code.startswith("yl170_1_8_")


def test_an_old_pickle_has_its_growth_worked_out_but_not_as_it_opens(monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(SoupFateFinder, "find")
        old = pickle.loads((DATA / "findings-growing.pickle").read_bytes())
        assert old.outcomes["grows"]
    assert old.growth
    assert old.ash_beside_growth
    assert old == search_soups(400, seed=1, top=2, **MORLEY)


@pytest.mark.parametrize(
    ("sample", "seed", "top", "soups"),
    [
        ("search-v1-growing.json", 1, 2, 400),
        ("search-v1-growing.json", 1, 2, 600),
        ("search-v2.json", "k_life", 1, 400),
    ],
)
def test_each_version_of_checkpoint_resumes_with_its_growth(tmp_path, sample, seed, top, soups):
    file = shutil.copy(DATA / sample, tmp_path / "search.json")
    fresh = search_soups(soups, seed=seed, top=top, **MORLEY)
    assert fresh.growth
    assert search_soups(soups, top=top, checkpoint=file, **MORLEY) == fresh
    assert search_soups(soups, top=top, checkpoint=file, **MORLEY) == fresh


def test_an_old_checkpoint_is_saved_in_the_new_version(tmp_path):
    file = shutil.copy(DATA / "search-v1-growing.json", tmp_path / "search.json")
    found = search_soups(401, top=2, checkpoint=file, **MORLEY)
    record = json.loads(file.read_text())
    assert (record["version"], record["tally"]["growth"]) == (3, found.growth)


def test_old_soups_that_were_not_listed_are_unidentified():
    plan = Plan.checked(1, 16, 0.5, "C1", "Morley", None, 0)
    with pytest.warns(HashlifeWarning, match="4 of the growing soups"):
        growing, _ = recounted_growth(plan, 5, [90])
    assert (growing["unidentified"], growing.total()) == (4, 5)
