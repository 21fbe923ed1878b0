// Trees to and from packed rows of bits: `stride` bytes a row, with the first cell in the lowest
// bit.
#pragma once

#include <span>

#include "store/store.hpp"

namespace hashlife {

Tree from_bitmap(Store& store, std::span<const std::uint8_t> bitmap, std::size_t stride);

/// Draws the tree's north-west part on a blank bitmap, as far as that reaches.
void to_bitmap(const Store& store, const Tree& tree, std::span<std::uint8_t> bitmap,
               std::size_t stride);

}  // namespace hashlife
