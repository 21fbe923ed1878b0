"""Rule files as people write them, and the mistakes in them."""

import random
import warnings

import pytest

from hashlife import HashlifeError, HashlifeWarning, LimitError, ParseError
from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.engine.running import advance
from hashlife.rules.families.rule_table.rule import read_rule
from hashlife.rules.families.rule_table.source import Source
from hashlife.rules.tables.finding import BUILT_IN_TABLES
from tests.support import table_reference as plain

HEAD = "@RULE Test\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
TABLE = HEAD + "var a={1,2}\n0,a,0,0,0,a\n1,0,0,0,0,2\n"
TREE = "@RULE Test\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n"
TREE += "1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"


def read(text):
    read_rule.cache_clear()  # Only a first reading warns.
    return read_rule(Source.of(text, "Test.rule"))


@pytest.mark.parametrize(
    "text",
    [
        TABLE.replace("\n", "\r\n"),
        TABLE.replace("\n", "\r"),
        TABLE.rstrip(),
        TABLE + "\x1a",
        TABLE.replace("\n", " # note\n\n\t "),
        TABLE.replace(",", " ,\xa0").replace(":", " : ").replace("=", " = "),
        TABLE.replace(",", "\t"),
        TABLE.replace("neighborhood:vonNeumann", "Neighbourhood:VonNeumann"),
        TABLE.replace("={1,2}", " 1,2,1"),
        TABLE.replace("var a={1,2}", "var a={1}\nvar a={a,2}"),
        TABLE.replace("1,0,0,0,0,2", "100002"),
        TABLE.replace("n_states:3\n", "") + "n_states:3\n",
        "\n# A rule\n" + TABLE.replace("@TABLE", "About it:\n var x\n@TABLE comes next\n@TABLE"),
        TABLE + '@NAMES\n0 dead\n@ICONS\nXPM\n/* colors */\n". c #000000"\n',
        TABLE + TREE.removeprefix("@RULE Test\n"),
    ],
)
def test_ways_of_writing_one_table(text):
    assert read(text) == read(TABLE)


def test_tables_that_differ_are_not_equal():
    assert read(TABLE.replace("rotate4", "none")) != read(TABLE)


MISTAKES = [
    ("B3/S23\n", 1, 1, "'@RULE'"),
    ("@RULE\n", 1, 6, "a name"),
    ("@RULE Te\x07st\n", 1, 7, "control character"),
    ("@RULE Test\nOnly words.\n", 1, 7, "no @TABLE or @TREE"),
    (HEAD.replace("n_states:3\n", ""), 2, 1, "n_states"),
    (HEAD.replace(":3", ":257"), 3, 10, "from 2 to 256"),
    (HEAD.replace(":3", ":" + "9" * 5000), 3, 10, "from 2 to 256"),
    (HEAD.replace(":3", " 3"), 3, 10, "expected ':'"),
    (HEAD.replace("vonNeumann", "Margolus"), 4, 14, "one of vonNeumann, Moore"),
    (HEAD.replace("rotate4", "rotate8"), 5, 12, "not 'rotate8'"),
    (HEAD + "var a={1,3}\n", 6, 10, "from 0 to 2"),
    (HEAD + "var a={}\n", 6, 8, "expected a name or a number"),
    (HEAD + "0,1,b,0,0,1\nvar b={1}\n", 6, 5, "'b' is no state"),
    (HEAD + "0,1,0,0,1\n", 6, 1, "6 entries, not 5"),
    (HEAD + ",\n", 6, 1, "6 entries, not 0"),
    (HEAD + "010031\n", 6, 5, "from 0 to 2"),
    (HEAD.replace(":3", ":11") + "010001\n", 6, 1, "needs commas"),
    (HEAD + "symmetry:none\n", 6, 1, "a setting, a variable or a transition"),
    (TABLE + "0,1,0,0,0,a\n", 9, 11, "one of the inputs"),
    (TREE.replace("num_nodes=5\n", ""), 2, 1, "num_nodes"),
    (TREE.replace("=4", "=6"), 4, 15, "4 or 8"),
    (TREE.replace("=5", "=6"), 5, 11, "has 5 nodes"),
    (TREE.replace("1 0 1", "1 0 2"), 6, 5, "from 0 to 1"),
    (TREE.replace("1 0 1", "2 0 0"), 6, 1, "depth 1"),
    (TREE.replace("2 0 0", "2 0"), 7, 1, "2 children, not 1"),
    (TREE.replace("3 1 1", "3 1 2"), 8, 5, "an earlier node"),
    (TREE.replace("3 1 1", "3 1 0"), 8, 5, "of depth 1, not 2"),
    (TREE.replace("5 3 3", "4 2 2"), 10, 1, "the root"),
]


