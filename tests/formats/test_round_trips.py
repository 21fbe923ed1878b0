"""What is written reads back with the same rule, generation, position and future, or is refused."""

import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hashlife
from hashlife import ArgumentError, LimitError, Pattern
from hashlife.api.pattern import document_of
from hashlife.formats import saving
from hashlife.formats.shared import writing
from hashlife.support import limits
from tests.support import reference

pytestmark = pytest.mark.filterwarnings("ignore:(Golly |the .* format holds only two states)")

WITH_NOTES = ["rle", "macrocell", "plaintext", "life105", "life106"]
FORMATS = [*WITH_NOTES, "grid"]

TABLE = """
@RULE Creep2
@TABLE
n_states:2
neighborhood:vonNeumann
symmetries:rotate4
0,1,0,0,0,1
1,1,1,0,0,0
"""
RULES = {
    "B3/S23": 2,
    "B36/S23": 2,
    "B2-a/S12": 2,
    "B2/S34H": 2,
    "B03/S23": 2,
    "B0123478/S01234678": 2,
    "W110": 2,
    "R2,C0,M1,S5..9,B6..8,NM": 2,
    "Creep2": 2,
    "12/34/3": 3,
    "WireWorld": 4,
    "LifeHistory": 7,
    "B36/S23Super": 26,
}
BOARDS = ["", "", ":P9,8", ":T8,9", ":T2,7", ":T1,7", ":K8*,8", ":C9,9", ":S8", ":T0,8", ":P9,0"]
BOARDS += [":T100000,100000"]


@st.composite
def patterns(draw):
    rule = draw(st.sampled_from(sorted(RULES)))
    board = draw(st.sampled_from(BOARDS[:4] if rule.startswith("R2") else BOARDS))
    symbols = ".ABCDEFGHIJKLMNOPQRSTUVWX"[: draw(st.sampled_from([2, RULES[rule]]))]
    is_narrow = board.startswith((":T2", ":T1,"))
    row = st.text(symbols, min_size=1, max_size=1 if is_narrow else 4)
    rows = draw(st.lists(row, min_size=1, max_size=4))
    coordinate = st.integers(-3, 0) if board else st.sampled_from([0, 0, -5, 7, 10**15])
    x = 0 if is_narrow else draw(coordinate)
    generation = draw(st.sampled_from([0, 1, 6, 10**30 + 1]))
    return hashlife.loads(
        f"#CXRLE Pos={x},{draw(coordinate)} Gen={generation}\n#N Name 1\n#C Found in 1970\n"
        f"x = 0, y = 0, rule = {rule}{board}\n{'$'.join(rows)}!{TABLE if rule == 'Creep2' else ''}"
    )


def cells_that_count(pattern, are_marked):
    """Each cell with its state. Of a marked pattern, only the live cells."""
    triples = document_of(pattern).configuration.states.triples()
    if are_marked:
        return {(x, y, 1) for x, y, state in triples if state % 2}
    return set(triples)


