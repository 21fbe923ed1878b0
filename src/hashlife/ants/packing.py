"""Snapshots as plain values, in the form that stored pickles and checkpoints have."""

from __future__ import annotations

from typing import Any

from hashlife.ants.ground.roads import Road, Strand
from hashlife.ants.ground.world import World
from hashlife.ants.rule import AntRule
from hashlife.ants.walk import Snapshot, Walker
from hashlife.cells.box import Box, holds
from hashlife.cells.plane import Plane
from hashlife.support.counts import whole
from hashlife.support.errors import ArgumentError


def pack(snapshot: Snapshot, *, with_tiles: bool = True) -> tuple[Any, ...]:
    """All of a snapshot but its rule and board, and but its tiles if they are stored apart."""
    layers = snapshot.world.layers(with_roads=False, with_tiles=with_tiles)
    return (
        snapshot.steps,
        [tuple(walker) for walker in snapshot.walkers],
        [(colour, plane.nodes(), plane.x, plane.y) for colour, plane in layers.items()],
        [(road.step, [tuple(strand) for strand in road.strands]) for road in snapshot.world.roads],
    )


def unpack(packed: tuple[Any, ...], rule: AntRule, board: Box | None) -> Snapshot:
    steps, walkers, planes, roads = packed
    world = World(
        {colour: Plane.from_nodes(nodes, x, y) for colour, nodes, x, y in planes},
        (Road(step, tuple(map(Strand._make, strands))) for step, strands in roads),
    )
    snapshot = Snapshot(rule, board, world, tuple(map(Walker._make, walkers)), steps)
    _check(snapshot)
    return snapshot


def _check(snapshot: Snapshot) -> None:
    """Refuse ants and colours that the rule does not have, since native code trusts them."""
    rule, board, world, walkers, steps = snapshot
    if not walkers or whole(steps, "a count") < 0:
        raise ArgumentError("there are no ants, or the steps are negative")
    for x, y, pose, _ in walkers:
        cell = whole(x, "a coordinate"), whole(y, "a coordinate")
        if pose not in range(4 * len(rule.table)) or (board and not holds(board, *cell)):
            raise ArgumentError("an ant is in no state of its rule, or is off the board")
    road_colours = [strand.colour for road in world.roads for strand in road.strands]
    patch_colours = [colour for patch in world.patches for colour in patch.layers]
    if any(colour not in range(1, rule.colours) for colour in [*patch_colours, *road_colours]):
        raise ArgumentError("a cell has a colour that the rule does not")
