"""Searches of whole boxes, against a plain list of their patterns and a plain loop over those."""

import itertools
import json
import sys
from dataclasses import asdict
from functools import cache

import pytest

from hashlife import ArgumentError, HashlifeWarning, LimitError, Pattern, search_soups
from hashlife.rules.parsing import parse_rule
from hashlife.search import boxes
from hashlife.search.arrangements import pattern_count
from hashlife.search.boxes import BoxBatch, BoxSearch
from hashlife.search.plan import BoxPlan
from hashlife.search.tally import NOTHING
from tests.search.plain import assert_is_a_plain_loop
from tests.support import records, saved_soups
from tests.support.waiting import wait_until

LOPSIDED = "W110"
"""A rule with no symmetry at all."""


def patterns_of(width, height, rule, cells=None):
    """The cells of each pattern in the box, by its least arrangement."""
    symmetries = parse_rule(rule).symmetries
    places = list(itertools.product(range(width), range(height)))

    def arrangements_of(chosen):
        for symmetry in symmetries:
            image = symmetry.apply(chosen)
            left = min(x for x, _ in image)
            top = min(y for _, y in image)
            if all(x - left < width and y - top < height for x, y in image):
                yield sum(1 << (x - left) + width * (y - top) for x, y in image)

    found = {}
    for count in [cells] if cells else range(1, len(places) + 1):
        for chosen in itertools.combinations(places, count):
            index = sum(1 << x + width * y for x, y in chosen)
            if all(index <= other for other in arrangements_of(chosen)):
                found[index] = chosen
    return dict(sorted(found.items()))


def search_here(plan, cuts=()):
    """The findings of a box that is cut into batches at those positions, and run right here."""
    tally = NOTHING
    for start, stop in itertools.pairwise([0, *cuts, plan.arrangements]):
        batch = BoxBatch(plan, range(start, stop), tally.to_beat(plan.top))
        tally = tally.then(batch.run(), plan.top)
    return BoxSearch(plan, tally).findings()


@cache
def four_by_five():
    return search_soups(all=True, size=(4, 5), workers=1)


@pytest.mark.parametrize(
    ("side", "patterns", "die", "longest"), [(3, 85, 38, 1104), (4, 7625, 2388, 4616)]
)
def test_the_known_table(side, patterns, die, longest):
    found = search_soups(all=True, size=side, workers=1)
    assert (found.soups, found.outcomes["dies"]) == (patterns, die)
    assert (found.longest[0].lifespan, found.outcomes["grows"]) == (longest, 0)
    assert side != 3 or found.diehards[0].lifespan == 9


