import pytest

import hashlife
from hashlife import library
from hashlife.cli.commands.patterns import table
from tests.support import records


def test_everything_is_listed_one_a_line(cli):
    lines = cli("patterns").stdout.splitlines()
    assert [line.split()[0] for line in lines] == [entry.slug for entry in library.entries()]


def test_columns_line_up(cli):
    assert cli("patterns", "B36/S23").stdout.splitlines() == [
        f"highlife-bomber      spaceship  {library.search('highlife bomber')[0].description}",
        f"highlife-replicator  growing    {library.search('highlife replicator')[0].description}",
    ]


@pytest.mark.parametrize(("columns", "widest"), [(50, 50), (1, 43)])
def test_descriptions_wrap_to_the_terminal(columns, widest):
    (acorn,) = entries = library.search("acorn")
    lines = list(table(entries, columns))
    assert max(map(len, lines)) <= widest
    assert lines[1].startswith(" " * len("acorn  methuselah  "))
    assert " ".join(line[19:] for line in lines) == acorn.description


def test_json(cli):
    assert records(cli("patterns", "gosper", "glider", "--kind", "gun", "--json"))[0] == {
        "name": "Gosper glider gun",
        "kind": "gun",
        "rule": "B3/S23",
        "description": hashlife.load("gosper-glider-gun").comments[0],
        "author": "Bill Gosper, 1970",
    }
    assert records(cli("patterns", "block", "--json"))[0]["author"] is None


@pytest.mark.parametrize("kind", ["still life", "still-life", "Still lifes"])
def test_kind(cli, kind):
    found = records(cli("patterns", "--kind", kind, "--json"))
    assert {record["kind"] for record in found} == {"still life"}


def test_an_unknown_kind_is_bad_usage(cli):
    result = cli("patterns", "--kind", "ship")
    assert result.exit_code == 2
    assert "'ship' is not a kind of pattern. Choose from still life, oscillator" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["zzz"], "no pattern matches 'zzz'\n"),
        (["zzz", "--json"], "no pattern matches 'zzz'\n"),
        (["\x1b[2J"], "no pattern matches '\\x1b[2J'\n"),
        (["pulsra"], "no pattern matches 'pulsra'. Did you mean pulsar?\n"),
        (
            ["acorn", "--kind", "gun"],
            "no pattern of the kind 'gun' matches 'acorn'. Try without --kind\n",
        ),
    ],
)
def test_nothing_matches(cli, arguments, message):
    result = cli("patterns", *arguments)
    assert (result.exit_code, result.stdout, result.stderr) == (1, "", message)
