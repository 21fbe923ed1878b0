"""No command replaces a file that the user did not mean it to."""

import gzip
import itertools
import os
import shlex
import subprocess
from pathlib import Path

import pytest

import hashlife
from tests.support import PROGRAM
from tests.support.systems import HAS_LINKS, WINDOWS, needs_links, needs_unix

GLIDER = "#N Mine\nx = 3, y = 3\nbo$2bo$3o!\n"
TABLE = "@RULE Fade\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n1,1,0,0,0,0\n"
MARKED = "x = 3, y = 1, rule = LifeHistory\nCBA!\n"
SEVERAL = f"{GLIDER}#N Other\nx = 3, y = 1\n3o!\n"
TIMELINE = (
    "[M2] (golly 3.3)\n#R B3/S23\n#FRAMES 2 0 1^0\n"
    "***$\n4 0 0 0 1\n#FRAME 0 2\n*$*$*$\n4 0 0 0 3\n#FRAME 1 4\n"
)

# A file's name and content, and a command that would lose some of it by reading IN and writing OUT.
LOSSES = [
    ("a.csv", "0,1,1\n1,1,0\n0,1,0\n", "plot IN 9 -o OUT"),
    ("a.csv", "0,1,1\n1,1,0\n0,1,0\n", "plot glider IN 9 -o OUT"),
    ("a.svg", GLIDER, "render IN -o OUT"),
    ("a.rle", GLIDER, "ant 9 --start IN -o OUT"),
    ("a.png", GLIDER, "ant 9 --start IN -o OUT"),
    ("a.rle", GLIDER, "find IN block -o OUT"),
    ("a.rle", GLIDER, "find gosper-glider-gun IN --replace block -o OUT"),
    ("a.rle", GLIDER, "find gosper-glider-gun block --replace IN -o OUT"),
    ("a.rle", GLIDER, "advance IN 4 --region 0,0,2,2 -o OUT"),
    ("a.rle", GLIDER, "advance IN 4 --bare -o OUT"),
    ("a.rle", GLIDER, "convert IN OUT --bare"),
    ("a.rle", GLIDER, "convert IN OUT --rule B36/S23"),
    ("a.txt", GLIDER, "convert IN OUT --to apgcode"),
    ("a.txt", MARKED, "convert IN OUT --to plaintext"),
    ("a.rle", MARKED, "convert IN OUT --no-markings"),
    ("a.rle", MARKED, "advance IN 1 --rule Life -o OUT"),
    ("a.rle", SEVERAL, "convert IN#2 OUT"),
    ("a.rle", SEVERAL, "advance IN#1 4 -o OUT"),
    ("a.rle", f"Look what I found:\n\n{GLIDER}\nIt took me years.\n", "convert IN OUT"),
    ("a.mc", TIMELINE, "convert IN#1 OUT"),
    ("Fade.rule", TABLE, "soup 4 --rule IN --to rle -o OUT"),
    ("Fade.rule", TABLE, "convert glider --rule IN --to rle -o OUT"),
    ("a.rle", GLIDER, "soup 4 --to plaintext -o OUT"),
    ("a.mcl", GLIDER, "ant 4 --to rle -o OUT"),
    ("a.cells", "OOO\n", "advance glider 4 --to rle -o OUT"),
]
SPELLINGS = ["{}", "./{}", "folder/../{}", "hard/{}"]
SPELLINGS += ["soft/{}", "here/{}"] if HAS_LINKS else []
SPELLINGS += ["FOLDER\\..\\{}"] if WINDOWS else []


def make(name, content):
    """A file that each of the spellings leads to."""
    Path(name).write_text(content)
    for folder in ("folder", "soft", "hard"):
        Path(folder).mkdir()
    Path("hard", name).hardlink_to(name)
    if HAS_LINKS:
        Path("soft", name).symlink_to(Path(name).absolute())
        Path("here").symlink_to(".")


def contents():
    paths = [Path(folder, name) for folder, _, names in os.walk(".") for name in names]
    return {path: path.read_bytes() for path in paths}


