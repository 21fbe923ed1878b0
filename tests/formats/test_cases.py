"""Inputs on which other Life programs have gone wrong, and files as people type them."""

import json

import pytest

import hashlife
from tests.support import DATA, records, table

CASES = [
    row | {"folder": folder}
    for folder in ("cases", "everyday")
    for row in table(f"{folder}/expected.tsv")
]


@pytest.mark.parametrize("row", CASES, ids=lambda row: row["what"])
@pytest.mark.parametrize("options", [[], ["--memory", "1M"]])
def test_case(cli, row, options):
    path = DATA / row["folder"] / row["file"]
    options = ["--json", "--no-markings", *options]
    (record,) = records(cli("advance", path, row["generations"], *options))
    assert record["population"] == int(row["population"])
    assert (record["bounding_box"] is None) == (record["population"] == 0)
    if row["bounding_box"]:
        assert record["bounding_box"] == json.loads(row["bounding_box"])


def test_results_for_one_step_or_rule_are_not_used_for_another():
    pattern = hashlife.load(DATA / "cases/09-step-change.rle")
    for count in (1, 64, 3, 1024, 7):
        pattern = pattern[count]
    assert (pattern.population, pattern.bounding_box) == (36, (-240, -247, 265, 265))
    assert hashlife.load(DATA / "cases/09-rule-change.rle")[65].population == 9
