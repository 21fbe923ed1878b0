"""Grids, lists and drawings, as people type them and as spreadsheets and NumPy save them."""

import io
import json
import re

import numpy as np
import pytest

import hashlife
from hashlife import HashlifeWarning, ParseError, Pattern
from hashlife.formats.loading import decoding
from tests.support import reference

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
ROWS = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
PAIRS = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]


def saved(array, **options):
    text = io.StringIO()
    np.savetxt(text, array, **options)
    return text.getvalue()


GRIDS = [
    "010\n001\n111",
    "01\n001\n111",
    "0 1 0\n0 0 1\n1 1 1",
    "  0  1  0 \n  0  0  1 \n  1  1  1 \n\n",
    "\t010\n\t001\n\t111",
    "0\t1\t0\n0\t0\t1\n1\t1\t1",
    "\t1\t\n\t\t1\n1\t1\t1",
    "0,1,0\n0,0,1\n1,1,1",
    "0, 1, 0,\n0, 0, 1,\n1, 1, 1,",
    "0,1,0\n\n0,0,1\n\n1,1,1\n\n",
    "0|1|0\n0|0|1\n1|1|1",
    ",1,\n,,1\n1,1,1",
    ",1\n,,1\n1,1,1",
    ",x,\n,,x\nx,x,x",
    ".,O,.\n.,.,O\nO,O,O",
    ".\tO\t.\n.\t.\tO\nO\tO\tO",
    '"0","1","0"\n"0","0","1"\n"1","1","1"',
    "sep=;\n0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
    "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
    "A,B,C\n0,1,0\n0,0,1\n1,1,1",
    "c0,c1,c2\n0,1,0\n0,0,1\n1,1,1",
    "0,1,2\n0,1,0\n0,0,1\n1,1,1",
    "1,2,3\n0,1,0\n0,0,1\n1,1,1",
    ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
    "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1",
    '"","V1","V2","V3"\n"1",0,1,0\n"2",0,0,1\n"3",1,1,1',
    "Glider\n010\n001\n111",
    "Glider,,\n,,\n0,1,0\n0,0,1\n1,1,1\n,,",
    "Glider,,\n,,\nA,B,C\n0,1,0\n0,0,1\n1,1,1",
    "id,0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
    "Generation 0\n0 1 0\n0 0 1\n1 1 1",
    "Glider,,\n0,1,0\n0,0,1\n1,1,1",
    "3 3\n010\n001\n111",
    "3\n3\n0 1 0\n0 0 1\n1 1 1",
    "3x3\n010\n001\n111",
    "3\n010\n001\n111",
    "3,3\n0,1,0\n0,0,1\n1,1,1",
    "10 10\n010\n001\n111",
    "width = 20\nheight = 20\n010\n001\n111",
    "10\n10\n0100000000\n0010000000\n1110000000\n" + "0000000000\n" * 7,
    "# A glider\n\n0 1 0  # top\n0 0 1  // middle\n1 1 1\n# The end!",
    "########\n# Glider\n########\n010\n001\n111",
    "!Name: Glider\n010\n001\n111",
    "% Glider\n0 1 0\n0 0 1\n1 1 1",
    str(ROWS),
    json.dumps(ROWS, indent=2),
    json.dumps({"grid": ROWS}),
    json.dumps(np.array(ROWS, bool).tolist()),
    "glider = [\n    [0, 1, 0],  # top\n    [0, 0, 1],\n    [1, 1, 1],\n]",
    "glider = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])",
    "{{0,1,0},\n {0,0,1},\n {1,1,1}};",
    "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
    "[['.', 'O', '.'], ['.', '.', 'O'], ['O', 'O', 'O']]",
    str(np.array(ROWS)),
    str(np.array(ROWS, float)),
    str(np.array(ROWS, bool)),
    repr(np.array(ROWS)),
    saved(ROWS),
    saved(ROWS, delimiter=",", header="a glider", footer="the end"),
    saved(ROWS, delimiter="\t", fmt="%.1f"),
    saved(ROWS, delimiter="", fmt="%d"),
]

