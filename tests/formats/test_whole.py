"""What is read is read whole: several patterns, pasted posts, cut files and boards."""

import random

import pytest

import hashlife
from hashlife import ArgumentError, ParseError
from hashlife.api import loading
from hashlife.formats.loading import splitting
from tests.support import reference

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
RLE = "x = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!"


def random_cells(rng):
    side = rng.choice([3, 9, 9, 170])
    return {(0, 0), (2, 2)} | reference.soup(side, side, rng.randrange(1000))


def written(cells, style, name):
    pattern = hashlife.Pattern.from_cells(cells).with_notes(name=name)
    if style == "body":
        return "".join(pattern.dumps().split("\n")[2:]) + "\n"
    return pattern.dumps(style)


def all_in(path):
    patterns = []
    while True:
        try:
            patterns.append(hashlife.load(f"{path}#{len(patterns) + 1}"))
        except ArgumentError:
            return patterns


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    "styles",
    [["rle"], ["plaintext"], ["macrocell"], ["life105", "life106"], ["body"], ["rle", "macrocell"]],
    ids="+".join,
)
def test_joined_files_are_read_apart(tmp_path, styles, seed):
    rng = random.Random(seed)
    soups = [random_cells(rng) for _ in range(rng.randint(2, 4))]
    names = ["Ash", "Birch", "Cedar", "Dogwood"][: len(soups)]
    named = zip(soups, names, strict=True)
    texts = [written(cells, rng.choice(styles), name) for cells, name in named]
    if styles in (["rle"], ["plaintext"]) and seed % 2:
        texts = [text.rstrip() for text in texts]
    text = rng.choice(["", "", "\n"]).join(texts).rstrip() + "\n"
    path = tmp_path / "many"
    path.write_text(text, newline=rng.choice(["\n", "\r\n"]))

    with pytest.raises(ParseError, match=r"a second pattern starts here.*many#1"):
        hashlife.load(path)
    patterns = all_in(path)
    assert [set(pattern) for pattern in patterns] == soups
    if styles != ["body"]:
        assert [pattern.name for pattern in patterns] == names
    assert list(splitting.pieces(text.splitlines(True))) == list(splitting.pieces([text]))
    assert loading.read(f"{path}#1", None, None).left_out == ("its other patterns",)


@pytest.mark.parametrize(
    ("text", "populations"),
    [
        ("!Blinker\nOOO\n\n!Block\nOO\nOO", [3, 4]),
        ("!Blinker\nOOO\n!Block\nOO\nOO", [3, 4]),
        ("xp2_7\nxs4_33\n\n# a ship\nxq4_153\n", [3, 4, 5]),
        ("xp2_7 xs4_33", [3, 4]),
        ("3o! 2o$2o!\nxq4_153", [3, 4, 5]),
        ("3o!\n2o$\n2o!", [3, 4]),
        ("x = 3, y = 1\n3o!\n!Block\nOO\nOO\nx = 1, y = 1\no!", [3, 4, 1]),
        ("#MCell 4.20\n#L 3A\n#MCell 4.20\n#L AA$AA", [3, 4]),
        ("#Life 1.06\n0 0#Life 1.06\n0 0\n1 1", [1, 2]),
        ("010\n001\n111\n\n000\n101\n011\n\n000\n000\n001", [5, 4, 1]),
        ("010\n001\n111\nx = 3, y = 1\n3o!", [5, 3]),
        (f"One:\n[code]{RLE}[/code]\nWow! And:\n```\nx = 3, y = 1\n3o!\n```\nBye!", [5, 3]),
    ],
)
def test_ways_to_hold_several(tmp_path, text, populations):
    (tmp_path / "many").write_text(text)
    assert [pattern.population for pattern in all_in(tmp_path / "many")] == populations
    with pytest.raises(ParseError, match="a second pattern"):
        hashlife.loads(text)


