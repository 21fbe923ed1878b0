"""Searches of a user's own patterns."""

import dataclasses
import json
import subprocess
import zipfile

import pytest

import hashlife
from hashlife import ArgumentError, HashlifeWarning, Pattern, load, search_soups
from tests.search.plain import assert_is_a_plain_loop
from tests.support import PROGRAM, records, saved_soups
from tests.support.waiting import wait_until


def at_origin(pattern):
    x, y, _, _ = pattern.bounding_box or (0, 0, 0, 0)
    return pattern.translate(-x, -y)


def soups(count, size=8, **options):
    return [at_origin(hashlife.soup(size, seed=3, index=i, **options)) for i in range(count)]


def write(path, patterns):
    path.write_text("".join(pattern.dumps("rle") for pattern in patterns))
    return path


@pytest.mark.parametrize("limit", [None, 150])
def test_patterns_of_every_size_and_fate(limit):
    far_apart = load("r-pentomino") | load("diehard").translate(10**6, 3)
    named = [load(name) for name in ("diehard", "pentadecathlon", "acorn", "block")]
    growing = [load("gosper-glider-gun")] if limit is None else []
    odd = [Pattern.from_cells([]), far_apart, *named, *growing]
    patterns = [*soups(40, 5), *map(at_origin, odd), *soups(10, (40, 3)), *soups(60, 17)]
    found = search_soups(candidates=iter(patterns), limit=limit, top=30, workers=1)
    assert_is_a_plain_loop(found, dict(enumerate(patterns)), limit, 30)
    assert (found.seed, found.size, found.density, found.symmetry) == (None,) * 4


def test_an_alternating_rule_keeps_each_candidates_parity():
    patterns = soups(20, 4, rule="B01245/S0125")
    patterns += [at_origin(pattern.advance(1)) for pattern in patterns]
    found = search_soups(candidates=patterns, limit=200, top=40, workers=1)
    assert found.rule == "B01245/S0125"
    assert_is_a_plain_loop(found, dict(enumerate(patterns)), 200, 40)


def test_a_file_of_soups_gives_what_their_search_does(tmp_path, expected):
    patterns = (hashlife.soup(16, seed=expected.seed, index=i) for i in range(expected.soups))
    file = write(tmp_path / "many.rle", patterns)
    found = search_soups(candidates=file, workers=2)
    assert (found.outcomes, found.census) == (expected.outcomes, expected.census)
    for name in "longest", "diehards", "rare":
        for ours, theirs in zip(getattr(found, name), getattr(expected, name), strict=True):
            assert ours.source == f"{file}#{theirs.index + 1}"
            assert dataclasses.replace(ours, source=None, rle=theirs.rle) == theirs
            assert set(hashlife.loads(ours.rle)) == set(at_origin(hashlife.loads(theirs.rle)))


def test_a_bad_candidate_is_reported_and_the_rest_run(cli, tmp_path):
    file = tmp_path / "mixed.rle"
    file.write_text(
        "x = 2, y = 1, rule = B2/S/3\n2A!\n"
        "x = 3, y = 1, rule = B3/S23\n3o!\n"
        "x = 3, y = 1, rule = B3/S23\n0o!\n"
        "x = 2, y = 2, rule = B36/S23\n2o$2o!\n"
        "x = 2, y = 2, rule = LifeHistory\n2A$2AB!\n"
    )
    result = cli("search", "--candidates", file, "--workers", 1, "--json")
    assert result.exit_code == 1
    (found,) = records(result)
    assert found["census"] == {"xp2_7": 1, "xs4_33": 1}
    assert [one["source"] for one in found["longest"]] == [f"{file}#2", f"{file}#5"]
    generations, mistake, other_rule = result.stderr.splitlines()
    assert generations.startswith(f"{file}#1: '/2/3' is a Generations rule")
    assert f"{file}:6:1" in mistake
    assert other_rule.startswith(f"{file}#4: its rule is B36/S23")

    with pytest.warns(HashlifeWarning) as warned:
        assert search_soups(candidates=file, rule="B38/S23", workers=1).census["xs4_33"] == 2
    assert any(f"{file}:6:1" in str(one.message) for one in warned)


def test_a_source_that_is_missing_is_an_error(cli):
    result = cli("search", "--candidates", "missing.rle")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "no such file" in result.stderr


def test_a_zip_and_a_name_that_could_drive_a_terminal(cli, tmp_path):
    with zipfile.ZipFile(tmp_path / "some.zip", "w") as archive:
        archive.writestr("a\x1b[2J.rle", load("diehard").dumps("rle"))
    result = cli("search", "--candidates", tmp_path / "some.zip", "--workers", 1)
    assert "diehards  130 generations" in result.stdout
    assert "\x1b" not in result.stdout


def test_only_as_many_as_are_asked_for_are_read():
    patterns = iter(soups(30))
    assert search_soups(20, candidates=patterns, workers=1).soups == 20
    assert len(list(patterns)) == 10


def test_no_candidates_at_all():
    assert search_soups(candidates=[], workers=1).soups == 0


@pytest.mark.parametrize("candidates", [5, ["glider"], load("glider")])
def test_what_is_no_collection_of_patterns(candidates):
    with pytest.raises(ArgumentError, match="must be a"):
        search_soups(candidates=candidates, workers=1)


def test_a_checkpoint_is_extended_only_by_the_same_candidates(tmp_path):
    file = tmp_path / "search.json"
    patterns = soups(200)
    options = {"workers": 1, "checkpoint": file}
    search_soups(candidates=patterns[:120], **options)
    before = file.read_bytes()
    for others in patterns[1:], patterns[:119]:
        with pytest.raises(ArgumentError, match="made from other candidates"):
            search_soups(candidates=others, **options)
    assert file.read_bytes() == before
    whole = search_soups(candidates=patterns, workers=1)
    assert search_soups(candidates=patterns, **options) == whole
    kept = {index for index, _, _ in json.loads(file.read_text())["tally"]["specimens"]}
    assert len(kept) <= len(whole.census) + len(whole.longest) + len(whole.diehards)


def test_a_pipe_is_counted_as_it_arrives_and_resumed_after_a_kill(start, tmp_path):
    file = tmp_path / "search.json"
    texts = []
    line = [*PROGRAM, "search", "--candidates", "-", "--workers", "1", "--json"]
    process = start(*line, "--checkpoint", file, stdin=subprocess.PIPE)

    def has_saved_some():
        """It is given one more pattern each time."""
        texts.append(hashlife.soup(8, seed=3, index=len(texts)).dumps("rle").encode())
        process.stdin.write(texts[-1])
        process.stdin.flush()
        return saved_soups(file) > 5

    wait_until(has_saved_some, process=process)
    process.kill()
    process.wait()
    texts += [pattern.dumps("rle").encode() for pattern in soups(50, 9)]

    def run(*options):
        return subprocess.check_output([*line, *options], input=b"".join(texts))

    assert run("--checkpoint", file) == run()