LISTS = [
    "1 0\n2 1\n0 2\n1 2\n2 2",
    "1,0\n2,1\n0,2\n1,2\n2,2\n",
    "1;0\n2;1\n\n0;2\n1;2\n2;2\n1;0",
    " 1\t0\n +2\t1\n 0\t2\n 1\t2\n 2\t2",
    "x,y\n1,0\n2,1\n0,2\n1,2\n2,2",
    "X Y\n1 0\n2 1\n0 2\n1 2\n2 2",
    '"x","y"\n"1","0"\n"2","1"\n"0","2"\n"1","2"\n"2","2"',
    "x,y,\n1,0,\n2,1,\n0,2,\n1,2,\n2,2,",
    "y,x\n0,1\n1,2\n2,0\n2,1\n2,2",
    "row,col\n0,1\n1,2\n2,0\n2,1\n2,2",
    "Glider\nposX;posY\n1;0\n2;1\n0;2\n1;2\n2;2",
    ",x,y\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2",
    "x,y,alive\n0,0,0\n1,0,1\n2,1,1\n0,2,1\n1,2,1\n2,2,1",
    "5\n1 0\n2 1\n0 2\n1 2\n2 2",
    "20x20\n1 0\n2 1\n0 2\n1 2\n2 2",
    "20\n20\n1 0\n2 1\n0 2\n1 2\n2 2",
    "20 20\n5\n1 0\n2 1\n0 2\n1 2\n2 2",
    "20 20\nx y\n1 0\n2 1\n0 2\n1 2\n2 2",
    "# Glider\n1 0  # nose\n2 1\n# tail\n0 2\n1 2\n2 2",
    "(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)",
    "(1,0) (2,1) (0,2) (1,2) (2,2)",
    str(PAIRS),
    str(set(PAIRS)),
    f"GLIDER = {PAIRS}",
    json.dumps(PAIRS),
    json.dumps({"cells": PAIRS}, indent=2),
    str(np.array(PAIRS)),
    saved(PAIRS),
    saved(PAIRS, delimiter=",", fmt="%.1f", header="x,y"),
    saved(np.argwhere(ROWS), fmt="%d", header="row col"),
]

PICTURES = [
    "-X-\n--X\nXXX",
    "_#_\n__#\n###",
    "0*0\n00*\n***",
    "0#0\n00#\n###",
    "-1-\n--1\n111",
    "-0-\n--0\n000",
    ".0.\n..0\n000",
    " 1\n  1\n111",
    "□■□\n□□■\n■■■",
    "⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛",
    "    -O-\n    --O\n    OOO",
    "\t.*.\n\t..*\n\t***",
    ". o .\n. . o\no o o",
    "  - # -\n  - - #\n  # # #",
    "0 X 0\n0 0 X\nX X X",
    "3 3\n.O.\n..O\nOOO",
    "3 3\n\n.O.\n..O\nOOO",
    "3\n3\n-X-\n--X\nXXX",
    "10\n10\n.#\n..#\n###",
    "5x5\n #\n  #\n###",
    "3, 3\n. * .\n. . *\n* * *",
    "rows: 3\ncols: 3\n.X.\n..X\nXXX",
    "3\n3\n-X-\n--X\nXXX\n\nThis one is a glider.\nIt moves.",
    "# Glider\n3 3\n.#.\n..#\n###\n# It moves.",
    "########\n# Glider\n.#.\n..#\n###",
    "# Glider\n#\n.O.\n..O\nOOO",
    "# Glider\n\n-O-\n--O\nOOO",
    "!Name: Glider\n.X.\n..X\nXXX",
    "!Name: Glider\n. O .\n. . O\nO O O",
    "// Glider\n.O.\n..O\nOOO",
]

DBLIFES = [
    "! Glider\n.O\n2.O\n3O",
    "\n! Glider\n0k0h@!\n.O\n..O\n! tail\nOOO",
    "0h@!\n.O\n..O\nOOO",
]

MCELLS = [
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#SPEED 10\n#D Glider\n#L .A$..A$3A",
    "#MCell 2.0\n#L .A$2\n#L .B$\n#D in between\n#L 3A",
]

GLIDERS = {
    "grid": GRIDS,
    "coordinates": LISTS,
    "picture": PICTURES,
    "dblife": DBLIFES,
    "mcell": MCELLS,
}