@pytest.mark.parametrize(("name", "content", "line"), LOSSES, ids=[case[2] for case in LOSSES])
def test_nothing_is_lost_by_any_names_of_a_file_until_it_is_forced(cli, name, content, line):
    make(name, content)
    before = contents()
    for source, output in itertools.pairwise([SPELLINGS[0], *SPELLINGS, "{}", "hard/{}", "{}"]):
        words = line.replace("IN", source.format(name)).replace("OUT", output.format(name)).split()
        result = cli(*words)
        assert (result.exit_code, contents()) == (1, before), words
        assert "not replaced" in result.stderr
    assert cli(*words, "--force").exit_code == 0
    assert Path(name).read_bytes() != content.encode()


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("plot - 9 -o a.csv", 1),
        pytest.param("plot /dev/stdin 9 -o a.csv", 1, marks=needs_unix("/dev/stdin")),
        pytest.param("advance - 2 -o a.csv", 0, marks=needs_unix("way to replace an open file")),
    ],
)
def test_standard_input_is_known_by_its_file(tmp_path, line, status):
    file = tmp_path / "a.csv"
    file.write_text("1,1,1\n0,0,0\n0,0,0\n")
    with file.open() as stream:
        done = subprocess.run([*PROGRAM, *line.split()], stdin=stream, cwd=tmp_path)
    assert (done.returncode, hashlife.load(file).population) == (status, 3)


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.cells", "a.lif", "a.rle.gz"])
@pytest.mark.parametrize(
    ("line", "change"),
    [
        ("convert IN ./IN", lambda pattern: pattern),
        ("advance IN 4 -o IN", lambda pattern: pattern.advance(4)),
        ("find IN glider --replace ! -o IN", lambda pattern: pattern.crop(0, 0, 0, 0)),
    ],
)
def test_the_whole_pattern_may_replace_its_source(cli, name, line, change):
    hashlife.loads(GLIDER).save(name)
    before = hashlife.load(name)
    assert cli(*shlex.split(line.replace("IN", name))).exit_code == 0
    assert (hashlife.load(name), hashlife.load(name).name) == (change(before), "Mine")


@pytest.mark.parametrize(
    "name",
    [
        "g{generation}.rle",
        "./g{generation:01}.rle",
        pytest.param("l{generation}.rle", marks=needs_links),
    ],
)
def test_a_numbered_name_never_comes_to_the_source(cli, name):
    Path("g20.rle").write_text(GLIDER)
    if HAS_LINKS:
        Path("l20.rle").symlink_to("g20.rle")
    before = contents()
    assert "not replaced" in cli("advance", "g20.rle", 30, "--every", 10, "-o", name).stderr
    assert contents() == before
    for _ in range(2):
        assert cli("advance", "g20.rle", 30, "--every", 15, "-o", name).exit_code == 0
    assert Path("g20.rle").read_text() == GLIDER


@pytest.mark.parametrize("extension", ["rle", "txt", "lif"])
@pytest.mark.parametrize("format", ["rle", "plaintext", "life105"])
def test_two_files_from_a_wildcard_both_survive(cli, extension, format):
    Path(f"a.{extension}").write_text("3o!")
    Path(f"b.{extension}").write_text(GLIDER)
    before = contents()
    assert cli("convert", *sorted(before), "--to", format).exit_code == 1
    assert contents() == before


def test_a_file_that_is_named_as_the_output_is_replaced(cli):
    Path("a.txt").write_text("3o!")
    for words in (["b.rle"], ["-o", "b.txt", "--to", "rle"], ["b.out", "--to", "rle"]):
        output = Path(next(word for word in words if "." in word))
        output.write_text(GLIDER)
        assert cli("convert", "a.txt", *words).exit_code == 0
        assert hashlife.load(output).population == 3


def test_into_writes_nothing_if_it_would_change_a_file(cli):
    Path("b.rle.gz").write_bytes(gzip.compress(GLIDER.encode()))
    options = ["--into", "out", "--to", "plaintext"]
    assert cli("convert", "b.rle.gz", "-", *options, input="3o!").exit_code == 0
    assert cli("convert", "block", "b.rle.gz", "-", *options, input="3o!").exit_code == 0
    Path("out/b.cells").write_text(Path("out/b.cells").read_text() + "!My remark\n")
    before = contents()
    result = cli("convert", "acorn", "b.rle.gz", *options)
    assert (result.exit_code, contents()) == (1, before)
    assert result.stderr.startswith(f"{Path('out/b.cells')}: not replaced")
    assert cli("convert", "acorn", "b.rle.gz", *options, "--force").exit_code == 0
    assert "remark" not in Path("out/b.cells").read_text()
