"""The mistakes that people make, and what they are told."""

import shlex
from pathlib import Path

import numpy as np
import pytest

import hashlife
from hashlife import ArgumentError, Pattern, load
from tests.support import records

# What is typed, and the line that the hint offers instead.
CORRECTIONS = {
    "glider advance 4": "advance glider 4",
    "--rule HighLife advance glider 4": "advance --rule HighLife glider 4",
    "advance 100 glider": "advance glider 100",
    "advance 100 glider --json": "advance glider 100 --json",
    "advance 100": "advance glider 100",
    "advance acorn": "advance acorn 100",
    "render 4 glider": "render glider 4",
    "plot 9 glider": "plot glider 9",
    "plot acorn diehard": "plot acorn diehard 100",
    "plot acorn 9 diehard": "plot acorn diehard 9",
    "plot acorn diehard 9 x.csv": "plot acorn diehard 9 -o x.csv",
    "ant LLRR": "ant 100 --rule LLRR",
    "convert new.rle glider": "convert glider new.rle",
    "advance glider 4 -o x.png": "render glider 4 -o x.png",
    "advance glider -g 4 -o x.SVG": "render glider 4 -o x.SVG",
    "advance glider 4 x.png": "render glider 4 -o x.png",
    "advance glider 4 -o x.jpg": "render glider 4 -o picture.png",
    "convert glider x.png": "render glider -o x.png",
    "render glider -g 4 -o x.rle": "advance glider 4 -o x.rle",
    "advance glider 4 x.rle": "advance glider 4 -o x.rle",
    "render glider x.png": "render glider -o x.png",
    "soup x.rle": "soup -o x.rle",
    "soup 16 8": "soup 16x8",
    "convert glider plaintext": "convert glider --to plaintext",
    "advance glider 4 HighLife": "advance glider 4 --rule HighLife",
    "advance glider B36/S23 4": "advance glider 4 --rule B36/S23",
    "ant LLRR 100": "ant 100 --rule LLRR",
    "find glider block tub -o x.rle": "find glider block -o x.rle --replace tub",
    "advance gosper glider gun 9": "advance 'gosper glider gun' 9",
    "advance my file.rle 3": "advance 'my file.rle' 3",
    "advance glider 1 000 000": "advance glider 1000000",
    "advance glider 2 ^ 10": "advance glider '2^10'",
}

HINTS = {
    "advnce glider 4": "Did you mean advance?",
    "Render glider": "Did you mean render?",
    "run glider 4": "Did you mean advance?",
    "help lifspan": "Did you mean lifespan?",
    "-v": "Did you mean --version?",
    "glider": "A command comes first, as in hashlife play glider",
    "advance glider 4 --rule highlfe": "Did you mean HighLife?",
    "advance glider 4 --rule DAYNIGHT": "Did you mean Day & Night?",
    "advance glider 4 --rule B3,S23": "as in B3/S23",
    "advance glider 4 --rul Life": "--rule",
    "advance glider 4 -rule Life": "A long option has two dashes: --rule",
    "advance glider 4 -output x.rle": "A long option has two dashes: --output",
    "advance glider 4 -r Life": "The option is called --rule\n",
    "advance glider 4 --out x.rle": "The option is called -o\n",
    "advance glider --steps 4": "The option is called -g\n",
    "convert glider --format rle": "The option is called --to\n",
    "convert glider --to cells": "--to plaintext\n",
    "convert glider --to RLE": "--to rle\n",
    "plot acorn gosper glider gun 9": "needs quotes: 'gosper glider gun'\n",
    "info gosper glider gun": "needs quotes: 'gosper glider gun'\n",
    "rewind glider 4": "Python package: hashlife.rewind",
    "find glider block -g 4 --to": "use hashlife advance",
    "advance glider -5 --steps": "The option is called -g\n",
    "render glider -region 0,0,4,4": "A long option has two dashes: --region",
    "search -g 9": "goes after --soups",
    "advance glider 1e-3": "an exponent cannot be negative",
    "advance glider 1.5": "it is not a whole number. Write 1 or 2",
    "advance glider 100.0": "Write 100\n",
    "advance glider 1.000.000": "Write 1,000,000",
    "advance glider 2.5M": "Write 2.5e6",
    "advance glider ten": "it is not a number",
    "advance glider -5": "cannot be negative\nHint: A pattern runs only forwards",
    "render glider -g -1e3": "cannot be negative\nHint: A pattern runs only forwards",
    "ant -5": "a count cannot be negative",
    "advance glider 4 -g 4": "give the count once",
    "play glider 4 --generations=4": "give the count once",
    "lifespan blinker 1000": "write --limit 1000",
    "identify blinker -g 1000": "use --limit",
    "info glider -g 5": "use hashlife advance",
    "info glider 5": "use hashlife advance SOURCE 5",
    "render 4": "The SOURCE comes first",
    "play highlife": "write --rule highlife",
    "soup -o x.png": "hashlife render - -o x.png",
    "soup --density 30": "--density 0.3",
    "search 1 --density 5%": "--density 0.05",
}