@pytest.mark.parametrize(
    ("format", "text"), [(format, text) for format, texts in GLIDERS.items() for text in texts]
)
def test_ways_to_type_a_glider(format, text):
    document, detected, _ = decoding.decode(text, "<text>")
    assert (set(document.configuration.cells), detected) == (GLIDER, format)
    assert set(hashlife.loads(text.replace("\n", "\r\n"), format=format)) == GLIDER


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("000\n000", set()),
        ("0 0 0\n0 0 0", set()),
        ("0.0 0.0 0.0", set()),
        ("---\n---", set()),
        (",,,\n,,,", set()),
        ("x,y", set()),
        ("1 1 1\n1 1 1", {(x, y) for x in range(3) for y in range(2)}),
        ("000\n###\n000", {(0, 1), (1, 1), (2, 1)}),
        ("111\n-1-", {(0, 0), (1, 0), (2, 0), (1, 1)}),
        ("11\n1 1", {(0, 0), (1, 0), (0, 1), (2, 1)}),
        ("O O\nO O", {(0, 0), (2, 0), (0, 1), (2, 1)}),
        ("  .O\n  O.", {(3, 0), (2, 1)}),
        ("10\n01", {(0, 0), (1, 1)}),
        ("0\n1\n1", {(0, 1), (0, 2)}),
        (";1\n1;1", {(1, 0), (0, 1), (1, 1)}),
        ("x,y\n\u22124,9", {(-4, 9)}),
        ("3 3", {(3, 3)}),
        ("-1 -1\n-1 1", {(-1, -1), (-1, 1)}),
        ("x y\n0 1\n1 1", {(0, 1), (1, 1)}),
        ("# x y\n0 1\n1 1", {(0, 1), (1, 1)}),
        ("(0, 1), (1, 1)", {(0, 1), (1, 1)}),
        ("1 1\n0 1\n1 0\n0 0\n2 2", {(1, 1), (0, 1), (1, 0), (0, 0), (2, 2)}),
        ("#P 10 20\n1 2", {(11, 22)}),
        ("! far\n5k10h@!\n12.O\n\nO", {(2, -5), (-10, -3)}),
        ("2j3l@!\nO", {(3, 2)}),
    ],
)
def test_edge_cases(text, cells):
    assert set(hashlife.loads(text)) == cells


@pytest.mark.parametrize("text", ["0 1\n1 0\n1 1", "1,1\n1,1", "[[0, 1], [1, 1]]", "0 0"])
def test_two_columns_of_0_and_1_name_both_readings(text):
    with pytest.raises(ParseError, match="--from grid or --from coordinates"):
        hashlife.loads(text)
    rows = [[int(digit) for digit in pair] for pair in re.findall(r"(\d)\D+(\d)", text)]
    assert set(hashlife.loads(text, format="coordinates")) == set(map(tuple, rows))
    assert hashlife.loads(text, format="grid") == Pattern.from_numpy(np.array(rows))


@pytest.mark.parametrize(
    ("text", "doubtful", "remedy"),
    [
        ("20 30\n5 5\n5 6", (20, 30), "20x30\n5 5\n5 6"),
        ("0,1\n5,5\n5,6", (0, 1), "x,y\n5,5\n5,6"),
        ("5 5\n5 6\n-1 -1", (-1, -1), "5 5\n5 6"),
    ],
)
def test_a_pair_that_may_be_no_cell_names_both_readings(text, doubtful, remedy):
    with pytest.raises(ParseError, match=r"If it is a cell, use --from coordinates; if it is the"):
        hashlife.loads(text)
    assert set(hashlife.loads(text, format="coordinates")) == {doubtful, (5, 5), (5, 6)}
    assert set(hashlife.loads(remedy)) == {(5, 5), (5, 6)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("010\n021\n111", "2:2: expected 0 or 1, found '2'"),
        ("0,1,0\n0,nan,1", "2:3: expected 0 or 1, found 'nan'"),
        ("0 1 0\n0 0.5 1", "2:3: expected 0 or 1, found '0.5'"),
        ("0,a,0\n0,0,1\n1,1,1", "1:3: expected 0 or 1, found 'a'"),
        ("Infinity,1,0\n0,0,1", "1:1: expected 0 or 1, found 'Infinity'"),
        ("inf 1 0\n0 0 1", "1:1: expected 0 or 1, found 'inf'"),
        ("#DIV/0!,1,0\n0,0,1", "1:1: unexpected '#'"),
        ("x,y\n#N/A,7\n3,8", "2:1: unexpected '#'"),
        ("x,y\nabout 3,7\n3,8", "2:1: expected an x coordinate"),
        ("O10\n001\n111", "1:1: this line is neither a row of cells"),
        ("1 2 1\n0 1 0\n0 1 0", "1:1: this line is not a row of 0 and 1, nor a size"),
        ("10\n010\n001\n111", "1:1: this row has fewer than the 3 cells"),
        ("x,o,x\no,o,x", "1:3: expected 0 or 1, found 'o'"),
        ("0,#,0\n0,0,#", "1:3: unexpected '#'"),
        ("010\n\n001\n111", "3:1: this row may start a second pattern"),
        ("-X-\n\n-X-", "3:1: this row may start a second pattern"),
        ("[[[0,1,0]],[[1,1,1]]]", "1:1: expected a list of rows, found a list of several grids"),
        ("[[0 1 ... 1 0]\n [0 1 ... 1 0]]", "1:7: expected 0 or 1, found '...'"),
        ("4 5 6\n7 8 9", "2:6: expected rows of 0 and 1"),
        ("3 7\n3 8\n4", "3:2: expected a space and a y coordinate"),
        ("3 7\n3.5 8", "2:1: expected a whole number, found '3.5'"),
        ("2\n30 70\n30 80\n40 70", "1:1: this line is not a pair of coordinates"),
        ("x,y,state\n3,7,2", "2:1: expected a state of 0 or 1"),
        ("XOX\nOOX", "1:2: this drawing has both 'X' and 'O'"),
        ("-X-\n-*X", "2:2: this drawing has both 'X' and '*'"),
        ("-X-\n- X", "2:2: expected '-' for a dead cell, found a space"),
        (".#.\n#.a\n###", "3:1: a comment parts this row from those above"),
        ("# Glider\n#\n.#.\n..#\n###", "2:1: this line may be a row of live cells"),
        ("! c\n2.O\n3", "3:2: expected '.' or 'O'"),
        ("#MCell 4.20\n#L .A$\n#L 2b", "3:5: expected '.', 'A' or '$', found 'b'"),
        ("#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#L Aa$", "4:5: expected"),
        ("#MCell 4.20\n#GAME Vote for Life\n#RULE 46789\n#L A", "2:1: the rule is of MCell's"),
    ],
)
def test_what_is_unclear_is_refused_without_bad_advice(text, message):
    with pytest.raises(ParseError) as caught:
        hashlife.loads(text)
    assert str(caught.value).startswith(f"<text>:{message}")
    assert "--from" not in str(caught.value)