@pytest.mark.parametrize(("text", "line", "column", "words"), MISTAKES, ids=range(len(MISTAKES)))
def test_a_mistake_has_a_line_and_a_column(text, line, column, words):
    with pytest.raises(ParseError, match=words) as caught:
        read(text)
    assert str(caught.value).startswith(f"Test.rule:{line}:{column}: ")


def test_what_golly_passes_over_gets_a_warning():
    with pytest.warns(HashlifeWarning, match="Test.rule:8:13: ignored"):
        assert read(TABLE.replace("0,0,2", "0,0,2,1")) == read(TABLE)
    with pytest.warns(HashlifeWarning, match="Test.rule:9:12: symmetries is set again"):
        assert read(TABLE + "symmetries:none\n") == read(TABLE.replace("rotate4", "none"))


def wide_table(symmetry, *transitions):
    variables = dict.fromkeys("abcd", range(256))
    return plain.Table(256, "Moore", symmetry, variables, transitions).text("Test")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (wide_table("none", "aabbccdd11"), 10),  # 256^4 choices
        (wide_table("rotate8reflect", "aabb111111"), 10),  # 256^2 choices in 16 orders
        (wide_table("permute", *["1123456782"] * 30), 34),  # 40,320 orders each
    ],
    ids=["variables", "both", "symmetry"],
)
def test_a_table_that_would_expand_too_far_is_refused(text, line):
    with pytest.raises(LimitError, match=f"Test.rule:{line}:1: .* 1,000,000 transitions"):
        read(text)


def test_variables_that_occur_once_cost_nothing():
    rule = read(wide_table("permute", "1abcd00002"))
    start = Configuration.of_states(States.of([(0, 0, 1), (1, 1, 255)]), rule)
    assert list(advance(start, 1).states.triples()) == [(0, 0, 2), (1, 1, 255)]


def test_a_file_that_is_too_long_is_refused():
    with pytest.raises(LimitError, match="at most"):
        read(TABLE + "#" * 2**23)


@pytest.mark.parametrize(
    "text", [TABLE + "0,0,0,0,0,1\n", TREE.replace("1 0 1", "1 1 1")], ids=["table", "tree"]
)
def test_a_rule_that_fills_empty_space_is_refused(text):
    with pytest.raises(HashlifeError, match="empty space"):
        advance(Configuration.of_states(States.of([(0, 0, 1)]), read(text)), 1)


def test_colours():
    def colours(lines):
        return read(f"{HEAD.replace(':3', ':4')}@COLORS\n{lines}").colours

    assert read(TABLE).colours is None
    grey, red, yellow = (48, 48, 48), (255, 0, 0), (255, 255, 0)
    assert colours("Some words\n2 1 2 3 a wire, 2 wide\n9 9 9 9") == (grey, red, (1, 2, 3), yellow)
    assert colours("0 0 9  0 20 9 to green\n0,1,1,1") == (
        (1, 1, 1),
        *[(0, g, 9) for g in (0, 10, 20)],
    )
    with pytest.warns(HashlifeWarning, match="Test.rule:7:1: .*255"):
        assert colours("1 0 0 256")[1] == red


SLIPS = [
    *"0129 \n\n,,#@{}=:ab-\t\0é\u0663²\u2028",
    *["", "", "var ", "256", "9" * 30, "@TABLE\n", "@TREE\n", "@COLORS\n", "@RULE x\n", "permute"],
]


def test_a_damaged_file_gives_a_rule_that_runs_or_an_error_of_ours():
    chance = random.Random(1)
    samples = [
        TABLE,
        TREE,
        BUILT_IN_TABLES["WireWorld"],
        plain.random_tree(8, 3, seed=1).text("Test"),
    ]
    outcomes = set()
    for _ in range(400):
        text = chance.choice(samples)
        for _ in range(chance.randint(1, 3)):
            at = chance.randint(0, len(text))
            text = text[:at] + chance.choice(SLIPS) + text[at + chance.choice([0, 0, 1, 5]) :]
        with warnings.catch_warnings(action="ignore"):
            try:
                rule = read(text)
                cells = States.of([(0, 0, 1), (1, 0, rule.states - 1)])
                assert advance(Configuration.of_states(cells, rule), 3).states.highest < rule.states
                outcomes.add("ran")
            except HashlifeError:
                outcomes.add("refused")
    assert outcomes == {"ran", "refused"}
