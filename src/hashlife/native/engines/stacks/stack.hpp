// Many boards of one size, which come and go as arrays with a byte for each cell. There is no tree
// and no lock.
//
// A few boards at a time stand side by side on a *shelf*, which is a bitmap that stays in the cache
// for all their generations. Each has a rim of one cell. That is dead, or on a torus is filled from
// the opposite edge before each generation.
//
// Every board comes to repeat. Once it is seen to, the rest of its count is cut to under a period.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernel/run.hpp"

namespace hashlife {

struct Stack {
    /// Board after board, in reading order. Any byte but 0 is a live cell.
    const std::uint8_t* cells;
    std::size_t boards, height, width;
    bool wraps;
};

/// The next state is what `transition` gives or, for a rule with B0, its opposite.
struct StackRule {
    const Transition& transition;
    bool is_negated;
};

/// Where the results go. One of the two is null.
struct StackResults {
    /// The last generation, laid out like the first, in bytes of 0 and 1. It may replace the first.
    std::uint8_t* cells;
    /// For each board, the population in every generation from 0 to the last.
    std::int64_t* populations;
};

/// Throws OutOfMemory if one shelf needs more than `memory` bytes.
void run_stack(const Stack& stack, const StackRule& rule, const Natural& generations,
               const StackResults& results, std::size_t memory, Run& run);

}  // namespace hashlife
