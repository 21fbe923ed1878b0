// Patterns of more than two states, as trees that HashLife can run.
//
// Such a pattern is held as several planes, each an ordinary tree. HashLife needs one id for a
// square of all of them, but it never looks inside a leaf. So a *packed* leaf spends its 1024 bits
// on a smaller square with several planes, and a packed tree is one or two levels higher than its
// planes. Only the base case has to know: see packed.hpp.
#pragma once

#include <vector>

#include "store/store.hpp"
#include "tree/outline.hpp"

namespace hashlife {

enum class Packing {
    kFourPlanes,     // 16x16 cells, as uint16_t[4][16]: bit x of [plane][y]
    kSixteenPlanes,  // 8x8 cells, as uint8_t[16][8]: bit x of [plane][y]
    kBytes,          // 8x8 cells, as uint8_t[2][8][8]: bit plane % 8 of [plane / 8][y][x]
};

/// How many levels a packed tree has beyond those of its planes.
constexpr int added_levels(Packing packing) { return packing == Packing::kFourPlanes ? 1 : 2; }

/// The side of a packed leaf, in cells.
constexpr int packed_side(Packing packing) { return kLeafSide >> added_levels(packing); }

constexpr int most_planes(Packing packing) { return 1 << 2 * added_levels(packing); }

/// One tree for all the planes, which must be of one level.
Tree pack(Store& store, const std::vector<Tree>& planes, Packing packing);

/// One plane of a packed tree, which must be high enough for that to be a Tree.
Tree unpack(Store& store, const Tree& packed, int plane, Packing packing);

/// Of the cells that are in any plane. The planes may be of level Outline::kHighestLevel at most.
/// Only the squares that are new since the last call cost anything.
Outline outline_packed(Store& store, const Tree& packed, Packing packing);

/// A tree in which every cell is live, from which to cut a plane of walls.
Tree solid(Store& store, int level);

}  // namespace hashlife
