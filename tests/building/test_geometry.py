"""`components`, `canonical` and `envelope`, against plain sets."""

import random

import pytest

import hashlife
from hashlife import Pattern, envelope, load
from hashlife.building import envelopes
from tests.support import reference, shapes


def plain_components(cells, steps, distance):
    near = {(0, 0)}
    for _ in range(distance):
        near |= shapes.around(near, steps)
    groups = []
    left = set(cells)
    for first in sorted(cells, key=lambda cell: cell[::-1]):
        group = set()
        reached = {first} & left
        while reached:
            group |= reached
            left -= reached
            reached = shapes.around(reached, near) & left
        if group:
            groups.append(group)
    return groups


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H"])
@pytest.mark.parametrize(("distance", "density"), [(1, 0.35), (2, 0.1), (3, 0.05), (7, 0.01)])
def test_components(rule, distance, density):
    for seed in range(3):
        cells = reference.soup(70, 45, seed, -33, -20, density)
        expected = plain_components(cells, shapes.steps_under(rule), distance)
        assert len(expected) > 1
        assert list(map(set, Pattern.from_cells(cells, rule).components(distance))) == expected


def test_components_keep_their_places_however_far_apart():
    parts = [load("boat").translate(2**90, -(2**70)), load("block"), load("tub").translate(-9, 9)]
    assert (parts[0] | parts[1] | parts[2]).components() == parts


def test_components_keep_the_rule_and_generation():
    assert Pattern.from_cells([]).components() == []
    (part,) = load("glider").with_rule("HighLife")[8].components()
    assert (part.rule, part.generation, part.name) == ("B36/S23", 8, None)


def test_too_many_cells_to_split_are_refused():
    with pytest.raises(hashlife.LimitError, match="crop it first"):
        load("gosper-glider-gun")[2**60].components()
    for distance in (0, 1001, 1.5):
        with pytest.raises(hashlife.ArgumentError, match="distance"):
            load("glider").components(distance)


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H"])
def test_canonical_is_one_of_the_images_and_the_same_for_all(rule):
    rng = random.Random(rule)
    for _ in range(10):
        side = rng.choice([2, 3, 5, 40])
        cells = reference.soup(side, side, rng.random(), density=min(0.5, 4 / side)) | {(0, 0)}
        images = [shapes.mapped(cells, turn) for turn in shapes.orientations_under(rule).values()]
        forms = {
            Pattern.from_cells(image, rule).translate(rng.randrange(2**66), -5).canonical()
            for image in images
        }
        (form,) = forms
        assert set(form) in map(shapes.cornered, images)


def test_canonical_tells_the_twelve_pentominoes_apart():
    ominoes = {Pattern.from_cells([(0, 0)])}
    sides = [(1, 0), (0, 1), (-1, 0), (0, -1)]
    for _ in range(4):
        ominoes = {
            Pattern.from_cells([*omino, cell]).canonical()
            for omino in ominoes
            for cell in shapes.around(set(omino), sides)
        }
    assert len(ominoes) == 12


def test_the_canonical_form_never_changes():
    assert load("glider").canonical() == hashlife.loads("3o$o$bo!")
    assert load("lwss").rotate(90).canonical() == hashlife.loads("4o$o3bo$o$bo2bo!")
    assert load("glider").on_board(3, 3).canonical() == load("glider").canonical()
    assert not Pattern.from_cells([]).canonical()


def plain_envelope(pattern, count):
    cells = covered = set(pattern)
    for time in range(count):
        if pattern.rule == "B3/S23":
            cells = reference.step(cells)
        else:
            cells = reference.run_rule(cells, 1, pattern.rule, time)
        covered = covered | cells
    return covered


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H", "B013468/S02", "B3/S23:T9,8", "B3/S23:P9,8"])
def test_the_envelope_of_a_soup(rule):
    for seed, count in enumerate([0, 1, 7, 30]):
        pattern = Pattern.from_cells(reference.soup(6, 6, seed, -3, -3), rule)
        assert set(envelope(pattern, count)) == plain_envelope(pattern, count)


@pytest.mark.parametrize("name", ["glider", "lwss", "copperhead", "pulsar", "diehard"])
def test_the_envelope_of_what_repeats(name):
    for count in (*range(14), 37, 150):
        assert set(envelope(load(name), count)) == plain_envelope(load(name), count)


def test_a_glider_goes_round_a_torus():
    pattern = load("glider").with_rule("B3/S23:T10,8")
    assert set(envelope(pattern, "1e30")) == plain_envelope(pattern, 160)


@pytest.mark.parametrize("count", [1100, 1203, 1600])
def test_the_envelope_of_ash_that_collides_later(count):
    """The glider reaches the block at about generation 1,200."""
    pattern = load("glider") | load("block").translate(301, 300) | load("lwss").translate(-40, 0)
    pattern |= load("blinker").translate(0, 30)
    assert set(envelope(pattern, count)) == plain_envelope(pattern, count)


def test_the_envelope_of_a_vast_run():
    """Each of the R-pentomino's six gliders covers as many new cells in a period as any glider."""
    glider = load("glider")
    each_period = len(plain_envelope(glider, 44)) - len(plain_envelope(glider, 40))
    early = envelope(load("r-pentomino"), 2000)
    late = envelope(load("r-pentomino"), 2000 + 4 * 10**30)
    assert late.population == early.population + 6 * each_period * 10**30
    assert early <= late
    assert load("r-pentomino")[10**29 + 1] <= late


@pytest.mark.parametrize(
    "rule", ["B3/S23", "B2/S34H", "B2-a/S12", "B013468/S02", "B3/S23:K20*,15", "B3/S23:P20,15"]
)
def test_the_envelope_is_the_same_when_it_is_left_to_the_engines(monkeypatch, rule):
    monkeypatch.setattr(envelopes, "_SHORTEST_JUMP", 2)
    for seed in range(3):
        pattern = Pattern.from_cells(reference.soup(8, 8, seed, -4, -4), rule)
        assert set(envelope(pattern, 21)) == plain_envelope(pattern, 21)


@pytest.mark.parametrize("rule", ["B3/S23", "LifeSuper", f"B3/S23:P{10**31},{10**31}"])
def test_the_envelope_of_a_gun_takes_no_step_for_each_generation(rule):
    gun = load("gosper-glider-gun")
    early = len(plain_envelope(gun, 120))
    each_lap = len(plain_envelope(gun, 180)) - early
    late = envelope(gun.with_rule(rule), 120 + 60 * 10**20)
    assert late.population == early + each_lap * 10**20


@pytest.mark.parametrize("rule", ["B34/S34", "/2/3"])
def test_progress_can_stop_an_envelope(rule):
    def stop(_):
        raise KeyError

    with pytest.raises(KeyError):
        envelope(hashlife.soup(30, seed=1, rule=rule), "1e6", progress=stop)
