// Fields from trees, and trees from fields.
#include <algorithm>

#include "engines/tiles/field.hpp"
#include "kernel/state_kernel.hpp"
#include "tree/builder.hpp"
#include "tree/rows.hpp"

namespace hashlife {
namespace {

/// A new tree's corner is a multiple of this from the old one's, so that whatever has not changed
/// makes the same squares as before, and their results are still in the cache.
constexpr std::int64_t kAlignment = 1024;

}  // namespace

Field::Field(Store& store, const Tree& tree, const Rule& rule, bool count_cells, Run& run)
    : store_(store), loan_(store, 0), rule_(rule), count_cells_(count_cells), run_(run) {
    add_tree(tree, 0);
}

Field::Field(Store& store, std::span<const Tree> planes, const StateRule& rule, Run& run)
    : store_(store),
      loan_(store, 0),
      rule_(rule.live),
      state_rule_(&rule),
      planes_(rule.planes),
      count_cells_(false),
      run_(run) {
    for (int plane = 0; plane < rule.planes; ++plane) add_tree(planes[plane], plane);
}

void Field::add_tree(const Tree& tree, int plane) {
    Ticker ticker;
    for_each_band(store_, tree, [&](std::int64_t y, const Band& band) {
        for (const Stretch& stretch : band) {
            for (std::uint64_t column = stretch.begin; column < stretch.end; ++column) {
                ticker.tick();
                if (!has_room()) throw OutOfMemory();
                add_leaf({y, std::int64_t(column * kLeafSide)}, store_.leaves[stretch.value],
                         plane);
            }
        }
    });
}

Point Field::corner(Index site) const {
    const Point place = sites_[site].place;
    return {place.y * kTileHeight + side_ * kTileStep, place.x * kTileWidth + side_ * kTileStep};
}

void Field::add_leaf(Point corner, const Leaf& leaf, int plane) {
    const Point first{corner.y / kTileHeight, corner.x / kTileWidth};
    const int left = corner.x % kTileWidth, top = corner.y % kTileHeight;
    for (const int east : {0, 1}) {
        Tile* target = nullptr;
        for (int row = 0; row < kLeafSide; ++row) {
            const std::uint64_t all = leaf.rows[row];
            const std::uint64_t cells =
                east ? all >> (kTileWidth - left) : all << left & ((1ull << kTileWidth) - 1);
            const bool south = top + row >= kTileHeight;
            if (top + row == kTileHeight) target = nullptr;
            if (!target && cells == 0) continue;
            if (!target) target = &tile(site_at({first.y + south, first.x + east}), 0, plane);
            target->rows[top + row - south * kTileHeight] |= cells;
        }
    }
}

PlacedTree Field::to_tree(int plane) const {
    std::vector<std::pair<Point, const Tile*>> tiles;
    Point origin{INT64_MAX, INT64_MAX};
    const auto note = [&](Point corner, const Tile& tile) {
        tiles.emplace_back(corner, &tile);
        origin = {std::min(origin.y, corner.y & -kAlignment),
                  std::min(origin.x, corner.x & -kAlignment)};
    };
    for_each_tile(note, plane);
    std::ranges::sort(tiles);

    Builder builder(store_);
    for (auto begin = tiles.begin(), end = begin; begin != tiles.end(); begin = end) {
        while (end != tiles.end() && end->first.y == begin->first.y) ++end;
        for (int row = 0; row < kTileHeight; ++row) {
            builder.down(begin->first.y - origin.y + row - builder.y());
            for (auto placed = begin; placed != end; ++placed) {
                const std::uint64_t cells = placed->second->rows[row];
                if (cells == 0) continue;
                builder.run(false, placed->first.x - origin.x - builder.x());
                builder.word(std::uint32_t(cells));
                builder.bits(std::uint32_t(cells >> kLeafSide), kTileWidth - kLeafSide);
            }
        }
    }
    return {builder.finish(), tiles.empty() ? Point{} : origin};
}

}  // namespace hashlife