def test_the_advice_for_a_stray_first_line_gives_the_right_cells():
    text = "A small ship, by Guy\n.X.\n..X\nXXX"
    with pytest.raises(ParseError, match="begin it with '#C '"):
        hashlife.loads(text)
    assert set(hashlife.loads("#C " + text)) == GLIDER


@pytest.mark.parametrize("text", ["-X-\n--X\nXXX", "3 3\n.O.\n..O\nOOO", "010\n001\n111"])
def test_from_picture_knows_dead_cells_and_sizes(text):
    assert set(hashlife.loads(text, format="picture")) == GLIDER


@pytest.mark.parametrize("cells", ["010\n001\n111", "1 0\n2 1", "-X-\n--X", "2.O"])
def test_notes(cells):
    pattern = hashlife.loads(f"!Name: N\n!Author: A\n! One\n{cells}\n! Two")
    assert (pattern.name, pattern.author, pattern.comments) == ("N", "A", ("One", "Two"))


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 3\nbo$2bo$3o!\n#r 23/36\nx = 3, y = 1\n3o!",
        "bo$2bo$3o!\n2o$2o!",
        "!Name: Glider\n.O\n..O\nOOO\n\n!Name: Block\nOO\nOO",
        "#Life 1.05\n.*\n..*\n***\n#Life 1.05\n#P 9 9\n**\n**",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n#Life 1.06\n9 9",
        "[M2]\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n[M2]\n*$",
        "#MCell 4.20\n#L .A$..A$3A\n#MCell 4.20\n#L 3A",
        "xq4_456\nxs4_33",
        "010\n001\n111\n\n000\n101\n011",
        "0 1 0\n0 0 1\n1 1 1\n# next\n0 0 0\n1 0 1\n0 1 1",
        "-X-\n--X\nXXX\n\nXX--\nXX--",
    ],
)
def test_a_second_pattern_is_refused_and_the_first_can_be_named(text, tmp_path):
    with pytest.raises(ParseError, match="a second pattern starts here"):
        hashlife.loads(text)
    (tmp_path / "two").write_text(text)
    pattern = hashlife.load(f"{tmp_path}/two#1")
    assert (set(pattern), pattern.rule) == (GLIDER, "B3/S23")


def test_a_size_that_does_not_hold_the_drawing_gets_a_warning():
    with pytest.warns(HashlifeWarning, match="not a size that holds it"):
        assert set(hashlife.loads("2 2\n.O.\n..O\nOOO")) == GLIDER


def test_a_list_of_long_rows_on_one_line():
    for width in range(125, 135):
        array = np.eye(3, width, dtype=int)
        assert hashlife.loads(str(array.tolist())) == Pattern.from_numpy(array)


@pytest.mark.parametrize("format", ["grid", "coordinates"])
def test_a_large_array_from_numpy(format):
    cells = reference.soup(300, 200, 1)
    array = Pattern.from_cells(cells).to_numpy() if format == "grid" else sorted(cells)
    assert set(hashlife.loads(saved(array, delimiter=","))) == cells