def test_a_mistake_in_one_has_its_line_and_hides_no_other(tmp_path):
    path = tmp_path / "many"
    path.write_text(f"{RLE}\nProse\n\nx = 1, y = 1\nk!{RLE}")
    with pytest.raises(ParseError, match=r"many:7:1: expected"):
        hashlife.load(f"{path}#2")
    assert set(hashlife.load(f"{path}#3")) == GLIDER
    with pytest.raises(ArgumentError, match="holds patterns #1 to #3"):
        hashlife.load(f"{path}#4")


def test_patterns_come_before_the_stream_ends():
    lines = iter(["3o!\n"] * 100)
    assert next(splitting.pieces(lines)).text == "3o!\n"
    assert len(list(lines)) == 98


@pytest.mark.filterwarnings("ignore:.*does not end in")
@pytest.mark.parametrize(
    "post",
    [
        f"Look at this!\nCode: Select all\n{RLE}\nIs it known?",
        f"At x = 3, y = 4 it turns. Wow!\n[code]{RLE}[/code] Thanks",
        f"[code]#N Glider\n{RLE}\n[/code]",
        f"# My find\n\n...\nSee:\n```rle\n{RLE}\n```\n",
        f"See:\n```\n{RLE[:-1]}\n```\nIt has no end mark!",
        f"<p>See</p><pre><code>{RLE}</code></pre>",
        "Ann wrote:\n> > #C nice\n> > " + RLE.replace("\n", "\n> > ") + "\n> Indeed",
        "try " + RLE.replace("\n", " ") + " and see",
    ],
)
def test_a_pasted_post_gives_its_pattern(tmp_path, post):
    (tmp_path / "post").write_text(post)
    loaded = loading.read(tmp_path / "post", None, None)
    pattern = hashlife.Pattern(loaded.document)
    assert (set(pattern), pattern.rule) == (GLIDER, "B36/S23")
    assert loaded.left_out == ("the text around the pattern",)


def test_a_script_that_quotes_a_pattern_is_not_that_pattern(tmp_path):
    (tmp_path / "make.py").write_text(f'gun = parse("""\n{RLE}""")\nput(gun, 5, 5)')
    with pytest.raises(ParseError, match="this is a script"):
        hashlife.load(tmp_path / "make.py")


@pytest.mark.parametrize("seed", range(3))
def test_rle_that_is_cut_above_its_last_row_is_refused(seed):
    cells = reference.soup(12, 12, seed)
    text = hashlife.Pattern.from_cells(cells).dumps()
    for end in range(text.index("S23\n") + 4, text.rindex("$") + 2):
        with pytest.raises(ParseError, match="cut short"):
            hashlife.loads(text[:end])
    with pytest.warns(hashlife.HashlifeWarning, match="does not end in '!'"):
        assert set(hashlife.loads(text.replace("!", ""))) == cells


@pytest.mark.parametrize("rule", ["B3/S23", "/2/3"])
def test_a_macrocell_that_is_cut_is_refused(rule):
    """Unless it stops right after the first square of some size, which is a whole file too."""
    cells = reference.soup(40, 40, 1, -20, -20)
    lines = hashlife.Pattern.from_cells(cells, rule=rule).dumps("macrocell").splitlines(True)
    levels = [line.split()[0] if line[0].isdigit() else "leaf" for line in lines[2:]]
    for last, level in enumerate(levels):
        if level in levels[:last]:
            with pytest.raises(ParseError, match="cut short"):
                hashlife.loads("".join(lines[: last + 3]))
    assert set(hashlife.loads("".join(lines))) == cells


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#B brick\n#P 0 0\n**\n**\n#E\n#I :brick 0 0 0 1 0", "1:1: this is Xlife's"),
        ("#Life 1.05\n#P 0 0\n***\n#I gun.life 5 -5", "4:1: this is Xlife's"),
        ("#I eater 0 0", "Xlife"),
        ("#MCell 4.20\n#DIV #SYSTEM,act=1\n#DIV #NOISE,act=1\n#L 3A", "3:1: .* diversities"),
        ("[M2]\n#FRAMES 2 0 2^0\n*$\n4 0 0 0 1\n#FRAME 0 2", "1 of its 2 frames"),
        ("x = 9, y = 1\n3o", "3 of its 9 columns"),
    ],
)
def test_what_cannot_be_read_whole_is_refused_by_name(text, message):
    with pytest.raises(ParseError, match=message):
        hashlife.loads(text)


