// Coloured cells as layers: one tree for each colour but 0.
#pragma once

#include <map>
#include <span>

#include "store/store.hpp"

namespace hashlife::ant {

using Layers = std::map<int, Tree>;

/// A tile's cells, and its place in a square of tiles.
struct PlacedTile {
    std::uint64_t column, row;
    const std::uint8_t* cells;
};

/// The layers of a square of that level, which must cover the tiles. Empty ones are left out.
Layers to_layers(Store& store, std::vector<PlacedTile> tiles, int level);

/// Paints a tree of the size of a tile on to one.
void paint(const Store& store, const Tree& tree, std::uint8_t colour, std::uint8_t* cells);

}  // namespace hashlife::ant
