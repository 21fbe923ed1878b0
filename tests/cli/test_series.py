"""Reports along the way: --every, --doubling, --absolute, --region and `Pattern.run`."""

import json
import os
import subprocess
from itertools import islice
from pathlib import Path

import pytest

import hashlife
from tests.support import PROGRAM, records, reference
from tests.support.waiting import read_line

ACORN = hashlife.load("acorn")


def acorn_at(generation):
    return reference.run(set(ACORN), generation)


@pytest.mark.parametrize(
    ("arguments", "generations"),
    [
        ("25 --every 10", [17, 27, 32]),
        ("20 --every 10", [17, 27]),
        ("5 --every 10", [12]),
        ("0 --every 10", [7]),
        ("10 --doubling", [8, 9, 11, 15, 17]),
        ("4 --doubling", [8, 9, 11]),
        ("25 --absolute", [25]),
        ("7 --absolute", [7]),
        ("25 --absolute --every 10", [10, 20, 25]),
        ("25 --absolute --doubling", [8, 16, 25]),
    ],
)
@pytest.mark.parametrize("saving", ["", "--checkpoint run.mc"])
def test_each_stop_has_a_row_and_a_file(cli, arguments, generations, saving):
    ACORN[7].save("start.mc")
    result = cli(*f"advance start.mc {arguments} {saving} --json -o g{{generation}}.mc".split())
    assert result.exit_code == 0
    assert [row["generation"] for row in records(result)] == generations
    assert len(list(Path().glob("g*"))) == len(generations)
    for row in records(result):
        cells = acorn_at(row["generation"])
        assert row["population"] == len(cells)
        assert row["bounding_box"] == list(reference.box(cells))
        assert set(hashlife.load(f"g{row['generation']}.mc")) == cells


def test_rows_for_people_are_a_table(cli):
    assert cli("advance", "diehard", 130, "--every", 128).stdout.splitlines() == [
        "generation       population  bounding box",
        "       128                3  {2} x {3} at ({0}, {1})".format(
            *reference.box(reference.run(set(hashlife.load("diehard")), 128))
        ),
        "       130                0",
    ]


def test_a_row_is_printed_while_the_run_goes_on():
    command = [*PROGRAM, "advance", "acorn", "2^40", "--rule", "B234/S1", "--doubling", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert json.loads(read_line(process.stdout))["generation"] == 1
        finally:
            process.kill()


def test_an_unnumbered_output_gets_only_the_end(cli):
    result = cli("advance", "acorn", 20, "--every", 10, "-o", "-")
    assert result.stdout == ACORN[20].dumps()
    assert len(result.stderr.splitlines()) == 3


def test_numbers_can_be_padded_and_other_braces_are_kept(cli):
    cli("advance", "acorn", 10, "--every", 5, "-o", "{a}{generation:03}.rle")
    assert sorted(os.listdir()) == ["{a}005.rle", "{a}010.rle"]


def test_a_region_limits_what_is_written_but_not_the_run(cli):
    result = cli("advance", "acorn", 60, "--region", "-5,-2,9,6", "-o", "part.mc", "--json")
    cells = acorn_at(60)
    inside = {(x, y) for x, y in cells if -5 <= x < 4 and -2 <= y < 4}
    assert set() < inside < cells
    assert set(hashlife.load("part.mc")) == inside
    assert records(result)[0]["population"] == len(cells)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("9 --every 0", 2, "at least 1"),
        ("9 --every 2 --doubling", 2, "not both"),
        ("9 --region 0,0,4,4", 2, "--region needs -o"),
        ("9 --region 0,0,4 -o x.rle", 2, "is not a region"),
        ("9 --every 2 -o g{generation}", 2, "cannot tell the format"),
        ("9 --every 2 -o {generation}/g.mc", 1, "there is no folder"),
        ("2^1000 --doubling -o g{generation}.mc", 1, "too long"),
        ("6 --absolute", 1, "at generation 7, which is past 6"),
    ],
)
def test_bad_requests_are_refused_before_the_run(cli, arguments, status, message):
    result = cli("advance", "-", *arguments.split(), input=ACORN[7].dumps("macrocell"))
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("options", "counts"),
    [({}, [1, 2, 3, 4, 5]), ({"every": "2^1"}, [2, 4, 5]), ({"doubling": True}, [1, 2, 4, 5])],
)
@pytest.mark.parametrize("rule", ["B3/S23", "B03/S23", "B3/S23:T12,12"])
def test_run_yields_each_pattern(options, counts, rule):
    start = ACORN.translate(-3, 0).with_rule(rule)[1]
    patterns = list(start.run(5, **options))
    assert [pattern.generation - 1 for pattern in patterns] == counts
    for count, pattern in zip(counts, patterns, strict=True):
        assert set(pattern) == reference.run_rule(set(start), count, rule, first_generation=1)
        assert pattern.name == "Acorn"


def test_run_works_out_only_what_is_asked_for():
    assert [set(later) for later in islice(ACORN.run("2^999"), 2)] == [acorn_at(1), acorn_at(2)]


@pytest.mark.parametrize(
    "options", [{"every": 0}, {"every": 1.5}, {"every": 2, "doubling": True}, {"progress": 1}]
)
def test_run_checks_its_arguments_at_once(options):
    with pytest.raises(hashlife.ArgumentError):
        ACORN.run(9, **options)


@pytest.mark.parametrize(
    "arguments",
    [
        "diehard 150 --every 1",
        "far{.mc 100 --every 3 --absolute",
        "gosper-glider-gun 1200 --every 7 --checkpoint run.mc",
        "acorn 40 --every 1 --rule B01578/S01",
        "wire.rle 100 --every 7",
    ],
)
@pytest.mark.parametrize("form", ["", "--json"])
def test_rows_are_the_same_whether_or_not_their_cells_are_made(cli, arguments, form):
    ACORN[7].translate(-(10**15), 999_990).save("far{.mc")
    Path("wire.rle").write_text("x = 9, y = 3, rule = WireWorld\n.BA$C2.6C$.2C!")
    outlined = cli(*f"advance {arguments} {form}".split())
    Path("run.mc").unlink(missing_ok=True)
    made = cli(*f"advance {arguments} {form} -o g{{generation}}.mc".split())
    assert outlined.exit_code == made.exit_code == 0
    assert outlined.stdout == made.stdout
    assert len(outlined.stdout.splitlines()) >= len(list(Path().glob("g*"))) > 10