@pytest.mark.parametrize("bare", [False, True])
@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=120)
@given(patterns())
def test_a_file_reads_back_or_is_refused(format, bare, pattern):
    states = {state for _, _, state in cells_that_count(pattern, False)}
    is_marked = "History" in pattern.rule or "Super" in pattern.rule
    has_two_states = format not in ("rle", "macrocell")
    if has_two_states and (6 in states if is_marked else states - {1}):
        with pytest.raises(ArgumentError, match="only two states"):
            saving.pieces(document_of(pattern), format, bare=bare)
        return
    back = hashlife.loads(pattern.dumps(format, bare=bare))
    assert saving.keeps_whole(document_of(pattern), format, bare=bare) == (
        document_of(back) == document_of(pattern)
    )

    drops_markings = is_marked and has_two_states and (bare or states - {1})
    if drops_markings:
        assert back.rule == pattern.rule.replace("LifeHistory", "B3/S23").replace("Super", "")
    else:
        assert back.rule == pattern.rule
    is_cells_alone = format == "grid" or (bare and has_two_states)
    if not is_cells_alone:
        assert back.generation == pattern.generation
    if not bare and format != "grid":
        assert (back.name, back.comments) == (pattern.name, pattern.comments)
    if is_cells_alone and format in ("grid", "plaintext") and ":" not in pattern.rule:
        live = cells_that_count(pattern, drops_markings) or {(0, 0, 1)}
        back = back.translate(min(x for x, _, _ in live), min(y for _, y, _ in live))
    for count in (0, 3):
        expected = cells_that_count(pattern.advance(count), drops_markings)
        assert cells_that_count(back.advance(count), False) == expected


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B3-k/S23", "B2/S34H", "B03/S23", "B3/S23V"])
def test_an_apgcode_keeps_its_rule(tmp_path, rule):
    cells = {"B2/S34H": "2o!", "B03/S23": "b!", "B3/S23V": "2o$2o!"}.get(rule, "2o$2o!")
    hashlife.load(cells, rule=rule).save(tmp_path / "a.apg", bare=True)
    back = hashlife.load(tmp_path / "a.apg")
    assert back.rule == rule
    assert hashlife.load(back.dumps("apgcode").strip()) == back


def test_the_text_of_an_apgcode():
    assert hashlife.load("glider", rule="HighLife").dumps("apgcode") == "xq4_153/b36s23\n"
    marked = hashlife.loads("x = 5, y = 1, rule = LifeHistory\nACA.D!")
    assert marked.dumps("apgcode") == "xp2_7\n"
    with pytest.raises(ArgumentError, match=r"on a board.*--rule B3/S23"):
        hashlife.load("glider", rule="B3/S23:P20,20").dumps("apgcode")


def test_a_grid_that_a_spreadsheet_has_saved_again():
    text = "#R B03/S23:T0,4,,\n# Generation: 3,,,\n# Position: 7,-2,,\n0,0,0,0\n0,1,1,0\n"
    pattern = hashlife.loads(text)
    assert (pattern.rule, pattern.generation) == ("B03/S23:T0,4", 3)
    assert (set(pattern), pattern.comments) == ({(8, -1), (9, -1)}, ())


def test_a_file_beside_another_table_of_its_rules_name_carries_its_own(tmp_path):
    wire = hashlife.loads("x = 4, y = 1, rule = WireWorld\nBA2C!")
    (tmp_path / "WireWorld.rule").write_text(TABLE.replace("Creep2", "WireWorld"))
    wire.save(tmp_path / "a.rle")
    assert hashlife.load(tmp_path / "a.rle").advance(1) == wire.advance(1)


def test_a_grid_covers_its_board():
    corner = hashlife.loads("#CXRLE Pos=0,0\nx = 2, y = 1, rule = B3/S23:P4,3\n2o!")
    assert corner.dumps("grid") == "#R B3/S23:P4,3\n0,0,0,0\n0,0,1,1\n0,0,0,0\n"


@pytest.mark.parametrize("text", ["0,0,0,0\n0,0,0,0\n1,0,0,0", "....\n....\nO", "----\n----\n#---"])
def test_a_rectangle_of_the_boards_size_fills_it(text):
    assert set(hashlife.loads(text, rule="B3/S23:T4,3")) == {(-2, 1)}


def test_a_run_goes_on_from_plaintext(cli):
    cli("advance", "r-pentomino", 100, "-o", "g.cells")
    assert hashlife.load("g.cells").advance(100) == hashlife.load("r-pentomino").advance(200)
    assert '"population": 120,' in cli("advance", "g.cells", 200, "--absolute", "--json").stdout


@pytest.mark.parametrize("format", WITH_NOTES)
def test_long_notes_are_folded_and_come_back(format):
    long = ("bob took 2 looks\\ " * 1500).strip()
    comments = (long, "\U0001f600" * 6000, "ends in \\", "\\ starts so", "T @RULE Life")
    pattern = hashlife.load("glider")[10**25_000 * 4].with_notes(
        name=long, author=long, comments=comments
    )
    pattern = pattern.translate(-(10**25_000), -(10**25_000))
    text = pattern.dumps(format)
    assert max(map(len, text.encode().split(b"\n"))) < 9_999
    assert document_of(hashlife.loads(text)) == document_of(pattern)


