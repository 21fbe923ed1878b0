# FORWARD
# ruff: noqa
from hashlife.engine.populations import COMMON_PERIOD, Watched, has_room, watch, watchable
from hashlife.engine.islands import (
    Shape,
    has_room_to_split,
    independent_parts,
    islands,
    lineages,
    shape_cells,
    shape_offsets,
)
from hashlife.engine.periods import cycle_within, small_cycle_within
