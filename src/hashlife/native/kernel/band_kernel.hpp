// What the soup engine asks of a kernel. See engines/soups/grid.hpp, and bands.hpp for the code.
#pragma once

#include <cstddef>

#include "kernel/kernel.hpp"

namespace hashlife {

inline constexpr int kTallestBand = 48;

/// Some rows of a strip, which are made from those of two others.
struct BandUpdate {
    /// The rows of the two sources that are level with the first result.
    const std::uint64_t *west, *east;
    std::uint64_t* result;
    int height;

    /// Out: a bit for each column and each row that has changed, and for each row that has changed
    /// within reach of the next strip.
    struct Changes {
        std::uint64_t columns, rows, rows_at_edge;
    } changes;
    /// Out, if cells are counted: how many more each generation has than when it was last run.
    std::int16_t gains[kTileStep];
};

struct BandStep {
    const Rule& rule;
    bool onward;
    /// If cells are counted, each word of a result has its counts this many words further on: a
    /// byte for each generation of the step. Otherwise it is 0.
    std::ptrdiff_t counts_offset;
};

struct BandKernel {
    /// Advances bands by kTileStep generations. The tallest must come first, and each may be
    /// worked out as if it were as tall as the first.
    void (*advance)(const BandStep& step, BandUpdate* const* bands, int count);
};

}  // namespace hashlife
