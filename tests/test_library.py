import dataclasses
from pathlib import Path

import pytest

import hashlife
from hashlife import library
from hashlife.formats.loading import built_in
from hashlife.support.text import slug
from tests.support import reference, table

FOLDER = Path(__file__).parents[1] / "patterns"
CONSTRUCTIONS = table("constructions.tsv")


def each(*kinds, but=None):
    """Runs a test on every library pattern of these kinds."""
    entries = [entry for kind in kinds for entry in library.search(kind=kind) if entry.slug != but]
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry.slug)


def facts(pattern):
    return dict(line.split(": ") for line in pattern.comments[1:])


def numbers(text):
    return [int(number) for number in text.split(",")]


def shape(pattern):
    """The same for any two patterns that differ only in position and orientation."""
    views = [side.rotate(90 * n) for side in (pattern, pattern.flip("x")) for n in range(4)]
    return min(sorted(view.translate(-view.bounding_box.x, -view.bounding_box.y)) for view in views)


def is_gliders(pattern):
    """Whether all of it is gliders, which have yet to meet."""
    glider = hashlife.load("glider")
    phases = [shape(glider), shape(glider[1])]
    left = set(pattern)
    while left:
        piece, edge = set(), {left.pop()}
        while edge:
            piece |= edge
            edge = {(x + dx, y + dy) for x, y in edge for dx, dy in reference.MOORE} & left
            left -= edge
        if shape(hashlife.Pattern.from_cells(piece)) not in phases:
            return False
    return bool(pattern)


def names(entries):
    return [entry.slug for entry in entries]


def test_every_file_is_listed_once_and_every_kind_has_some():
    entries = library.entries()
    assert sorted(names(entries)) == sorted(file.stem for file in FOLDER.rglob("*.rle"))
    assert len({slug(entry.name) for entry in entries}) == len(entries) >= 115
    assert tuple(dict.fromkeys(entry.kind for entry in entries)) == built_in.KINDS


@each(*built_in.KINDS)
def test_a_pattern_loads_by_either_name_and_is_as_our_writer_leaves_it(entry):
    pattern = hashlife.load(entry.name)
    assert pattern.dumps() == built_in.text_of(entry.slug)
    assert (pattern.name, pattern.rule, pattern.author) == (entry.name, entry.rule, entry.author)
    assert entry.description.endswith(".")


@pytest.mark.parametrize(
    ("name", "population"),
    [("lwss", 9), ("block", 4), ("pulsar", 48), ("lidka", 13), ("52513M", 131), ("eater1", 7)],
)
def test_short_names(name, population):
    assert hashlife.load(name).population == population


@pytest.mark.parametrize(
    ("name", "apgcode"),
    [
        ("queen-bee-shuttle", "xp30_w33z8kqrqk8zzzw33"),
        ("twin-bees-shuttle", "xp46_033y133zzzckgsxsgkczz0cc"),
    ],
)
def test_a_shuttle_is_the_one_that_lifewiki_means(name, apgcode):
    assert hashlife.identify(hashlife.load(name)).apgcode == apgcode


def test_loading_one_pattern_reads_one_file(monkeypatch):
    read, read_text = [], Path.read_text

    def spy(path, **options):
        read.append(path.name)
        return read_text(path, **options)

    for cached in (library.entries, built_in.files, built_in._stems_of):
        cached.cache_clear()
    monkeypatch.setattr(Path, "read_text", spy)
    hashlife.load("pulsar")
    assert [name for name in read if name.endswith(".rle")] == ["pulsar.rle"]


def test_entries_cannot_be_changed():
    with pytest.raises(dataclasses.FrozenInstanceError):
        library.entries()[0].name = "mine"


def test_search_puts_the_name_itself_first_then_other_names():
    found = names(library.search("GLIDER"))
    assert found[0] == "glider"
    assert found.index("simkin-glider-gun") < found.index("herschel")


