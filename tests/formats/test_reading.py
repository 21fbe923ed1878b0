"""Files as people really have them, and as they should not."""

import pytest

import hashlife
from hashlife.support import grammars
from tests.support import reference

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
HEADER = "x = 3, y = 3, rule = B3/S23\n"

GLIDERS = [
    HEADER + "bo$2bo$3o!",
    HEADER + "bob$2bob$3o$!",
    HEADER + ".A$2.A$3A!",
    HEADER + "bx$2by$\nxxx!",
    HEADER + "b o $ 2 b o\t$ 3o !",
    HEADER + "bo$2\nbo$3o2!",
    HEADER + "bo$\n#C in the body!\n2bo$3o!",
    HEADER + "bz$2bz$3z!",
    "x = 3, y = 3, r = b3/s23\nbo$2bo$3o!",
    "y = 3, x = 3,\nbo$2bo$3o!",
    "x = 3; y = 3; rule = B3/S23;\nbo$2bo$3o!",
    "x = 3, y = 3, color = 255 0 0, skip = 10 bo$2bo$3o!",
    "#CXRLE Zoom=2 Pos=0,0\n#C older\n#CXRLE Pos=9,9\nbo$2bo$3o!",
    "# Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
    "#D no first line\n#P 1 0\n*\n.*\n#P 0 2\n***",
    "\n\n   #C a comment! \n   " + HEADER + "   bo$2bo$3o!",
    "x=3,y=3,rule=b3/s23\nbo$2bo$3o!",
    "X = 3 , Y = 3, Rule = 23/3 \nbo$2bo$3o!",
    "x = 0, y = 0\nbo$2bo$3o!",
    "x = 99999999999999999999999, y = 1\nbo$2bo$3o!",
    "x\xa0=\xa03,\xa0y\xa0=\xa03\nbo$2bo$3o!",
    "#P 5 5\n#R 7 7\n#\n#Ctext\nbo$2bo$3o!",
    "#r 23/36\n" + HEADER + "bo$2bo$3o!",
    "\ufeff" + HEADER + "bo$2bo$3o!",
    "bo$2bo$3o!",
    "!Name: Glider\n!\n.O.\n..O\nOOO\n",
    "\n!comment\n.O\n!between\n..O  \nOOO\n\n\n",
    "!comment\n.*\n..*\n***",
    "  !comment\n  .o\n  ..o\n  ooo",
    ".O\n..O\nOOO",
    "\t.O\n\t..o\n\t***",
    ".O\n!between\n..o\nOOO\n!",
    " #\n  #\n###",
    " O\n  O\nOOO",
    ".X.\n..X\nXXX",
    " █\n  █\n███",
    "#Life 1.05\n#D text\n#N\n#P 1 0\n*\n\n.*\n#P 0 2\n***\n#P 1 0\n*",
    "#Life 1.05\n.*\n..*\n***",
    "#Life 1.06\n#D text\n#N\n2 2\n1 0\n\n+2 1\n0 2\n1  2 \n1 0\n",
    "[M2] (golly 3.3)\n#C text\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "xq4_456",
]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", GLIDERS)
def test_ways_to_write_a_glider(text, newline):
    pattern = hashlife.loads(text.replace("\n", newline))
    assert (set(pattern), pattern.rule) == (GLIDER, "B3/S23")


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("2$o$$o3$2bo!", {(0, 2), (0, 4), (2, 7)}),
        ("1\n2bo!", {(12, 0)}),
        ("x = 1, y = 1\nb!", set()),
        ("x = 0, y = 0\n!", set()),
        ("#C first\n#CXRLE Pos=-5,7 Gen=12\nx = 2, y = 1\nbo!", {(-4, 7)}),
        ("!comment\n\nO\n\n.O\r\r\nO", {(0, 1), (1, 3), (0, 5)}),
        ("!only a comment", set()),
        ("#Life 1.05\n#P -3 -2\n.\n.*", {(-2, -1)}),
        ("#Life 1.05\n#P\n.*\n#P 4 4\n*\n#P \n.*\n#P", {(1, 0), (4, 4), (5, 5)}),
        ("#Life 1.06\n#P\n3 4\n5 6", {(3, 4), (5, 6)}),
        ("#Life 1.06\n-999999999999999999 5\n7 -1", {(-999999999999999999, 5), (7, -1)}),
        ("[M2]\n", set()),
        ("[M2]\n*$\n", {(-4, -3)}),
        ("[M2]\n1 1 0 0 1\n2 0 0 0 1\n", {(0, 1), (1, 2)}),
        ("xp2_1w1x1y11z2", {(0, 0), (3, 0), (7, 0), (13, 0), (0, 6)}),
        ("x = 3, y = 2, rule = B3/S23:T9,8\no!", {(-1, -1)}),
        ("x = 30, y = 2, rule = B3/S23:T9,8\no!", {(-4, -4)}),
        ("x = 0, y = 0, rule = B3/S23:P9,8\no!", {(-4, -4)}),
        ("#CXRLE Pos=0,0\nx = 3, y = 2, rule = B3/S23:T9,8\no!", {(0, 0)}),
    ],
)
def test_positions(text, cells):
    assert set(hashlife.loads(text)) == cells


