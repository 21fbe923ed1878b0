// Runs HashLife: task.hpp explains the algorithm, and hashlife.cpp looks after its workers.
#pragma once

#include <variant>

#include "kernel/run.hpp"
#include "store/store.hpp"

namespace hashlife {

/// What a run takes for chaos: over `squares` run by the kernel, and over `per_lookup` for each
/// lookup in the cache.
struct Chaos {
    double squares, per_lookup;
};

/// The middle half of `tree`, `generations` later. They must be from 1 to 2^(level-2) - 1. In
/// chaos it gives up, and returns the generation that some part of the tree had reached.
std::variant<Tree, Natural> evolve_middle(Store& store, const Tree& tree, const Rule& rule,
                                          const Natural& generations, Chaos chaos, Run& run);

}  // namespace hashlife
