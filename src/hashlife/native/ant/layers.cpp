#include "ant/layers.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "ant/walk.hpp"
#include "tree/rows.hpp"

namespace hashlife::ant {
namespace {

static_assert(kTileSide == 1 << kLowestRoot, "a tile is four leaves");

constexpr std::size_t kLineLength = 70;
constexpr int kLetters = 24;  // A to X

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

/// Colours 1 to 24 are A to X, and those above have a prefix from p on.
std::string symbol_of(int colour) {
    const auto [prefix, letter] = std::div(colour - 1, kLetters);
    return std::string(prefix != 0, char('p' + prefix - 1)) + char('A' + letter);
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

void encode_rle(const Store& store, const Layers& layers, Output& output) {
    struct Run {
        std::uint64_t y, x;
        std::uint64_t length : 56, colour : 8;
    };
    std::vector<Run> runs;
    for (const auto& layer : layers) {
        const std::size_t sorted = runs.size();
        for_each_run(store, layer.second, [&](auto x, auto y, auto length) {
            runs.push_back({y, x, length, std::uint8_t(layer.first)});
        });
        std::ranges::inplace_merge(runs, runs.begin() + sorted, {},
                                   [](const Run& run) { return std::pair(run.y, run.x); });
    }

    std::size_t line = 0;
    const auto put = [&](std::uint64_t count, const std::string& symbol) {
        if (count == 0) return;
        const std::string item = count == 1 ? symbol : std::to_string(count) + symbol;
        if ((line += item.size()) > kLineLength) {
            output.put('\n');
            line = item.size();
        }
        for (const char c : item) output.put(c);
    };
    std::uint64_t x = 0, y = 0;
    Ticker ticker;
    for (const Run& run : runs) {
        ticker.tick();
        put(run.y - y, "$");
        put(run.y == y ? run.x - x : run.x, ".");
        put(run.length, symbol_of(run.colour));
        x = run.x + run.length;
        y = run.y;
    }
    put(1, "!");
    output.put('\n');
}

}  // namespace hashlife::ant
