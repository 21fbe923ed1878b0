// Draws ships into a tree and rubs them out, at a cost that follows the number of ships.
#pragma once

#include <vector>

#include "engines/streams/ship.hpp"
#include "store/store.hpp"

namespace hashlife::streams {

/// The level of the smallest tree around the origin that has all cells within `radius` of it.
int level_around(std::int64_t radius);

/// Flips the cells of the ships as they are after `time`. Both trees have the origin at their
/// centre, and the new one is as much larger as it needs to be.
Tree stamp(Store& store, const Tree& tree, const std::vector<Ship>& ships, Time time);

}  // namespace hashlife::streams
