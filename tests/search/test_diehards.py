"""The longest-lived soups that die, also in what was stored before searches looked for them."""

import json
import pickle
import shutil
from dataclasses import fields

import pytest

import hashlife
from hashlife import HashlifeWarning, search_soups
from hashlife.support import limits
from tests.search.plain import assert_is_a_plain_loop
from tests.support import DATA

SMALL = {"seed": 5, "size": 6, "top": 3, "workers": 1}
"""Many of these soups die. The sample of version 2 holds the first 300."""


@pytest.mark.parametrize("limit", [None, 60])
def test_they_are_those_of_a_plain_loop(limit):
    found = search_soups(400, limit=limit, **SMALL | {"top": 25})
    soups = {index: hashlife.soup(6, seed=5, index=index) for index in range(400)}
    assert len(found.diehards) == 25
    assert_is_a_plain_loop(found, soups, limit, 25)


@pytest.fixture
def old_file(tmp_path):
    return shutil.copy(DATA / "search-v2-dying.json", tmp_path / "search.json")


@pytest.mark.parametrize("soups", [300, 400])
def test_an_older_checkpoint_gains_them(old_file, soups):
    assert search_soups(soups, checkpoint=old_file, **SMALL) == search_soups(soups, **SMALL)


def test_a_checkpoint_that_is_too_long_to_run_again_says_so(old_file, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "SEARCH_RECOUNTED", 299)
        for soups in 350, 400:
            with pytest.warns(HashlifeWarning, match="none is listed from the first 300 soups"):
                found = search_soups(soups, checkpoint=old_file, **SMALL)
    assert min(one.index for one in found.diehards) >= 300
    assert search_soups(400, checkpoint=old_file, **SMALL) == search_soups(400, **SMALL)


def as_version_1(found):
    names = {field.name for field in fields(found)} - {"diehards", "cells"}
    return hashlife._unpickle("Findings", 1, {name: getattr(found, name) for name in names})


@pytest.mark.parametrize("limit", [None, 20])
def test_an_older_pickle_gains_them(limit):
    found = search_soups(300, limit=limit, **SMALL)
    assert as_version_1(found).diehards == found.diehards != ()
    assert pickle.loads(pickle.dumps(as_version_1(found))) == found


def test_a_pickle_that_is_too_long_to_run_again_says_so(monkeypatch):
    old = as_version_1(search_soups(300, **SMALL))
    monkeypatch.setattr(limits, "SEARCH_RECOUNTED", 299)
    for _ in range(2):
        with pytest.warns(HashlifeWarning, match="did not look for diehards"):
            assert old.diehards == ()
        old = pickle.loads(pickle.dumps(old))


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("soups", {"soups": 400, "seed": 5, "size": 6}),
        ("box", {"all": True, "size": 4, "cells": 6}),
        ("candidates", {"candidates": "candidates.rle"}),
    ],
)
def test_the_samples_of_version_3_go_on(tmp_path, monkeypatch, kind, options):
    file = shutil.copy(DATA / f"search-v3-{kind}.json", tmp_path / "search.json")
    saved = json.loads(file.read_text())
    monkeypatch.chdir(DATA)
    whole = search_soups(top=3, workers=1, **options)
    assert (saved["version"], saved["kind"]) == (3, kind)
    assert 0 < saved["tally"]["soups"] < whole.soups
    assert search_soups(top=3, workers=1, checkpoint=file, **options) == whole
