// Runs HashLife: task.hpp explains the algorithm, and hashlife.cpp looks after its workers.
#pragma once

#include "kernel/run.hpp"
#include "store/store.hpp"

namespace hashlife {

/// The middle half of `tree`, `generations` later. They must be from 1 to 2^(level-2) - 1.
Tree evolve_middle(Store& store, const Tree& tree, const Rule& rule, const Natural& generations,
                   Run& run);

}  // namespace hashlife
