// Splits a pattern into parts that leave each other alone for a while.
#pragma once

#include <string>

#include "codec/points.hpp"
#include "kernel/run.hpp"

namespace hashlife {

struct Island {
    Point first;  // its first cell in reading order, measured from the tree's corner
    /// Lines of "x y", measured from `first`. Equal shapes have equal text.
    std::string shape;
};

/// Groups the cells so that, for the next `window` generations, no cell of the plane has neighbours
/// from two groups, at the same time or at different times. Each group then evolves as if alone.
std::vector<Island> islands(Store& store, const Tree& tree, const Rule& rule, std::uint64_t window,
                            Run& run);

}  // namespace hashlife
