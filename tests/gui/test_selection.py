"""Editing a selection, against a plain dictionary of cells."""

import random

import pytest

import hashlife
from hashlife.api.scenes import scene_of
from hashlife.cells.box import Box, holds
from hashlife.viewer.activity import Activity
from hashlife.viewer.workspace import Workspace
from tests.gui.sending import VIEW, cells_in, do, pattern_in, workspace_of
from tests.support import reference

RULES = {"B3/S23": 2, "LifeSuper": 26}


class PlainEditor:
    """The selected cells float over the rest until something else is selected."""

    def __init__(self, cells):
        self.rest = cells
        self.part = {}
        self.box = None

    @property
    def cells(self):
        return self.rest | self.part

    def select(self, box):
        cells = self.cells
        self.part = {cell: state for cell, state in cells.items() if holds(box, *cell)}
        self.rest = {cell: state for cell, state in cells.items() if cell not in self.part}
        self.box = box

    def place(self, box, offset_in_box):
        """Each cell goes to the place in the new box that its place in the old one gives."""
        moved = {}
        for (x, y), state in self.part.items():
            dx, dy = offset_in_box(x - self.box.x, y - self.box.y)
            moved[box.x + dx, box.y + dy] = state
        self.part = moved
        self.box = box


def edit_at_random(workspace, plain, generator):
    x, y, width, height = plain.box
    shift = int((width - height) / 2)
    turned = Box(x + shift, y - shift, height, width)
    dx, dy = generator.randint(1, 6), generator.randint(-6, 6)
    command, fields, box, offset_in_box = generator.choice(
        [
            ("move", {"by": (dx, dy)}, Box(x + dx, y + dy, width, height), lambda i, j: (i, j)),
            ("turn", {}, turned, lambda i, j: (height - 1 - j, i)),
            ("turn", {"anticlockwise": True}, turned, lambda i, j: (j, width - 1 - i)),
            ("flip", {}, plain.box, lambda i, j: (width - 1 - i, j)),
            ("flip", {"vertically": True}, plain.box, lambda i, j: (i, height - 1 - j)),
        ]
    )
    do(workspace, f"{command}-selection", **fields)
    plain.place(box, offset_in_box)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("origin", [0, -(10**25)])
@pytest.mark.parametrize("seed", range(4))
def test_random_edits_and_their_undoing(rule, origin, seed):
    generator = random.Random(seed)

    def place():
        return origin + generator.randrange(-20, 20), generator.randrange(-20, 20)

    first = {place(): generator.randrange(1, RULES[rule]) for _ in range(700)}
    workspace = workspace_of(first, rule)
    plain = PlainEditor(first)
    for command in ("clear-selection", None, "clear-selection", "clear-outside"):
        plain.select(Box(*place(), generator.randint(1, 25), generator.randint(1, 25)))
        do(workspace, "select", box=plain.box)
        for _ in range(6):
            edit_at_random(workspace, plain, generator)
            assert (cells_in(workspace), workspace.selected_box) == (plain.cells, plain.box)
        if command:
            do(workspace, command)
            plain.select(plain.box)
            plain = PlainEditor(plain.rest if command == "clear-selection" else plain.part)
            assert cells_in(workspace) == plain.cells
    while workspace.shown.undos:
        do(workspace, "undo")
    assert cells_in(workspace) == first


def test_undo_takes_the_selection_back_with_its_cells():
    workspace = workspace_of({(0, 0): 1})
    do(workspace, "select", box=(0, 0, 2, 2))
    do(workspace, "move-selection", by=(5, 0))
    do(workspace, "undo")
    assert do(workspace, "frame", **VIEW).fields["selection"] == ["0", "0", "2", "2"]
    do(workspace, "redo")
    assert (cells_in(workspace), workspace.selected_box) == ({(5, 0): 1}, (5, 0, 2, 2))


def test_after_a_step_a_move_takes_the_cells_that_are_there_now():
    workspace = workspace_of({(0, 1): 1, (1, 1): 1, (2, 1): 1})
    do(workspace, "select", box=(0, 0, 3, 3))
    do(workspace, "move-selection", by=(10, 0))
    do(workspace, "step", count="1")
    do(workspace, "move-selection", by=(10, 0))
    assert set(cells_in(workspace)) == {(21, 0), (21, 1), (21, 2)}


def test_a_fill_replaces_only_the_selection():
    workspace = workspace_of({(-1, 0): 1} | {(x, 9): 1 for x in range(3, 23)})
    do(workspace, "select", box=(3, 4, 20, 10))
    do(workspace, "fill-selection", percent="30", seed="5")
    soup = hashlife.soup((20, 10), 0.3, seed=5).translate(3, 4)
    assert set(cells_in(workspace)) == {(-1, 0), *soup}


def test_a_selection_keeps_to_the_board_and_cells_moved_off_it_are_reported():
    workspace = workspace_of({(0, 0): 1, (4, 0): 1}, "B3/S23:P10,0")
    do(workspace, "select", box=(-100, -100, 200, 200))
    assert workspace.selected_box == (-5, -100, 10, 200)
    (warning,) = do(workspace, "move-selection", by=(1, 0)).fields["warnings"]
    assert warning.startswith("dropped 1 of 2 cells")
    do(workspace, "move-selection", by=(-1, 0))
    assert set(cells_in(workspace)) == {(0, 0), (4, 0)}
    do(workspace, "select", box=(5, 0, 3, 3))
    assert workspace.selected_box is None


