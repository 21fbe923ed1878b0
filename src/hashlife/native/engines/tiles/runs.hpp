// What Python asks of the tile engine. Positions are measured from the corner of the given tree.
#pragma once

#include "codec/points.hpp"
#include "kernel/run.hpp"

namespace hashlife {

struct TilesOutcome {
    PlacedTree cells;
    std::uint64_t generations;  // that were run
};

/// Stops early if memory is running short. Unless `seconds` is infinite or the end is near, it also
/// stops after that long, or when most of the activity has died down.
TilesOutcome run_tiles(Store& store, const Tree& tree, const Rule& rule, std::uint64_t generations,
                       double seconds, Run& run);

class Field;

/// The steps of run_tiles(), for a field that was begun at `start`. Time is not up before it has
/// worked out `least_steps` times as many tiles as are awake.
void run_field(Field& field, std::uint64_t generations, double seconds, Clock::time_point start,
               std::uint64_t least_steps = 0);

struct Watch {
    PlacedTree cells;
    std::vector<std::uint64_t> populations;  // after each generation that was run
    std::uint64_t work;                      // tiles worked out
};

/// Runs while counting the cells. It stops early if memory is running short, or there are more than
/// `most_cells`; or, once `patience` generations are over, if the population has begun to repeat
/// every twelve.
Watch watch(Store& store, const Tree& tree, const Rule& rule, std::uint64_t generations,
            std::uint64_t patience, std::uint64_t most_cells, Run& run);

}  // namespace hashlife