def test_life_106_has_no_digits_but_those_of_its_cells():
    pattern = hashlife.load("glider")[4].with_notes(name="p4", author="R2", comments="In 1969")
    text = pattern.dumps("life106")
    comments = "".join(line for line in text.splitlines()[1:] if line.startswith("#"))
    assert set(comments).isdisjoint("0123456789")
    assert document_of(hashlife.loads(text)) == document_of(pattern)


def test_a_wide_pattern_is_several_blocks_of_life_105():
    pattern = Pattern.from_cells([(-3, 0), (16_380, 2), (16_381, 1), (70_000, 5)])
    text = pattern.dumps("life105")
    assert max(map(len, text.splitlines())) < 20_000
    assert hashlife.loads(text) == pattern


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("piece_bytes", [1, 7, 300])
def test_the_size_of_the_pieces_changes_no_byte(monkeypatch, format, piece_bytes):
    cells = reference.soup(70, 40, 1) | {(x, 45) for x in range(-40, 200)}
    cells |= {(x, 47) for x in range(-40, 400, 2)}
    pattern = Pattern.from_cells(cells if piece_bytes > 1 else reference.soup(9, 9, 2))
    whole = pattern.dumps(format)
    monkeypatch.setattr(writing, "PIECE_BYTES", piece_bytes)
    assert pattern.dumps(format) == whole


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S/4"])
@pytest.mark.parametrize("format", ["rle", "macrocell"])
def test_writing_goes_on_after_the_store_is_collected(monkeypatch, format, rule):
    # What is freed as the pieces are made moves the pattern's nodes.
    others = [Pattern.from_cells(reference.soup(40, 40, seed)) for seed in range(5)]
    pattern = Pattern.from_cells(reference.soup(300, 100, 3), rule).advance(3)
    whole = pattern.dumps(format).encode()
    monkeypatch.setattr(writing, "_KEPT_BYTES", 0)
    monkeypatch.setattr(writing, "PIECE_BYTES", 500)
    pieces = []
    for piece in saving.pieces(document_of(pattern), format):
        pieces.append(piece)
        del others[:1]
        hashlife._native.forget_results()
    assert b"".join(pieces) == whole
    assert max(map(len, pieces)) < len(whole) // 3


def test_a_file_over_the_limit_is_refused_before_its_first_piece(monkeypatch):
    document = document_of(Pattern.from_cells(reference.soup(100, 100, 1)))
    for format in FORMATS:
        size = len(saving.encode(document, format))
        with monkeypatch.context() as patch:
            patch.setattr(limits, "FILE_BYTES", size + 100)
            assert len(saving.encode(document, format)) == size
            patch.setattr(limits, "FILE_BYTES", size - 1)
            with pytest.raises(LimitError):
                saving.pieces(document, format)


def test_the_limit_on_multi_state_rle():
    with pytest.raises(LimitError, match="multi-state RLE: it has 50,000,001 live cells"):
        hashlife.loads("x = 0, y = 0, rule = B2/S/3\n50000001B!").dumps()
    body = f"20000000A{10**15}.20000000B{10**14}$10000000B!"
    assert hashlife.loads(f"x = 0, y = 0, rule = B2/S/3\n{body}").dumps().endswith(f"\n{body}\n")


@pytest.mark.skipif(sys.platform != "linux", reason="the peak is read from /proc")
def test_writing_takes_little_memory():
    program = """if True:
        import hashlife
        for text, format in [
            ("o14000$14000bo!", "plaintext"),
            ("o200000000bo!", "plaintext"),
            ("o14000$14000bo!", "life105"),
            ("o7000$7000bo!", "grid"),
            ("8000000o!", "life106"),
        ]:
            hashlife.load(text).save("/dev/null", format)
        print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
    """
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, env=os.environ)
    assert int(run.stdout) < 80_000
