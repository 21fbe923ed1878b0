"""The plainest ant there is, for the others to be compared with."""

import ast

TURNS = {"N": 1, "R": 2, "U": 4, "L": 8}


def table_of(rule):
    if rule.startswith("{"):
        return ast.literal_eval(rule.replace("{", "[").replace("}", "]"))
    return [[((k + 1) % len(rule), TURNS[letter], 0) for k, letter in enumerate(rule)]]


class PlainAnt:
    def __init__(self, rule="RL", ants=((0, 0, "N"),), board=None, start=()):
        self.table = table_of(rule)
        self.ants = list(ants)
        self.states = [0] * len(ants)
        self.stopped = [None] * len(ants)
        self.board = board
        self.cells = dict(start) if isinstance(start, dict) else dict.fromkeys(start, 1)
        self.steps = 0
        self.reads = []

    def on_board(self, x, y):
        if self.board is None:
            return True
        width, height = self.board
        return 0 <= x + width // 2 < width and 0 <= y + height // 2 < height

    def advance(self, count):
        for _ in range(count):
            self.steps += 1
            for index, stopped in enumerate(self.stopped):
                if stopped is None:
                    self.move(index)
        return self

    def move(self, index):
        x, y, heading = self.ants[index]
        read = self.cells.get((x, y), 0)
        self.reads.append(read)
        self.cells[x, y], turn, self.states[index] = self.table[self.states[index]][read]
        if not turn:
            self.stopped[index] = self.steps
            return
        if isinstance(turn, str):
            heading = turn
        else:
            heading = {1: "NESW", 2: "ESWN", 4: "SWNE", 8: "WNES"}[turn]["NESW".index(heading)]
        ahead = x + (heading == "E") - (heading == "W"), y + (heading == "S") - (heading == "N")
        if self.on_board(*ahead):
            x, y = ahead
        else:
            self.stopped[index] = self.steps
        self.ants[index] = x, y, heading


def cells_of(ant):
    return {cell: colour for colour in range(1, ant.colours) for cell in ant.to_pattern(colour)}


def assert_same(ant, plain):
    assert (ant.steps, list(ant.ants)) == (plain.steps, plain.ants)
    assert (list(ant.states), list(ant.stopped)) == (plain.states, plain.stopped)
    cells = {cell: colour for cell, colour in plain.cells.items() if colour}
    assert cells_of(ant) == cells
    assert ant.population == len(cells)
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    box = cells and (min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
    assert ant.bounding_box == (box or None)