@pytest.mark.parametrize(
    ("query", "kind", "expected"),
    [
        ("koks galaxy", None, ["koks-galaxy"]),
        ("day and night p16", None, ["day-and-night-p16"]),
        ("B36/S23", None, ["highlife-bomber", "highlife-replicator"]),
        ("1971 gosper", "Guns", ["new-gun"]),
        ("bi-block", "still-life", ["bi-block"]),
        ("pulsar", "gun", []),
        ("???", None, []),
    ],
)
def test_search(query, kind, expected):
    assert names(library.search(query, kind)) == expected


def test_search_for_nothing_in_particular_finds_everything():
    assert library.search() == library.search(" ") == list(library.entries())


def test_search_refuses_an_unknown_kind():
    with pytest.raises(hashlife.ArgumentError, match="'ship' is not a kind of pattern"):
        library.search(kind="ship")


@pytest.mark.parametrize("row", CONSTRUCTIONS, ids=lambda row: row["name"])
def test_constructions_end_exactly_where_they_should(row):
    result = hashlife.load(row["rle"]).advance(row["generation"])
    expected = hashlife.load(row["result_rle"])
    assert result == expected.translate(int(row["result_x"]), int(row["result_y"]))
    assert result.population == int(row["result_population"])


def test_every_construction_is_in_the_library_at_the_same_position():
    patterns = [hashlife.load(entry.slug) for entry in library.entries()]
    stated = {pattern: facts(pattern).get("Generations needed") for pattern in patterns}
    for row in CONSTRUCTIONS:
        assert stated.get(hashlife.load(row["rle"])) == row["generation"], row["name"]


@each("synthesis")
def test_a_synthesis_makes_what_it_says(entry):
    gliders = hashlife.load(entry.slug)
    stated = facts(gliders)
    made = gliders.advance(stated["Generations needed"])
    assert is_gliders(gliders)
    if stated["Makes"] == "nothing":
        assert not made
    elif stated["Makes"] == "gun":
        for shots in (1, 2, 10):
            later = made.advance(shots * int(stated["Period"]))
            assert later.population == made.population + 5 * shots
            assert is_gliders(later - made)
    else:
        assert shape(made) == shape(hashlife.load(stated["Makes"]))


@each("sliding block")
def test_gliders_slide_a_block_and_leave_nothing_else(entry):
    pattern, block = hashlife.load(entry.slug), hashlife.load("block")
    stated = facts(pattern)
    before, after = (block.translate(*numbers(stated[key])) for key in ("Block from", "Block to"))
    assert pattern & before == before
    assert is_gliders(pattern - before)
    assert pattern.advance(stated["Generations needed"]) == after


@each("gate")
def test_a_gate_follows_its_truth_table(entry):
    gate = hashlife.load(entry.slug)
    stated = facts(gate)
    operation, _, inputs = entry.name.split()
    bits = [bit == "1" for bit in inputs]
    expected = {"NOT": not bits[0], "AND": all(bits), "OR": any(bits)}[operation]
    assert stated["Output"] == str(int(expected))
    for later in (0, 30, 30 * 10**6):
        output = gate[int(stated["Generations needed"]) + later].crop(
            *numbers(stated["Output box"])
        )
        assert is_gliders(output) if expected else not output


def test_the_replicator_copies_itself():
    """Its population keeps falling back, so `identify` does not call it growing."""
    one = hashlife.load("highlife-replicator")
    assert one[12] == one.translate(2, 2) | one.translate(-2, -2)


@each(
    *["still life", "oscillator", "spaceship", "gun", "puffer", "rake", "growing"],
    but="highlife-replicator",
)
def test_a_pattern_is_of_its_kind_and_period(entry):
    pattern = hashlife.load(entry.slug)
    found = hashlife.identify(pattern)
    assert found.kind == entry.kind
    if entry.kind not in ("still life", "growing"):
        assert found.period == int(facts(pattern)["Period"])


@each("methuselah")
def test_a_methuselah_lasts_as_long_as_it_says(entry):
    pattern = hashlife.load(entry.slug)
    assert hashlife.lifespan(pattern).lifespan == int(facts(pattern)["Lifespan"])
    assert hashlife.identify(pattern).kind == "methuselah"
