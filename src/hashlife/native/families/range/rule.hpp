// A Larger than Life rule in the form that the engine runs. larger_than_life/sums.py makes it.
#pragma once

#include <cstdint>
#include <vector>

#include "families/range/kernel.hpp"

namespace hashlife::range {

struct Rule {
    /// Makes one table the running sums of another, along a step that goes down or else east.
    struct Pass {
        int source, target, dx, dy;
    };
    /// A cell's total is the sum of these entries of the tables, which are placed around it.
    struct Entry {
        int table, dx, dy, weight;
    };
    struct Conditions {
        std::vector<Span> births, survivals;
    };

    int reach;
    int margin;  // how far from a cell the passes must begin
    int states;
    std::vector<std::uint8_t> weights;  // for each value of a byte, or none if only state 1 counts
    int total_bytes;
    /// Whether the neighbourhood is a large square, which needs no passes or entries.
    bool slides;
    std::vector<Pass> passes;  // Table 0 starts with the weights of the cells.
    std::vector<Entry> entries;
    Conditions phases[2];  // Generations take turns between these.
};

}  // namespace hashlife::range
