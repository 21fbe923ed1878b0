#include "engines/ant/layers.hpp"

#include <algorithm>
#include <bit>

#include "engines/ant/walk.hpp"
#include "tree/rows.hpp"

namespace hashlife::ant {
namespace {

static_assert(kTileSide == 1 << kLowestRoot, "a tile is four leaves");

using Squares = std::map<int, Id>;  // by colour

/// Joins the squares that `part(quadrant)` gives, colour by colour.
template <class Part>
Squares joined(Store& store, Part part) {
    std::map<int, std::array<Id, 4>> children;
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
        for (const auto& [colour, id] : part(quadrant)) children[colour][quadrant] = id;
    }
    Squares squares;
    for (const auto& [colour, ids] : children) {
        squares[colour] = store.quad({ids[0], ids[1], ids[2], ids[3]});
    }
    return squares;
}

Squares leaves_of(Store& store, const std::uint8_t* corner) {
    std::uint8_t highest = 0;
    for (int y = 0; y < kLeafSide; ++y) {
        for (int x = 0; x < kLeafSide; ++x) highest = std::max(highest, corner[y * kTileSide + x]);
    }
    std::vector<Leaf> leaves(highest + 1);
    for (int x = 0; x < kLeafSide && highest != 0; ++x) {
        for (int y = 0; y < kLeafSide; ++y) leaves[corner[y * kTileSide + x]].rows[y] |= 1u << x;
    }
    Squares squares;
    for (int colour = 1; colour <= highest; ++colour) {
        if (!leaves[colour].empty()) squares[colour] = store.leaf(leaves[colour]);
    }
    return squares;
}

Squares squares_of(Store& store, std::span<PlacedTile> tiles, int level) {
    if (tiles.empty()) return {};
    if (level == kLowestRoot) {
        poll();
        return joined(store, [&](int quadrant) {
            const int x = quadrant % 2 * kLeafSide, y = quadrant / 2 * kLeafSide;
            return leaves_of(store, tiles[0].cells + y * kTileSide + x);
        });
    }
    const int bit = level - 1 - kLowestRoot;
    return joined(store, [&](int quadrant) {
        const auto within = [&](const PlacedTile& tile) {
            return int(2 * (tile.row >> bit & 1) + (tile.column >> bit & 1)) == quadrant;
        };
        const auto end = std::partition(tiles.begin(), tiles.end(), within);
        const std::span inside(tiles.begin(), end);
        tiles = {end, tiles.end()};
        return squares_of(store, inside, level - 1);
    });
}

}  // namespace

Layers to_layers(Store& store, std::vector<PlacedTile> tiles, int level) {
    Layers layers;
    for (const auto& [colour, id] : squares_of(store, tiles, level)) {
        layers[colour] = store.keep(id, level);
    }
    return layers;
}

void paint(const Store& store, const Tree& tree, std::uint8_t colour, std::uint8_t* cells) {
    for_each_run(store, tree, [&](std::uint64_t x, std::uint64_t y, std::uint64_t length) {
        if (y < kTileSide && x + length <= kTileSide) {
            std::fill_n(cells + y * kTileSide + x, length, colour);
        }
    });
}

}  // namespace hashlife::ant
