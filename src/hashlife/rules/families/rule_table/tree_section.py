"""Reads a rule file's @TREE section: a decision tree that asks for one cell's state at a time."""

from __future__ import annotations

from array import array
from typing import Any, NamedTuple

from hashlife import _native
from hashlife.cells.states import MOST_STATES
from hashlife.rules.families.rule_table.neighbourhoods import CENTRE, NE, NW, SE, SW, E, N, S, W
from hashlife.rules.families.rule_table.source import Word
from hashlife.rules.symmetries import IDENTITY, Symmetry
from hashlife.support import grammars
from hashlife.support.text import quoted

_PLACES = {"4": (N, W, E, S, CENTRE), "8": (NW, NE, SW, SE, N, W, E, S, CENTRE)}
"""The cells that a tree asks for, from its root down, by its number of neighbours."""


class Tree(NamedTuple):
    states: int
    places: tuple[int, ...]
    children: list[int]
    """Those of each node in turn: new states for a node of depth 1, and otherwise other nodes."""

    @property
    def symmetries(self) -> list[Symmetry]:
        """A tree declares none."""
        return [IDENTITY]

    @property
    def keeps_space_empty(self) -> bool:
        node = len(self.children) // self.states - 1
        for _ in self.places:
            node = self.children[node * self.states]
        return node == 0

    @property
    def compiled_bytes(self) -> int:
        return 4 * len(self.children)

    def compile(self, identity: str) -> _native.PackedRule:
        children = array("I", self.children).tobytes()
        return _native.decision_tree(identity, self.states, self.places, children)


def read_tree(section: Any) -> Tree:
    """The tree that formats/rule_file.lark has parsed. Raises DecodeError."""
    heading, *lines = section.children
    nodes = [Word.of(line) for line in lines if grammars.kind(line) == "NODE"]
    pairs = [line.children for line in lines if grammars.kind(line) == "size"]
    sizes = {key.lower(): Word.of(value) for key, value in pairs}
    for key in ("num_states", "num_neighbors", "num_nodes"):
        if key not in sizes:
            raise Word.of(heading).error(f"the tree has no line that starts with '{key}='")
    states = sizes["num_states"].number("num_states", range(2, MOST_STATES + 1))
    neighbours = sizes["num_neighbors"]
    if neighbours.text not in _PLACES:
        raise neighbours.error(f"num_neighbors must be 4 or 8, not {quoted(neighbours.text)}")
    if sizes["num_nodes"].number("num_nodes", range(1, 10**9)) != len(nodes):
        raise sizes["num_nodes"].error(f"the tree has {len(nodes):,} nodes, not this many")
    tree = Tree(states, _PLACES[neighbours.text], [])
    depths: list[int] = []
    for node in nodes:
        _add_node(tree, node, depths)
    if depths[-1] != len(tree.places):
        raise nodes[-1].error(f"the last node must be the root, of depth {len(tree.places)}")
    return tree


def _add_node(tree: Tree, line: Word, depths: list[int]) -> None:
    first, *words = line.split()
    if len(words) != tree.states:
        raise line.error(f"a node has a depth and {tree.states} children, not {len(words)}")
    depth = first.number("a node's depth", range(1, len(tree.places) + 1))
    if depth > 1 and not depths:
        raise first.error("the first node must be of depth 1")
    for word in words:
        if depth == 1:
            child = word.number("a state", range(tree.states))
        else:
            child = word.number("the number of an earlier node", range(len(depths)))
            if depths[child] != depth - 1:
                raise word.error(f"node {child} is of depth {depths[child]}, not {depth - 1}")
        tree.children.append(child)
    depths.append(depth)