@pytest.mark.parametrize(("typed", "meant"), CORRECTIONS.items())
def test_the_hint_is_a_command_line_that_works(cli, typed, meant):
    Path("my file.rle").write_text("3o!")
    result = cli(*shlex.split(typed))
    assert result.exit_code == 2
    hint = result.stderr.splitlines()[-1]
    assert hint.startswith("Hint: ")
    assert hint.endswith(f" hashlife {meant}")
    assert [path.name for path in Path().iterdir()] == ["my file.rle"]
    assert cli(*shlex.split(meant)).exit_code == 0


@pytest.mark.parametrize(("typed", "hint"), HINTS.items())
def test_other_hints(cli, typed, hint):
    result = cli(*typed.split())
    assert result.exit_code in (1, 2)
    assert hint in result.stderr


@pytest.mark.parametrize(
    "typed",
    [
        "xyzzy",
        "advance glider 4 --xyzzy x.rle",
        "plot acorn diehard 9 --follow",
        "plot acorn diehard 9 -o x.zzz",
        "advance glider 4 --every 0",
        "advance glider -g 4 --to rle",
        "convert a.rle b.rle c.rle",
        "find a.rle b.rle --replace c.rle",
        "render glider 4 --follow -o x.png",
    ],
)
def test_no_hint_is_made_up(cli, typed):
    result = cli(*typed.split())
    assert result.exit_code == 2
    assert "Hint" not in result.stderr


def test_a_file_that_exists_is_never_offered_as_the_output(cli):
    Path("other.rle").write_text("3o!")
    assert "-o other.rle" not in cli("advance", "glider", "other.rle", 4).stderr


@pytest.mark.parametrize(
    "line",
    [
        "advance acorn {} --json",
        "render acorn {}",
        "plot acorn {} -o -",
        "plot acorn diehard {} -o -",
        "play acorn {} --delay 0",
        "play {} --delay 0 --seed 1 --size 6",
        "ant {} --json",
    ],
)
def test_the_count_may_be_given_either_way(cli, line):
    spellings = ["2^3", "-g 8", "-g8", "--generations 8", "--generations=8", "-g 1 -g 8"]
    results = [cli(*line.format(spelling).split()) for spelling in spellings]
    assert {(result.exit_code, result.stdout) for result in results} == {(0, results[0].stdout)}
    assert cli(*line.format(7).split()).stdout != results[0].stdout
    assert {"-g,", "COUNT"} <= set(cli(line.split()[0], "--help").stdout.split())


def test_the_number_of_soups_may_be_given_either_way(cli):
    (record,) = records(cli("search", 3, "--seed", 1, "--workers", 1, "--json"))
    assert record["soups"] == 3


def test_sources_with_odd_names_still_work(cli):
    for name in ("100", "-g", "-5"):
        Path(name).write_text("3o!")
    for typed in ("100 1", "100 -g 1", "-g 1 -- -g", "-- -5 1", "- -g 1"):
        (record,) = records(cli("advance", "--json", *typed.split(), input="3o!"))
        assert (record["generation"], record["population"]) == (1, 3)
    assert "population 3" in cli("play", "100", "-g", 0).stdout


def test_help_is_also_a_word(cli):
    assert cli("help").stdout == cli("--help").stdout
    assert cli("help", "advance").stdout == cli("advance", "--help").stdout


def test_a_soup_with_nowhere_to_go_is_shown(cli):
    result = cli("soup", "12x7", "--seed", 3)
    summary, picture = result.stdout.split("\n\n")
    rows = picture.split()
    shown = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "o"}
    assert shown == set(hashlife.soup((12, 7), seed=3))
    assert not result.stderr
    assert cli("soup", "12x7", "--seed", 3, "-o", "soup.rle").output == summary + "\n"
    assert len(cli("soup", "--json").output.splitlines()) == 1


@pytest.mark.parametrize(
    ("call", "hint"),
    [
        (lambda: Pattern("bo$2bo$3o!"), "Use hashlife.load('bo$2bo$3o!')"),
        (lambda: Pattern("x = 3, y = 1\n3o!"), "Use hashlife.loads(text)"),
        (lambda: Pattern([(0, 0)], rule="HighLife"), "Use Pattern.from_cells"),
        (lambda: Pattern(np.ones((2, 2))), "Use Pattern.from_numpy"),
        (lambda: Pattern(), "Use hashlife.load for"),
        (lambda: load("glider")[-5], "see hashlife.rewind"),
        (lambda: load("glider")[1.5], "must be an integer, not float"),
        (lambda: load("glider")[1e6], "Write 1_000_000"),
        (lambda: load("glider")[1e30], "Write 10**30"),
        (lambda: load("glider")[2.5e30], "Write 25 * 10**29"),
        (lambda: load("glider").save("glider.png"), "hashlife.draw"),
        (lambda: hashlife.identify("glider"), "hashlife.load"),
        (lambda: hashlife.rewind(9, load("glider")), "must be a Pattern, not int"),
        (lambda: load([(0, 0)]), "Pattern.from_cells"),
    ],
)
def test_in_python(call, hint):
    with pytest.raises(ArgumentError) as caught:
        call()
    assert hint in str(caught.value)