@pytest.mark.parametrize(
    "text",
    [
        "#N Näme\n#O Author\n#C One\n#N Two\n#r 23/36\nx = 1, y = 1\no!",
        "#N Näme\n#O Author\n#COne\nx = 1, y = 1, rule = HighLife\no!\nTwo",
        "!Name: Näme\n!Author: Author\n!One\n! Two\n!Rule: B36/S23\nO",
        "[M2]\n#R B36/S23\n#N Näme\n#O Author\n#C One\n# Two\n*$",
        "#Life 1.05\n#D Name: Näme\n#D Author: Author\n#D One\n#D Two\n#R 23/36\n*",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_notes_in_any_encoding(tmp_path, text, encoding):
    (tmp_path / "file").write_text(text, encoding=encoding)
    pattern = hashlife.load(tmp_path / "file")
    assert (pattern.name, pattern.author, pattern.comments) == ("Näme", "Author", ("One", "Two"))
    assert (pattern.rule, pattern.population) == ("B36/S23", 1)


@pytest.mark.parametrize("note", ["爆官釜侧", "Планер", "글라이더", "90 µm ✅"])
def test_utf_8_is_never_taken_for_something_else(tmp_path, note):
    gun = hashlife.load("gosper-glider-gun")
    gun.with_notes(comments=[f"{gun.comments[0]} {note}"]).save(tmp_path / "gun.rle")
    assert hashlife.load(tmp_path / "gun.rle").comments[0].endswith(note)


def test_a_stray_line_before_the_header_is_passed_over():
    pattern = hashlife.loads("#N Blinker\nby John Conway\n#C Period 2\nx = 3, y = 1\n3o!")
    assert (pattern.name, pattern.comments, pattern.population) == ("Blinker", ("Period 2",), 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1:1: there is no pattern"),
        ("Dear Bob,\nhere it is.", "1:1: no pattern format begins with 'Dear Bob,'"),
        ("#C only a comment", "1:18: expected an RLE pattern"),
        ("#C not RLE\n2b3o", "2:5: expected an RLE pattern"),
        (HEADER + "bo$\n2bk$3o!", "3:3: expected 'b', 'o', '$' or '!', found 'k'"),
        (HEADER + "bo$\n#C é\n2b*!", "4:3: expected 'b', 'o', '$' or '!', found '*'"),
        (HEADER + "boé!", "2:3: expected 'b', 'o', '$' or '!', found 'é'"),
        (HEADER + "b0o!", "2:2: a run cannot have a count of 0"),
        (HEADER + "3 4o!", "2:3: expected 'b', 'o', '$' or '!', found '4'"),
        (HEADER + "o" + "9" * 19 + "o!", "2:2: a number may have at most 18 digits"),
        (HEADER + ("9" * 18 + "o") * 20 + "!", "2:20: an RLE pattern must be under 10^18"),
        (HEADER + "oB!", "2:2: there is no cell state 2 in a rule whose highest is 1"),
        (HEADER + "pA!", "2:1: there is no cell state 25"),
        ("x = 2, y = 1, rule = JvN29\nAB!", "2:2: 'JvN29' is one of Golly's von Neumann rules"),
        ("x = 3, y = ?\no!", "1:12: expected a number, found '?'"),
        ("x = 3, y = 3, rule = B9/S\no!", "1:22: 'B9/S' is not a valid rule"),
        ("#CXRLE Pos=1\no!", "1:13: expected ','"),
        ("#CXRLE Gen=" + "9" * 10**5 + "\no!", "1:12: a number may have at most"),
        ("!comment\n.O\n.X", "3:2: expected '.' for a dead cell or 'O' for a live one, found 'X'"),
        ("!comment\n.O\nO?O", "3:2: expected '.' for a dead cell"),
        ("!comment\n O\n  O\nOOO", "3:1: this row is not indented like the first"),
        ("!comment\nOO!", "2:3: expected '.' for a dead cell"),
        ("#\n\t#", "2:1: a tab has no fixed width"),
        ("#Life 1.05\n#P 0 0\n*x", "3:2: expected '.' or '*', found 'x'"),
        ("#Life 1.06\n1 2\n3", "3:2: expected a space and a y coordinate"),
        ("#Life 1.06\n1 2 3", "2:5: expected the end of the line, found '3'"),
        ("[M2]\n*$\n4 1 2 0 0", "3:5: node 2 has not been defined yet"),
        ("[M2]\n*$\n5 1 0 0 0", "3:3: node 1 is of level 3, but level 4 is needed here"),
        ("[M2]\n*$\n4 1 0 0", "3:8: expected a node number, found nothing more"),
        ("[M2]\n*********$", "2:9: a leaf has at most 8 rows of 8 cells"),
        ("[M2]\n$$$$$$$$*$", "2:9: a leaf has at most 8 rows of 8 cells"),
        ("[M2]\n999999999 0 0 0 0", "2:1: a level must be from 1 to 250000"),
        ("[M2]\n0 0 0 0 0", "2:1: a level must be from 1"),
        ("[M2]\n1 0 2 0 0", "2:5: there is no cell state 2"),
        ("[M2]\n#G soon\n*$", "2:4: expected a number, found 'soon'"),
        ("[M2]\n#G\n*$", "2:3: expected a number"),
        ("xs4_33y", "1:7: expected"),
    ],
    ids=lambda value: repr(value[-30:]),
)  # fmt: skip
def test_errors_give_line_and_column(text, message):
    with pytest.raises(hashlife.ParseError) as caught:
        hashlife.loads(text)
    assert str(caught.value).startswith(f"<text>:{message}")


@pytest.mark.parametrize(
    ("text", "warning", "cells"),
    [
        (HEADER + "bo$2bo$3o", "may be incomplete", GLIDER),
        ("x = 3, y = 1, rule = B3/S23:T2,1\n3o!", "dropped 1 of 3 cells", {(-1, 0), (0, 0)}),
    ],
)
def test_warnings(text, warning, cells):
    with pytest.warns(hashlife.HashlifeWarning, match=warning):
        assert set(hashlife.loads(text)) == cells


def test_a_named_format_overrides_detection():
    assert set(hashlife.loads(" a\n  b\ncd9", format="picture")) == GLIDER


def test_a_given_rule_replaces_even_a_broken_one():
    assert hashlife.loads("x = 1, y = 1, rule = B9\no!", rule="Seeds").rule == "B2/S"


@pytest.mark.filterwarnings("ignore:Golly puts cells")
def test_cost_follows_the_text_and_not_the_area():
    side = 10**17
    pattern = hashlife.loads(f"{side}o{side}$3b{side - 7}o!")
    assert (pattern.population, pattern.bounding_box) == (2 * side - 7, (0, 0, side, side + 1))
    assert pattern.dumps().endswith(f"\n{side}o{side}$3b{side - 7}o!\n")


@pytest.mark.parametrize(
    ("grammar", "top", "comment", "cells"),
    [
        ("rle", "", "#C a", "3o!"),
        ("plaintext", "", "!a", "OOO"),
        ("macrocell", "[M2]\n", "#C a", "***$"),
        ("life", "#Life 1.05\n", "#D a", "***"),
        ("mcell", "#MCell 4.20\n", "#D a", "#L 3A"),
        ("dblife", "", "!a", "3O"),
        ("grid", "", "# a", "0111"),
        ("coordinates", "", "# a", "5 5\n6 5\n7 5"),
        ("picture", "", "# a", "-XXX"),
    ],
)
def test_many_comments_are_few_tokens(grammar, top, comment, cells):
    """A token costs ten times as much as a line within one."""
    text = top + f"{comment}\n" * 20_000 + f"{cells}\n"
    assert len(grammars.parse(grammar, text).children) < 30
    pattern = hashlife.loads(text)
    assert (pattern.population, pattern.comments) == (3, ("a",) * 20_000)


@pytest.mark.parametrize("start", [0, 1, 31, 32, 33])
@pytest.mark.parametrize("length", [1, 9, 10, 31, 32, 33, 64, 95, 96, 200])
def test_runs_across_words(start, length):
    pattern = hashlife.loads(f"{'b' * start}{length}o{length}bo!")
    assert set(pattern) == reference.soup(length, 1, 0, start, density=1) | {
        (start + 2 * length, 0)
    }
