// Splits a pattern into parts that leave each other alone for a while.
#pragma once

#include <functional>
#include <string>

#include "codec/points.hpp"
#include "kernel/run.hpp"

namespace hashlife {

struct Island {
    Point first;  // its first cell in reading order, measured from the tree's corner
    /// Lines of "x y", measured from `first`. Equal shapes have equal text.
    std::string shape;
};

/// Makes an island of each group of `cells`, which are in reading order. `group_of` is given each
/// index in turn, and returns a number under `groups`.
std::vector<Island> gather(const std::vector<Point>& cells, std::size_t groups,
                           const std::function<std::size_t(std::size_t)>& group_of);

/// Groups the cells so that, for the next `window` generations, no cell of the plane has neighbours
/// from two groups, at the same time or at different times. Each group then evolves as if alone.
std::vector<Island> islands(Store& store, const Tree& tree, const Rule& rule, std::uint64_t window,
                            Run& run);

}  // namespace hashlife
