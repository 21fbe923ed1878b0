// What Python asks of the tile engine. Positions are measured from the corner of the given tree.
#pragma once

#include "codec/points.hpp"
#include "kernel/run.hpp"

namespace hashlife {

struct TilesOutcome {
    PlacedTree cells;
    std::uint64_t generations;  // that were run
};

/// Stops early if `seconds` have passed, or memory is running short.
TilesOutcome run_tiles(Store& store, const Tree& tree, const Rule& rule, std::uint64_t generations,
                       double seconds, Run& run);

}  // namespace hashlife
