"""Collections: files of many patterns, folders and zips, from Python."""

import gzip
import io
import random
import sys
import tracemalloc
import zipfile
from pathlib import Path

import pytest

import hashlife
from hashlife import FileError, HashlifeWarning, LimitError, ParseError
from hashlife.api import loading
from hashlife.formats.loading import splitting, streaming
from hashlife.formats.loading.decoding import Decoder
from hashlife.support import limits
from tests.support import reference

BLINKER = "x = 3, y = 1, rule = B3/S23\n3o!\n"
BLOCK = "x = 2, y = 2, rule = B3/S23\n2o$2o!\n"
UNDER_TABLE = "x = 1, y = 1, rule = Fading\nA!\n"


def table(state):
    """A rule under which a lone cell goes to that state."""
    head = "@RULE Fading\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n"
    return f"{head}1,0,0,0,0,{state}\n"


def next_state(pattern):
    ((_, _, state),) = pattern.advance(1).cells_with_states()
    return state


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(exist_ok=True, parents=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def outcomes(source):
    """The population of each pattern, or its error, by its source."""
    found = {}
    for entry in loading.entries(source):
        try:
            result = hashlife.Pattern(entry.read().document).population
        except hashlife.HashlifeError as error:
            result = str(error).replace("\\", "/")
        found[entry.source.replace("\\", "/")] = result
    return found


@pytest.mark.parametrize("block_bytes", [1, 7, 100, 2**18])
@pytest.mark.parametrize("style", ["rle", "plaintext", "life105", "life106", "macrocell"])
def test_no_result_depends_on_where_the_blocks_end(monkeypatch, style, block_bytes):
    monkeypatch.setattr(streaming, "BLOCK_BYTES", block_bytes)
    rng = random.Random(f"{style} {block_bytes}")
    patterns = [
        hashlife.Pattern.from_cells({(0, 0)} | reference.soup(9, 9, seed)).with_notes(
            name=f"Café {seed}", comments=["Seen in 1970", "long " * 2100 * (seed == 1) + "line"]
        )
        for seed in range(3)
    ]
    text = "".join(pattern.dumps(style) for pattern in patterns)
    for newline in ("\n", "\r\n", "\r"):
        encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16"])
        data = text.replace("\n", newline).encode(encoding)
        write({"many": gzip.compress(data) if rng.random() < 0.5 else data})
        found = list(hashlife.load_all("many"))
        assert [(set(p), p.name, p.comments) for p in found] == [
            (set(p), p.name, p.comments) for p in patterns
        ]


@pytest.mark.parametrize("seed", range(30))
def test_tidy_rle_is_split_as_it_would_be_by_lines(monkeypatch, seed):
    parts = [BLINKER, BLOCK, "3o!\n", "\n", "#C x = 1\n", "#N A\n", "Words\n", "xp2_7\n", "OO\n"]
    parts += ["x = 3, y = 2\nbo$\n3o!\n", "```\n", "k!\n", table(2), "> " + BLOCK, "!Name: B\n"]
    text = "".join(random.Random(seed).choices(parts, k=12))
    quickly = list(splitting.pieces([text]))
    monkeypatch.setattr(splitting._Splitter, "_is_between_patterns", lambda _: False)
    assert quickly == list(splitting.pieces([text]))


def test_runs_are_those_of_the_pattern():
    soups = [hashlife.soup(20, seed=1, index=index) for index in range(20)]
    bodies = ["".join(p.dumps().split("S23\n")[1].split()) + "\n" for p in soups]
    write({"lines": "".join(bodies), "odd": "xp2_7\n" + BLINKER.replace("S23", "S23:T9,9")})
    for entry, body in zip(loading.entries("lines", rule="B36/S23"), bodies, strict=True):
        runs, rule = entry.runs()
        assert (runs + "!\n", str(rule)) == (body, "B36/S23")
        assert entry.read() == Decoder("", rule="B36/S23").parse_only_pattern(body)
    assert [entry.runs() for entry in loading.entries("odd")] == [None, None]


def test_a_bad_pattern_has_its_place_and_the_rest_are_read():
    write({"many.rle": BLINKER + "x = 1, y = 1\nk!\n" + BLOCK})
    patterns = hashlife.load_all("many.rle")
    assert next(patterns).population == 3
    with pytest.raises(ParseError, match=r"many.rle:4:1"):
        next(patterns)
    assert [pattern.population for pattern in patterns] == [4]

    errors = []
    assert len(list(hashlife.load_all("many.rle", on_error=errors.append))) == 2
    assert [error.line for error in errors] == [4]


def test_any_source_is_a_collection():
    assert list(hashlife.load_all("glider")) == [hashlife.load("glider")]
    assert [p.population for p in hashlife.load_all("!")] == [0]
    assert [p.population for p in hashlife.load_all("3o! 2o$2o!")] == [3, 4]
    with pytest.raises(FileError, match="no such file"):
        list(hashlife.load_all("missing.rle"))


def test_memory_does_not_grow_with_the_number_of_patterns(monkeypatch):
    monkeypatch.setattr(streaming, "BLOCK_BYTES", 4096)

    def peak(count):
        write({"many.rle": BLINKER * count})
        tracemalloc.start()
        try:
            assert sum(1 for _ in loading.entries("many.rle")) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(10)
    assert peak(5000) < 1.5 * peak(500)


@pytest.fixture
def characters_read(monkeypatch):
    lengths = []
    read = Decoder.read

    def counting(self, piece, *others):
        lengths.append(len(piece.text))
        return read(self, piece, *others)

    monkeypatch.setattr(Decoder, "read", counting)
    return lengths


def test_many_grids_take_linear_work(characters_read):
    soups = [{(0, 0), (7, 7)} | reference.soup(8, 8, seed) for seed in range(200)]
    grids = [
        "".join("".join(str(int((x, y) in cells)) for x in range(8)) + "\n" for y in range(8))
        for cells in soups
    ]
    grids[100] = grids[100].replace("\n", "?\n", 1)
    write({"grids": "\n".join(grids)})
    errors = []
    found = list(map(set, hashlife.load_all("grids", on_error=errors.append)))
    assert found == soups[:100] + soups[101:]
    assert [error.line for error in errors] == [901]
    assert sum(characters_read) < 20 * len("\n".join(grids))


def test_many_frames_take_linear_work(characters_read):
    lines = ["[M2]", "#R B36/S23", "#FRAMES 64 100 2^1"]
    for frame in range(64):
        leaf = "$" * (frame // 8) + "." * (frame % 8) + "*$"
        lines += [leaf, f"4 1 0 0 {2 * frame + 1}", f"#FRAME {frame} {2 * frame + 2}"]
    text = "\n".join(lines)
    write({"film.mc": text})
    assert [(set(p), p.generation, p.rule) for p in hashlife.load_all("film.mc")] == [
        ({(-8, -7), (frame % 8, frame // 8 + 1)}, 100 + 2 * frame, "B36/S23") for frame in range(64)
    ]
    assert sum(characters_read) < 6 * len(text)


@pytest.mark.parametrize("block_bytes", [16, 2**18])
def test_a_table_at_the_end_serves_the_patterns_above(monkeypatch, block_bytes):
    monkeypatch.setattr(streaming, "BLOCK_BYTES", block_bytes)
    write({"many.rle": UNDER_TABLE * 5 + table(2) + UNDER_TABLE + table(3)})
    assert list(map(next_state, hashlife.load_all("many.rle"))) == [2, 2, 2, 2, 2, 3]


MIXED = {
    "a/2.rle": BLINKER + BLOCK,
    "a/10.cells.gz": gzip.compress(b"OOOOO"),
    "bad.rle": "x = 1, y = 1\nk!",
    "list.txt": "xq4_153",
    "README": "These are some of the patterns that I like best.",
    "make.py": f'"""\n{BLOCK}"""',
    "photo.png": b"\x89PNG\r\n\x1a\n\0\0\0\r",
    ".hidden.rle": BLOCK,
}


@pytest.mark.parametrize("name", ["all", "all.zip"])
def test_folders_and_zips(name):
    write({f"all/{file}": content for file, content in MIXED.items()} | {"all.zip": zipped(MIXED)})
    with pytest.warns(HashlifeWarning, match="passed over 3 files that are not patterns"):
        found = outcomes(name)
    assert found[f"{name}/bad.rle"].startswith(f"{name}/bad.rle:2:1: ")
    files = ["a/2.rle#1", "a/2.rle#2", "a/10.cells.gz", "bad.rle", "list.txt"]
    assert list(found) == [f"{name}/{file}" for file in files]
    del found[f"{name}/bad.rle"]
    assert list(found.values()) == [3, 4, 5, 5]
    assert {source: hashlife.load(source).population for source in found} == found
    assert list(outcomes(f"{name}/a").values()) == [3, 4, 5]
    assert hashlife.load(f"{name}#2").population == 4
    with pytest.raises(FileError, match=r"several patterns.*2.rle#1"):
        hashlife.load(name)


@pytest.mark.filterwarnings("ignore:.*passed over")
@pytest.mark.parametrize("name", ["all", "all.zip"])
def test_the_table_beside_a_pattern_is_found(name):
    files = {"a/p.rle": UNDER_TABLE, "b/p.rle": UNDER_TABLE}
    files |= {"a/Fading.rule": table(2), "b/Fading.rule": table(3)}
    write({f"all/{file}": content for file, content in files.items()} | {"all.zip": zipped(files)})
    assert list(map(next_state, hashlife.load_all(name))) == [2, 3]


def test_a_zip_comes_through_standard_input(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(zipped({"a.rle": BLINKER, "b.rle": BLOCK})))
    monkeypatch.setattr(sys, "stdin", stream)
    assert outcomes("-") == {"-/a.rle": 3, "-/b.rle": 4}


def test_members_that_cannot_be_read_hide_no_other():
    members = {"locked.rle": BLOCK, "hurt.rle": "5o!", "in.zip": zipped({"a.rle": BLOCK})}
    data = bytearray(zipped(members | {"good.rle": BLINKER}, zipfile.ZIP_STORED))
    data[data.index(b"locked.rle", 100) - 46 + 8] |= 1  # the flag for encryption, in the index
    write({"all.zip": bytes(data).replace(b"5o!", b"6o!")})
    found = list(outcomes("all.zip").values())
    assert "encrypted" in found[0]
    assert "damaged" in found[1]
    assert "a zip inside a zip" in found[2]
    assert found[3] == 3


@pytest.mark.filterwarnings("ignore:.*passed over")
def test_a_zip_that_is_damaged_anywhere_gives_errors_or_the_right_patterns():
    data = zipped({"a.rle": BLINKER * 3, "b.rle": BLINKER})
    for offset in range(4, len(data)):
        for damaged in (data[:offset], data[:offset] + b"\xff" + data[offset + 1 :]):
            write({"all.zip": damaged})
            found = outcomes("all.zip")
            assert all(result == 3 or isinstance(result, str) for result in found.values())


def test_what_a_zip_unpacks_to_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10_000)
    padded = BLINKER + "\n" * 6000
    write({"plain.zip": zipped({"a.rle": padded, "b.rle": padded})})
    with pytest.raises(LimitError, match="may unpack to at most"):
        next(hashlife.load_all("plain.zip"))
    write({"twice.zip": zipped(dict.fromkeys(["a.gz", "b.gz"], gzip.compress(padded.encode())))})
    first, second = outcomes("twice.zip").values()
    assert first == 3
    assert "may unpack to at most" in second
