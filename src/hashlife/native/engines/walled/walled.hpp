// HashLife for cells between dead edges.
//
// The result of a square that an edge passes through depends on where it passes, so that has to be
// part of what is remembered. It takes only a few bits. Every square that the recursion asks about
// has its corner at a multiple of a quarter of its side. So, at any one level, an edge is always
// the same distance into whichever quarter it is in, and it is enough to say which quarter that is.
//
// Otherwise this is the algorithm of engines/hashing/task.hpp, written as plain recursion on one
// thread. It remembers results only during one call.
#pragma once

#include "kernel/run.hpp"
#include "store/store.hpp"

namespace hashlife {

/// Cells can live where left <= x < right and top <= y < bottom, measured from the tree's corner.
/// None of these is greater than the tree's side.
struct Walls {
    Natural left, top, right, bottom;
};

/// The middle half of `tree`, `generations` later. They must be from 1 to 2^(level-2) - 1, and all
/// live cells must be within the walls.
Tree evolve_walled(Store& store, const Tree& tree, const Walls& walls, const Rule& rule,
                   const Natural& generations, Run& run);

}  // namespace hashlife
