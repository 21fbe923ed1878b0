"""Patterns of more than two states in the GUI and the terminal player."""

import io

import pytest
from PIL import Image, ImageColor
from rich.color import ColorSystem

import hashlife
from hashlife.formats.table import WRITERS
from hashlife.render.scenes.state_colours import STATE_INKS
from hashlife.render.themes import THEMES
from hashlife.rules.parsing import parse_rule
from hashlife.viewer.activity import Activity
from hashlife.viewer.terminal.player import Player
from tests.gui.sending import VIEW, cells_in, do, pattern_in, send, workspace_of

MARKED = b"x = 3, y = 2, rule = LifeHistory\nABC$.DE!"
MARKED_CELLS = {(0, 0): 1, (1, 0): 2, (2, 0): 3, (1, 1): 4, (2, 1): 5}
FAMILIES = [
    "345/2/4",
    "LifeHistory",
    "B36/S23Super:T30,30",
    "WireWorld",
    "R5,C0,M1,S34..58,B34..45,NM:T40,40",
    "MAP" + "Eu" * 42 + "EA",
    "W30",
]


@pytest.fixture
def marked():
    return workspace_of(MARKED_CELLS, "LifeHistory")


def test_an_opened_file_keeps_its_markings_without_a_warning():
    workspace = workspace_of({})
    assert do(workspace, "open", MARKED, name="marked.rle").fields["warnings"] == []
    assert (cells_in(workspace), pattern_in(workspace).rule) == (MARKED_CELLS, "LifeHistory")


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(
    ("rule", "states"), [("LifeSuper", 26), ("/2/3", 3), ("345/2/256", 256), ("WireWorld", 4)]
)
def test_each_state_is_painted_in_the_colour_of_its_swatch(rule, states, theme):
    cells = {(state % 16, state // 16): state for state in range(1, states)}
    reply = do(workspace_of(cells, rule), "frame", **VIEW | {"theme": theme})
    image = Image.open(io.BytesIO(reply.data)).convert("RGB")
    left, top = map(int, reply.fields["corner"])
    painted = [image.getpixel((x - left, y - top)) for x, y in cells]
    swatches = list(map(ImageColor.getrgb, reply.fields["inks"]))
    assert len(swatches) == states - 1
    # A palette has no room for the last of 256 states, which take a near colour.
    assert painted[:STATE_INKS] == swatches[:STATE_INKS]
    assert ImageColor.getrgb(reply.fields["colours"]["background"]) not in painted


def test_the_pencil_changes_only_the_cells_that_it_touches(marked):
    do(marked, "draw", cells=[["0", "0"], ["0", "1"]], state="6")
    do(marked, "draw", cells=[["1", "0"]], state="4")
    do(marked, "draw", cells=[["2", "0"]], state="3")
    do(marked, "draw", cells=[["2", "1"]], state="0")
    assert cells_in(marked) == {(0, 0): 6, (0, 1): 6, (1, 0): 4, (1, 1): 4}
    assert do(marked, "state-at", cell=(0, 1)).fields["state"] == 6
    for _ in range(4):
        do(marked, "undo")
    assert cells_in(marked) == MARKED_CELLS


def test_a_fill_is_in_the_chosen_state(marked):
    do(marked, "select", box=(2, 0, 1, 3))
    do(marked, "fill-selection", percent="100", state="6")
    assert cells_in(marked) == MARKED_CELLS | {(2, 0): 6, (2, 1): 6, (2, 2): 6}


@pytest.mark.parametrize("aged", [False, True])
def test_states_are_kept_through_time(marked, aged):
    start = pattern_in(marked)
    do(marked, "colour", aged=aged)
    do(marked, "step", count="5")
    do(marked, "step", count="2", back=True)
    assert pattern_in(marked) == start[3]
    do(marked, "reset")
    do(marked, "colour", aged=False)
    assert cells_in(marked) == MARKED_CELLS


@pytest.mark.parametrize("format", [name for name in WRITERS if name != "apgcode"])
def test_a_format_keeps_every_state_or_else_the_live_cells(marked, format):
    reply = do(marked, "export", format=format)
    do(marked, "clear")
    do(marked, "open", reply.data, name=reply.fields["name"])
    live = {cell: 1 for cell, state in MARKED_CELLS.items() if state % 2}
    assert cells_in(marked) == (MARKED_CELLS if format in ("rle", "macrocell") else live)


def test_a_format_of_two_states_refuses_states_that_matter():
    workspace = workspace_of({(0, 0): 2}, "/2/3")
    assert "two states" in send(workspace, "export", format="plaintext").fields["error"]


def test_markings_pasted_into_life_bring_their_rule_along():
    workspace = workspace_of({(-9, 0): 1}, "B3/S23:T40,40")
    (warning,) = do(workspace, "paste", MARKED).fields["warnings"]
    assert "changes the rule to LifeHistory:T40,40" in warning
    do(workspace, "turn-clip", anticlockwise=True)
    do(workspace, "flip-clip", vertically=True)
    do(workspace, "place-clip", cell=(1, 1))
    transposed = {(y, x): state for (x, y), state in MARKED_CELLS.items()}
    assert cells_in(workspace) == {(-9, 0): 1} | transposed
    assert pattern_in(workspace).rule == "LifeHistory:T40,40"
    assert do(workspace, "paste", b"glider").fields["warnings"] == []
    do(workspace, "undo")
    assert pattern_in(workspace).rule == "B3/S23:T40,40"


def test_states_that_the_rule_lacks_are_refused_unless_the_plane_is_empty():
    workspace = workspace_of({(0, 0): 2}, "/2/3")
    assert "state 5" in send(workspace, "paste", MARKED).fields["error"]
    assert "Clear the pattern" in send(workspace, "rule", rule="B3/S23").fields["error"]
    assert (cells_in(workspace), workspace.clip) == ({(0, 0): 2}, None)
    do(workspace, "clear")
    do(workspace, "paste", MARKED)
    do(workspace, "place-clip", cell=(1, 1))
    assert (cells_in(workspace), pattern_in(workspace).rule) == (MARKED_CELLS, "LifeHistory")


def test_a_new_board_keeps_the_states_and_plain_life_warns_that_it_cannot(marked):
    do(marked, "rule", rule="LifeSuper:T20,20")
    centred = {(x - 1, y - 1): state for (x, y), state in MARKED_CELLS.items()}
    assert cells_in(marked) == centred
    (warning,) = do(marked, "rule", rule="Life").fields["warnings"]
    assert "markings" in warning
    assert cells_in(marked) == {cell: 1 for cell, state in centred.items() if state % 2}
    do(marked, "undo")
    assert cells_in(marked) == centred


def test_a_rule_is_never_read_from_a_path(tmp_path):
    path = tmp_path / "Stay.rule"
    path.write_text("@RULE Stay\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n")
    assert "error" in send(workspace_of({}), "rule", rule=str(path)).fields
    assert hashlife.Pattern.from_cells([], str(path)).rule == "Stay"


def test_an_opened_rule_file_becomes_the_rule_of_the_cells_that_are_there():
    workspace = workspace_of({(0, 0): 1, (3, 1): 1}, "B3/S23:T10,10")
    table = "@RULE Ripen\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
    broken = send(workspace, "open", f"{table}1,0,0,0,0,7\n".encode(), name="Ripen.rule")
    assert broken.fields["error"].startswith("Ripen.rule:6:")
    do(workspace, "open", f"{table}1,0,0,0,0,2\n".encode("utf-8-sig"), name="Ripen.rule")
    do(workspace, "step", count="1")
    assert pattern_in(workspace).rule == "Ripen:T10,10"
    assert cells_in(workspace) == {(0, 0): 2, (3, 1): 2}


def test_every_rule_in_the_menu_is_under_its_family_and_spelled_as_the_page_is_told():
    offered = do(workspace_of({}), "choices").fields
    listed = {name: family for family, names in offered["families"].items() for name in names}
    assert listed.keys() == offered["rules"].keys() >= {"Life", "Star Wars", "Bugs", "WireWorld"}
    for name, spelling in offered["rules"].items():
        rule = parse_rule(name)
        assert (rule.family, str(rule)) == (listed[name], spelling)


@pytest.mark.parametrize("rule", FAMILIES)
def test_every_family_runs_in_the_page_and_in_the_terminal(rule):
    workspace = workspace_of({})
    do(workspace, "rule", rule=rule)
    do(workspace, "soup", width="24", height="24", percent="50", seed="1")
    start = pattern_in(workspace)
    player = Player(workspace.shown.scene, 3, None, "blocks")
    reply = do(workspace, "frame", count="3", fit=True, margins=(0, 0, 0, 0), **VIEW)
    assert pattern_in(workspace) == start[3]
    assert reply.fields["status"]["population"] == f"{start[3].population:,}" != "0"

    player.press("n")
    player.take_step(Activity())
    assert hashlife.Pattern(player.scene.document) == start[3]
    status = player.lines(THEMES["dark"], None)[-2]
    assert f"rule {start.rule[:23]}" in status
    assert "paused" in status


def test_what_cannot_be_done_is_refused_by_name():
    workspace = workspace_of({(0, 0): 1}, "/2/3")
    assert "'JvN29' is one of Golly's" in send(workspace, "rule", rule="JvN29").fields["error"]


def test_the_terminal_player_shows_and_steps_states():
    scene = workspace_of({(0, 0): 1, (2, 0): 4, (4, 0): 6}, "LifeHistory").shown.scene
    player = Player(scene, 1, None, "blocks")
    green, red = "2;0;255;0", "2;255;0;0"

    def screen():
        return "".join(player.lines(THEMES["dark"], ColorSystem.TRUECOLOR))

    assert green in screen()
    assert red in screen()
    player.take_step(Activity())
    assert green not in screen()
    assert red in screen()
    player.press("b")
    player.take_step(Activity())
    assert green in screen()
