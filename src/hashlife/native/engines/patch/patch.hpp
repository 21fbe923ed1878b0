// Plain simulation of a pattern that fits in 62x62 cells: the tile engine with only one tile.
//
// Scripts that try collisions or catalysts make millions of short runs of a few dozen cells, and
// analysis runs every piece of ash on its own. Laying out a Field and making a tree from it again
// costs far more than such a run. Here a row is one word, the rows lie on the stack, and only those
// with cells are worked out. The window moves along with the cells, so a spaceship never leaves it.
// When the cells outgrow the window, the caller is told how far they got.
#pragma once

#include <optional>

#include "kernel/kernel.hpp"
#include "tree/few_leaves.hpp"

namespace hashlife {

struct PatchOutcome {
    MovedTree cells;
    std::uint64_t generations;  // that were run
};

/// Runs for `generations`, or until the cells outgrow the window. Gives nothing if they never fit.
std::optional<PatchOutcome> run_patch(Store& store, const Tree& tree, const Rule& rule,
                                      std::uint64_t generations, const Kernel& kernel);

/// Cells come back after `period` generations, moved by (dx, dy).
struct PatchCycle {
    std::uint64_t period;
    std::int64_t dx, dy;
};

/// The least cycle of the cells, with a period of 0 if they do not come back within `longest`
/// generations. Gives nothing if they outgrow the window before that is known.
std::optional<PatchCycle> patch_cycle(const Store& store, const Tree& tree, const Rule& rule,
                                      std::uint64_t longest, const Kernel& kernel);

}  // namespace hashlife
