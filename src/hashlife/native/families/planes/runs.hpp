// The tile engine and the dense engine, for rules whose states are held as planes. See
// kernel/state_kernel.hpp. Each takes a tree for every plane, all with one corner.
#pragma once

#include <span>

#include "codec/points.hpp"
#include "engines/dense/board.hpp"
#include "kernel/state_kernel.hpp"

namespace hashlife {

struct PlanesOutcome {
    std::vector<PlacedTree> planes;  // placed from the corner of those that were given
    std::uint64_t generations = 0;   // that were run
    std::uint64_t period = 0;        // if not 0, a board ended early as it repeats after this many
};

/// As run_tiles().
PlanesOutcome run_state_tiles(Store& store, std::span<const Tree> planes, const StateRule& rule,
                              std::uint64_t generations, double seconds, Run& run);

/// As run_board(). Each plane takes board_bytes().
PlanesOutcome run_state_board(Store& store, std::span<const Tree> planes, const Board& board,
                              const StateRule& rule, std::uint64_t generations, Run& run);

}  // namespace hashlife