@pytest.mark.parametrize(
    "text",
    [
        "#I like it\n#Escher\nx = 3, y = 1\n3o!",
        "#MCell 4.20\n#DIV #SYSTEM,act=0\n#DIV #NOISE,act=1\n#L 3A",
        "#MCell 4.20\n#DIV #SYSTEM,act=1\n#DIV #NOISE,act=0\n#L 3A",
    ],
)
def test_what_only_looks_like_those_is_read(text):
    assert hashlife.loads(text).population == 3


@pytest.mark.parametrize(
    ("rule", "numbers", "states"),
    [
        ("LifeHistory", "3 2 11 10", [1, 2, 3, 4]),
        ("LifeHistory", "15 1 0 0", [5, 1]),
        ("B2/S/5", "1 10 6 2", [1, 2, 3, 4]),
        ("WireWorld", "1 2 3 0", [1, 2, 3]),
    ],
)
def test_lifelibs_states_are_renumbered(rule, numbers, states):
    pattern = hashlife.loads(f"[M2]\n#CLL state-numbering lifelib\n#R {rule}\n1 {numbers}")
    assert [state for _, _, state in pattern.cells_with_states()] == states
    assert pattern.comments == ()


@pytest.mark.parametrize("ending", ["\x1a", "\r\n\x1a", "\r\n\x1a\x1a\r\n"])
@pytest.mark.parametrize(
    "format", ["rle", "plaintext", "macrocell", "life105", "life106", "grid", "apgcode"]
)
def test_the_end_mark_of_dos_is_nothing(format, ending):
    text = hashlife.Pattern.from_cells(GLIDER).dumps(format)
    marked, clean = hashlife.loads(text.rstrip() + ending), hashlife.loads(text)
    assert (marked, marked.comments) == (clean, clean.comments)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("format", ["rle", "macrocell"])
def test_markings_are_kept(format, seed):
    rng = random.Random(seed)
    rule, states = rng.choice([("LifeHistory", 7), ("B36/S23Super", 26)])
    cells = [(x, y, rng.randrange(1, states)) for y in range(2) for x in range(3)]
    pattern = hashlife.loads(hashlife.Pattern.from_cells(cells, rule=rule).dumps(format))
    assert (list(pattern.cells_with_states()), pattern.rule) == (cells, rule)


def on_board(tmp_path, text, rule=None, board=None):
    (tmp_path / "file").write_text(text)
    return set(hashlife.Pattern(loading.read(tmp_path / "file", None, rule, board=board).document))


@pytest.mark.parametrize(("rule", "board"), [(None, (6, 5)), ("B3/S23:T6,5", None)])
@pytest.mark.parametrize(
    "text",
    [
        "1,1,1,0,0,0\n" + "0,0,0,0,0,0\n" * 4,
        "OOO...\n" + "......\n" * 4,
        "XXX---\n" + "------\n" * 4,
        "x = 6, y = 5\n3o!",
        "#CXRLE Pos=70,70\nx = 6, y = 5\n3o!",
        "#CXRLE Pos=-3,-2\nx = 3, y = 1, rule = B3/S23:P6,5\n3o!",
    ],
)
def test_a_rectangle_of_the_boards_size_fills_it(tmp_path, text, rule, board):
    assert on_board(tmp_path, text, rule, board) == {(-3, -2), (-2, -2), (-1, -2)}


@pytest.mark.parametrize(("rule", "board"), [(None, (3, 1)), ("B3/S23:T3,1", None)])
def test_a_given_board_drops_no_cell(tmp_path, rule, board):
    for text in ("x = 90, y = 90\n5$5b3o!", "#Life 1.06\n7 7\n8 7\n9 7"):
        assert on_board(tmp_path, text, rule, board) == {(-1, 0), (0, 0), (1, 0)}
    with pytest.raises(ArgumentError, match="They need 3x3"):
        on_board(tmp_path, RLE, rule, board)
