// Short steps, with the population and the bounding box of every generation on the way.
//
// Four leaves fix the leaf in their middle for 16 generations. So a step of up to that many can be
// made leaf by leaf, if the grid moves 16 cells diagonally: *onward*, to the south-east, in one
// step and back in the next. The same holds at every level. A *window* of four squares fixes one
// square of the moved grid, whose quadrants are fixed by four smaller windows.
//
// The kernel outlines each leaf at each generation, and a larger square's outlines are the sums of
// its quadrants'. Each distinct window is worked out once and remembered. A step therefore costs
// only as much as is new in it, and the generations within it need no trees at all.
#pragma once

#include "codec/points.hpp"
#include "kernel/run.hpp"
#include "tree/outline.hpp"

namespace hashlife {

struct StepPlan {
    int length;                // of each step, from 1 to kLeafStep generations
    int every;                 // generations between outlines, which divides the length
    std::uint64_t generation;  // at the start
    std::uint64_t steps;       // at most
    double seconds;            // after which no more steps are begun
};

struct Stepped {
    PlacedTree cells;
    Outlines outlines;
};

/// `rule` is as it stands at generation 0. It stops early, perhaps at once, if the cells are too
/// far apart to be outlined. It collects nothing, so it is meant for Store::perform().
Stepped take_steps(Store& store, const PlacedTree& start, const Rule& rule, const StepPlan& plan,
                   const Kernel& kernel);

}  // namespace hashlife
