// Facts about a tree, exact at any size. Coordinates are measured from its north-west corner.
#pragma once

#include <optional>

#include "tree/geometry.hpp"

namespace hashlife {

Natural population(const Store& store, const Tree& tree);

/// The leaves that have cells, each as often as it occurs.
Natural count_leaves(const Store& store, const Tree& tree);

/// The bounds of the live cells, if there are any.
std::optional<Bounds> bounds(const Store& store, const Tree& tree);

/// Whether the cell (x, y), which must lie within the tree, is live.
bool is_live(const Store& store, const Tree& tree, const Natural& x, const Natural& y);

}  // namespace hashlife