def test_one_glider_of_a_huge_stream_is_identified_and_copied():
    stream = hashlife.load("gosper-glider-gun")[2**100]
    workspace = Workspace(scene_of(stream))
    x, y, width, height = stream.bounding_box
    corner = x + width - 5, y + height - 5, 5, 5
    do(workspace, "select", box=corner)
    do(workspace, "shrink-selection")
    assert workspace.selected_box[2:] == (3, 3)
    assert ("Known as", "glider") in do(workspace, "identify").fields["rows"]
    copied = hashlife.loads(do(workspace, "export", format="rle").data.decode())
    assert (copied, copied.name) == (stream.crop(*corner), None)
    do(workspace, "clear-selection")
    assert pattern_in(workspace).population == stream.population - 5


def test_all_of_a_pattern_is_copied_with_its_notes():
    acorn = hashlife.load("acorn")
    workspace = Workspace(scene_of(acorn))
    do(workspace, "select-all")
    assert workspace.selected_box == acorn.bounding_box
    assert do(workspace, "export", format="rle").data.decode() == acorn.dumps()


@pytest.mark.parametrize("outside", [False, True])
@pytest.mark.parametrize("board", ["", ":P12,12", ":T12,12"])
def test_one_side_of_the_selections_edge_is_advanced_alone(board, outside):
    cells = reference.soup(12, 12, seed=3, x=-6, y=-6)
    box = Box(-6, -3, 12, 6)
    workspace = workspace_of(dict.fromkeys(cells, 1), f"B3/S23{board}")
    do(workspace, "select", box=box)
    do(workspace, "advance-selection", outside=outside)
    moving = {cell for cell in cells if holds(box, *cell) != outside}
    later = (
        reference.run_board(moving, 1, 12, 12, "T" in board) if board else reference.step(moving)
    )
    expected = (cells - moving) | {cell for cell in later if holds(box, *cell) != outside}
    assert set(cells_in(workspace)) == expected
    assert (workspace.shown.scene.time, workspace.selected_box) == (0, box)
    do(workspace, "undo")
    assert set(cells_in(workspace)) == cells


def test_a_selection_advances_with_its_states():
    workspace = workspace_of({(0, 0): 2, (1, 0): 1, (2, 0): 3, (3, 0): 1}, "WireWorld")
    do(workspace, "select", box=(0, 0, 3, 1))
    do(workspace, "advance-selection")
    assert cells_in(workspace) == {(0, 0): 3, (1, 0): 2, (2, 0): 1, (3, 0): 1}


def test_a_selection_keeps_in_step_with_a_background_that_blinks():
    workspace = workspace_of(dict.fromkeys(reference.soup(5, 5, seed=1), 1), "B013/S2")
    later = set(pattern_in(workspace)[2])
    do(workspace, "select", box=(-9, -9, 30, 30))
    do(workspace, "advance-selection")
    assert set(cells_in(workspace)) == later


@pytest.mark.parametrize("mode", ["or", "xor", "copy"])
@pytest.mark.parametrize(("rule", "states"), [("B3/S23", 2), ("LifeHistory", 7), ("/2/3", 3)])
@pytest.mark.parametrize("board", ["", ":T16,16"])
def test_paste_modes(mode, rule, states, board):
    generator = random.Random(1)

    def square(reach):
        span = range(-reach, reach + 1)
        return {(x, y): generator.randrange(states) for x in span for y in span}

    def occupied(cells):
        return {cell: state for cell, state in cells.items() if state}

    first = square(7)
    pasted = square(4) | {(-4, -4): 1, (4, 4): 1}
    expected = dict(first)
    for (x, y), state in pasted.items():
        cell = x + 5, y - 1
        old = first.get(cell, 0)
        mixed = old ^ state if old ^ state < states else old
        if not board or x + 5 < 8:
            expected[cell] = {"or": state or old, "xor": mixed, "copy": state}[mode]

    workspace = workspace_of(occupied(first), rule + board)
    do(workspace, "paste", do(workspace_of(occupied(pasted), rule), "export", format="rle").data)
    do(workspace, "place-clip", cell=(5, -1), mode=mode)
    assert cells_in(workspace) == occupied(expected)
    do(workspace, "undo")
    assert cells_in(workspace) == occupied(first)


def test_hexagons_turn_by_sixths_and_flip_as_they_are_drawn():
    def drawn():
        """Each cell's place, in half cells across and in rows down."""
        return {(2 * x - y, y) for x, y in cells_in(workspace)}

    workspace = workspace_of({(0, 0): 1, (1, 0): 1, (2, 0): 1, (1, 1): 1}, "B2/S34H")
    first = drawn()
    do(workspace, "select", box=(-2, -2, 5, 5))
    do(workspace, "turn-selection")
    assert drawn() == {(0, 0), (1, 1), (2, 2), (-1, 1)}
    do(workspace, "turn-selection")
    for _ in range(8):
        do(workspace, "turn-selection", anticlockwise=True)
    assert drawn() == first
    do(workspace, "flip-selection")
    assert drawn() == {(-x, y) for x, y in first}
    do(workspace, "flip-selection", vertically=True)
    assert drawn() == {(-x, -y) for x, y in first}


def test_a_fit_that_is_cancelled_shows_the_escaped_ships_too():
    workspace = Workspace(scene_of(hashlife.load("gosper-glider-gun")[3000]))
    view = VIEW | {"fit": True, "margins": ["0"] * 4}
    whole = do(workspace, "frame", follow=True, **view).fields["camera"]
    activity = Activity(cancelled=True)
    assert do(workspace, "frame", activity=activity, **view).fields["camera"] == whole
    assert activity.is_cancellable
    assert do(workspace, "frame", **view).fields["camera"] != whole
