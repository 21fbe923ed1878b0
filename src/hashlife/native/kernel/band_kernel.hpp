// What the soup engine asks of a kernel. See engines/soups/ground.hpp, and bands.hpp for the code.
#pragma once

#include <cstddef>

#include "kernel/kernel.hpp"

namespace hashlife {

/// Rows are worked on in blocks of this many.
inline constexpr int kBlockRows = 4;
/// A block is made from so many more than one, and has a part in as many.
inline constexpr int kBlockReach = 2 * kTileStep / kBlockRows;
inline constexpr int kTallestBand = 16;  // in blocks

/// Some blocks of a strip, one below another.
struct Band {
    std::uint64_t* words;
    int place, blocks;

    /// Out: a bit for each column and each block that has changed, and for each block that has
    /// changed within reach of the next strip.
    std::uint64_t changed_columns;
    std::uint32_t changed_blocks, changed_at_edge;
};

/// The live cells of each block of a band, with a byte for each generation of the step.
struct BandCounts {
    std::uint64_t blocks[kTallestBand];
};

struct BandStep {
    const Rule& rule;
    bool onward;
    /// How far it is from a band's words to the first that they are made from, in both strips.
    std::ptrdiff_t west, east;
    /// Out, unless it is null: one for each band.
    BandCounts* counts;
};

struct BandKernel {
    /// Advances bands by kTileStep generations. The tallest must come first, and each may be
    /// worked out as if it were as tall as the first.
    void (*advance)(const BandStep& step, Band* bands, int count);
};

}  // namespace hashlife
