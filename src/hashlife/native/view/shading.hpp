// A tree as a picture of one byte a pixel, where a pixel is 2^zoom cells a side.
//
// The byte is 0 where there are no cells. Otherwise it is 255 + 16 * log2(density), rounded down
// and at least 1, so that no cell is ever lost from sight.
//
// A pixel that is smaller than a leaf is counted cell by cell, and may lie anywhere. A larger one
// is a square of the tree, so the walk stops at the pixels and never goes below them.
#pragma once

#include <span>

#include "view/densities.hpp"

namespace hashlife {

inline constexpr int kShadesPerOctave = 16;

struct View {
    /// A cell of the tree. Nothing to its north or west is in the picture.
    Natural x, y;
    /// How far into the picture that cell is: in cells if zoom < kLeafLevel, or else in pixels.
    std::int64_t left, top;
    int zoom;
    std::int64_t width, height;
};

/// Fills `pixels`, row by row.
void shade(const Store& store, Densities& densities, const Tree& tree, const View& view,
           std::span<std::uint8_t> pixels);

}  // namespace hashlife
