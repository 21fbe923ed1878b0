import tracemalloc
from pathlib import Path

import pytest

import hashlife
from hashlife import load
from hashlife.cli.commands.find import _print_json
from hashlife.support import limits
from tests.support import records

GUN = "gosper-glider-gun"


def test_the_table_and_the_json(cli):
    assert cli("find", GUN, "block").stdout.splitlines() == [
        "source   gosper-glider-gun",
        "count    2",
        "matches  (34, 2) identity",
        "         (0, 4) identity",
    ]
    (record,) = records(cli("find", "o$o$o!", "3o!", "--json"))
    match = {"x": 0, "y": 0, "orientation": "identity", "phase": 1}
    assert record == {"source": "o$o$o!", "count": 1, "matches": [match]}


def test_no_copy_is_not_an_error(cli):
    result = cli("find", GUN, "eater-1", "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    assert records(result) == [{"source": GUN, "count": 0, "matches": []}]


def test_a_vast_number_is_counted_and_the_first_listed(cli, monkeypatch):
    load(GUN)[30 * 10**20].save("stream.mc")
    assert cli("find", "stream.mc", "glider").stdout.endswith(f"and {10**20 - 20:,} more\n")
    monkeypatch.setattr(limits, "LISTED_MATCHES", 7)
    result = cli("find", "stream.mc", "glider", "--json")
    (record,) = records(result)
    assert (record["count"], len(record["matches"])) == (10**20, 7)
    assert "only the first 7" in result.stderr
    assert records(cli("find", "stream.mc", "glider", "--json", "--list", 0))[0]["matches"] == []


@pytest.mark.parametrize("options", [["--json"], ["--list", "2500"]])
def test_matches_are_printed_in_batches(cli, options):
    stream = load(GUN)[30 * 2500]
    stream.save("stream.mc")
    result = cli("find", "stream.mc", "glider", *options)
    matches = hashlife.find(stream, load("glider"))
    if "--json" in options:
        assert records(result)[0]["matches"] == [match._asdict() for match in matches]
    else:
        lines = result.stdout.splitlines()[2:]
        assert [line[9:].split(")")[0] for line in lines] == [
            f"({x:,}, {y:,}" for x, y, *_ in matches
        ]


def test_printing_ten_times_the_matches_takes_no_more_memory(monkeypatch):
    monkeypatch.setattr("click.echo", lambda *_, **__: None)
    monkeypatch.setattr("hashlife.cli.commands.find._MATCHES_AT_A_TIME", 100)
    matches = hashlife.find(load(GUN)["3e6"], load("glider"))
    peaks = []
    for listed in (300, 3000):
        tracemalloc.start()
        _print_json("stream", matches, listed, err=False)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 2 * peaks[0]


def test_replacing_deleting_and_extracting(cli):
    blocks = load("block").translate(34, 2) | load("block").translate(0, 4)
    tubs = load("tub").translate(34, 2) | load("tub").translate(0, 4)
    assert "count    2" in cli("find", GUN, "block", "--replace", "tub", "-o", "new.rle").stdout
    assert load("new.rle") == load(GUN) - blocks | tubs
    piped = cli("find", GUN, "block", "--replace", "!", "-o", "-")
    assert hashlife.loads(piped.stdout) == load(GUN) - blocks
    cli("find", GUN, "block", "-o", "blocks.mc")
    assert load("blocks.mc") == blocks


def test_the_options_for_reading_are_about_the_source(cli):
    Path("grid").write_text("11000\n11001\n")
    (record,) = records(cli("find", "grid", "block", "--from", "grid", "--board", 30, "--json"))
    assert record["matches"] == [{"x": -2, "y": -1, "orientation": "identity", "phase": 0}]


def test_an_object_with_more_states_may_be_bare_text(cli):
    Path("brain.rle").write_text("x = 9, y = 2, rule = /2/3\nBA5.2A$BA5.2A!")
    (record,) = records(cli("find", "brain.rle", "2A$2B!", "--json"))
    assert record["matches"] == [{"x": 0, "y": 0, "orientation": "rotate_90", "phase": 0}]


def test_swapped_arguments_get_a_hint(cli):
    assert "The pattern to search comes first" in cli("find", "block", GUN).stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (f"{GUN} block --replace tub", 2, "--replace needs -o"),
        ("- -", 2, "only one pattern"),
        (f"{GUN} !", 1, "has no cells"),
        (f"{GUN} blok", 1, "Did you mean block"),
        (f"{GUN} block --phases 0", 2, "--phases"),
    ],
)
def test_refusals(cli, arguments, status, message):
    result = cli("find", *arguments.split())
    assert (result.exit_code, message in result.stderr) == (status, True)