@pytest.mark.parametrize(
    ("size", "cells", "rule", "limit", "top"),
    [
        ((4, 4), None, "Life", None, 200),
        ((3, 3), None, "Life", None, 100),  # all are listed, also those that settle at once
        ((4, 3), None, "Life", 0, 1000),
        ((4, 3), None, "Life", 5, 1000),
        ((3, 4), None, "Life", 30, 20),
        ((4, 3), None, "Life", 173, 20),
        ((12, 1), None, "Life", None, 10),  # with a pentadecathlon
        ((1, 64), 2, "Life", None, 10),
        ((64, 1), 62, "Life", 20, 3),  # too wide to follow
        ((8, 8), 3, "Life", None, 10),
        ((5, 4), 5, "B38/S238", None, 0),
        ((4, 3), None, "B36/S125", None, 10),
        ((3, 3), None, "B/S", None, 10),
        ((3, 3), None, "B3/S2-i34q", None, 50),
        ((4, 3), None, "B2/S34H", None, 1000),
        ((3, 3), None, "B01245/S0125", 200, 100),
        ((3, 2), None, LOPSIDED, 20, 100),
    ],
)
def test_a_box_is_a_plain_loop_over_its_patterns(size, cells, rule, limit, top):
    plan = BoxPlan.checked(size, cells, rule, limit, top)
    found = search_here(plan, [plan.arrangements // 7, plan.arrangements // 2])
    listed = patterns_of(*size, rule, cells)
    patterns = {index: Pattern.from_cells(one, rule=rule) for index, one in listed.items()}
    assert_is_a_plain_loop(found, patterns, limit, top)
    if parse_rule(rule).is_hexagonal:
        assert pattern_count(plan) > found.soups
    else:
        assert pattern_count(plan) == found.soups


def test_the_number_of_patterns_is_known_beforehand():
    assert pattern_count(BoxPlan.checked(5, None, "Life", None, 0)) == 3_956_995


def test_every_kernel_merges_alike(kernel):
    boxes._IDLE_FUTURES.clear()
    found = search_here(BoxPlan.checked(4, None, "Life", None, 1))
    assert (found.outcomes["dies"], found.longest[0].lifespan) == (2388, 4616)
    assert found == search_soups(all=True, size=4, top=1, workers=1)


@pytest.mark.parametrize("memory", [1, 1_500_000])
def test_forgetting_changes_nothing(monkeypatch, memory):
    monkeypatch.setattr(boxes, "_ARRANGEMENTS_AT_ONCE", 2**15)
    monkeypatch.setattr(boxes, "_SHARE_OF_MEMORY", boxes.settings.memory() // memory)
    boxes._IDLE_FUTURES.clear()
    assert search_here(BoxPlan.checked((4, 5), None, "Life", None, 10)) == four_by_five()


def test_two_workers_find_what_one_does():
    assert search_soups(all=True, size=(4, 5), workers=2) == four_by_five()


def test_a_killed_search_goes_on(start, cli, tmp_path):
    file = tmp_path / "box.json"
    line = ["search", "--all", "--size", "4x5", "--workers", 1, "--checkpoint", file, "--json"]
    stalling = """if True:
        import sys, time
        from hashlife.runs.searches import SearchJob
        from hashlife import search_soups

        def save_and_stall(job):
            if job.done > 20_000:
                job.save()
                time.sleep(1000)

        SearchJob.save_if_due = save_and_stall
        search_soups(all=True, size=(4, 5), workers=1, checkpoint=sys.argv[1])
    """
    process = start(sys.executable, "-c", stalling, file)
    wait_until(file.exists, process=process)
    process.kill()
    process.wait()
    assert 20_000 < saved_soups(file) < four_by_five().soups
    result = cli(*line)
    assert f"of {four_by_five().soups:,} patterns" in result.stderr
    assert records(result) == [json.loads(json.dumps(asdict(four_by_five())))]
    assert records(cli(*line)) == records(result)


def test_a_checkpoint_is_for_one_box(tmp_path):
    file = tmp_path / "box.json"
    search_soups(all=True, size=3, workers=1, checkpoint=file)
    with pytest.raises(ArgumentError, match="cells default, not 4"):
        search_soups(all=True, size=3, cells=4, checkpoint=file)
    with pytest.raises(ArgumentError, match="of a whole box, not of random soups"):
        search_soups(100, checkpoint=file)


def test_a_large_box_gets_an_estimate_first():
    def stop(_):
        raise KeyboardInterrupt

    estimate = r"8,[\d,]{11} patterns to run.* on 1 worker, expect it to take \d+ h"
    with pytest.warns(HashlifeWarning, match=estimate), pytest.raises(KeyboardInterrupt):
        search_soups(all=True, size=6, workers=1, progress=stop)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"size": 7}, LimitError, r"at most 2\^44"),
        ({"size": 8, "cells": 32}, LimitError, r"at most 2\^44"),
        ({"size": (10**100, 1), "cells": 2}, LimitError, "at most 64 cells"),
        ({"size": 3, "cells": 10}, ArgumentError, "from 1 to 9 cells"),
        ({"size": 3, "cells": 0}, ArgumentError, "from 1 to 9 cells"),
        ({"size": 3, "soups": 5}, ArgumentError, "does not take 'soups'"),
        ({"size": 3, "seed": 0}, ArgumentError, "does not take 'seed'"),
        ({"size": 3, "candidates": []}, ArgumentError, "does not take 'all'"),
        ({"all": False, "soups": 5, "cells": 2}, ArgumentError, "'cells' is only for"),
        ({"all": False}, ArgumentError, "needs a number of soups"),
    ],
)
def test_bad_arguments(options, error, message):
    with pytest.raises(error, match=message):
        search_soups(**{"all": True} | options)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--all", "needs the size"),
        ("--all --size 3 10", "--soups cannot be used with --all"),
        ("--all --size 3 --density 0.5", "--density cannot be used with --all"),
        ("--cells 3 10", "--cells needs --all"),
        ("--candidates glider --size 16", "--size cannot be used with --candidates"),
    ],
)
def test_options_that_do_not_go_together(cli, line, message):
    result = cli("search", *line.split())
    assert result.exit_code == 2
    assert message in result.stderr


def test_the_report_shows_only_what_a_box_has(cli):
    text = cli("search", "--all", "--size", "3x3", "--cells", 5, "--workers", 1).stdout
    facts = [line.split()[0] for line in text.splitlines() if line[0] != " "]
    assert facts[:5] == ["soups", "size", "cells", "rule", "outcomes"]
    assert "longest   1,104 generations" in text
    assert "diehards" in facts
