"""The rule and the generation of a file, however they are written."""

import pytest

import hashlife
from hashlife import ParseError

# Each has a place for one more line.
FILES = [
    "{}\nx = 3, y = 1\n3o!",
    "x = 3, y = 1\n{}\n3o!",
    "#C first\n{}\n3o!",
    "[M2]\n#C first\n{}\n***$",
    "#Life 1.05\n#D first\n{}\n***",
    "#Life 1.06\n{}\n0 0\n1 0\n2 0",
    "{}\n0 0 0\n1 1 1",
    "{}\n5 5\n6 5\n7 5",
    "{}\n-XXX-",
    "{}\n.OOO.",
]
HASH_LINES = [
    "#R B36/S23",
    "#R 23/36",
    "#r 23/36",
    "#R23/36",
    "#rB36/S23",
    "#R HighLife",
    "#RHighLife",
    "#Rule B36/S23",
    "#RULE 23/36",
    "# rule = b36/s23",
    "#C Rule: B36/S23 (HighLife)",
    "# B36/S23",
]


@pytest.mark.parametrize("line", HASH_LINES)
@pytest.mark.parametrize("file", FILES)
def test_a_rule_after_a_hash(file, line):
    pattern = hashlife.loads(file.format(line))
    assert (pattern.rule, pattern.population) == ("B36/S23", 3)
    assert set(pattern.comments) <= {"first"}


@pytest.mark.parametrize(
    "line", ["!Rule: B36/S23", "!rule: HighLife", "! Rule = 23/36", "!rule B36/S23", "!B36/S23"]
)
@pytest.mark.parametrize("cells", ["OOO", "3O", "-XXX", "0111"])
def test_a_rule_after_an_exclamation_mark(line, cells):
    pattern = hashlife.loads(f"!first\n{line}\n{cells}")
    assert (pattern.rule, pattern.population, pattern.comments) == ("B36/S23", 3, ("first",))


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 1\nrule = B36/S23\n3o!",
        "rule = B36/S23, x = 3, y = 1\n3o!",
        "x = 3, y = 1, skip = 5, rule = 23/36, fps = 10\n3o!",
        "x = 3, y = 1, skip = 5 rules = 23/36 fps = 10\n3o!",
        'x = 3, y = 1, rule = "B36/S23",\n3o!',
        "x = 3, y = 1\n3o!\n#r 23/36",
        "x = 3, y = 1\n3o!\nRule: B36/S23",
        "#R B2/S\nx = 3, y = 1, rule = B36/S23\n3o!",
        "#Life 1.05\n#N\n#R 23/36\n***",
        "rule: HighLife\n0111",
        "B36/S23\n4 1\n-XXX",
        "Rule = 23/36\nx,y\n0,0\n1,0\n2,0",
        "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#L 3A",
    ],
)
def test_other_places_for_a_rule(text):
    pattern = hashlife.loads(text)
    assert (pattern.rule, pattern.population) == ("B36/S23", 3)


def test_a_board_keeps_its_comma_among_other_fields():
    assert hashlife.loads("x = 1, y = 1, rule = B3/S23:T9,8, fps = 2\no!").rule == "B3/S23:T9,8"


@pytest.mark.parametrize("file", FILES)
def test_a_broken_rule_line_is_an_error(file):
    with pytest.raises(ParseError, match="'B39/S23' is not a valid rule"):
        hashlife.loads(file.format("#R B39/S23"))


@pytest.mark.parametrize(
    "line", ["#R 7 7", "#Rabbits", "#C Rule 90 is a fractal", "#C Rule B36/S23 has a replicator"]
)
def test_what_only_resembles_a_rule_line_is_a_comment(line):
    pattern = hashlife.loads(f"{line}\n3o!")
    assert (pattern.rule, len(pattern.comments)) == ("B3/S23", 1)


def test_a_comment_does_not_override_the_rule():
    pattern = hashlife.loads("#C Rule: B2/S\nx = 3, y = 1, rule = B36/S23\n3o!")
    assert (pattern.rule, pattern.comments) == ("B36/S23", ("Rule: B2/S",))


@pytest.mark.parametrize(
    ("name", "base", "runs"),
    [
        ("B36/S23History", "B36/S23", ".ABCDE"),
        ("LifeSuper", "B3/S23", ".GHIXpA"),
        ("B2-a/S12super", "B2-a/S12", ".ABABA"),
    ],
)
def test_history_and_super_are_read_as_their_base_rule_only_on_request(name, base, runs):
    text = f"x = 6, y = 1, rule = {name}\n{runs}!"
    kept = hashlife.loads(text)
    assert (kept.population, kept.dumps().split()[-1]) == (5, runs[1:] + "!")
    pattern = hashlife.loads(text, markings=False)
    assert (pattern.rule, set(pattern)) == (base, {(1, 0), (3, 0), (5, 0)})


TIMELINE = "[M2]\n{}\n#FRAMES 2 {}\n*$\n4 0 0 0 1\n#FRAME 0 2\n.*$\n4 0 0 0 3\n{}"


@pytest.mark.parametrize(
    ("shown", "steps", "ending", "frames"),
    [
        ("", "100 2^4", "#FRAME 1 4", [(100, (0, 1)), (116, (1, 1))]),
        ("#G 100", "1,000 8", "#FRAME 1 2", [(1000, (0, 1)), (1008, (0, 1))]),
        ("#G7", "0 2^0", "#FRAME 1 4\n4 3 0 0 0", [(0, (0, 1)), (1, (1, 1)), (7, (-7, -7))]),
    ],
)
def test_each_frame_of_a_timeline_is_a_pattern(tmp_path, shown, steps, ending, frames):
    path = tmp_path / "t.mc"
    path.write_text(TIMELINE.format(shown, steps, ending))
    with pytest.raises(ParseError, match=r"is a timeline.*t\.mc#1"):
        hashlife.load(path)
    read = [hashlife.load(f"{path}#{number + 1}") for number in range(len(frames))]
    assert [(frame.generation, *frame) for frame in read] == frames


def test_a_timelines_step_is_limited():
    with pytest.raises(ParseError, match="the step between frames may be at most"):
        hashlife.loads("[M2]\n#FRAMES 1 0 9^99999999999\n*$\n4 0 0 0 1\n#FRAME 0 2")
