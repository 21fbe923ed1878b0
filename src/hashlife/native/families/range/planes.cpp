// Trees from the states of a field.
#include <algorithm>
#include <bit>

#include "families/range/field.hpp"
#include "tree/builder.hpp"

namespace hashlife::range {
namespace {

/// One plane's bit for each of eight states, with the first state's in bit 0.
std::uint32_t plane_of_eight(const std::uint8_t* first, int plane) {
    constexpr std::uint64_t kOnes = 0x0101010101010101, kLowSeven = 0x7f * kOnes;
    std::uint64_t states;
    std::memcpy(&states, first, sizeof states);
    const std::uint64_t is_not_zero = (states | ((states & kLowSeven) + kLowSeven)) >> 7 & kOnes;
    const std::uint64_t bits =
        plane == 0 ? is_not_zero : (states - is_not_zero) >> (plane - 1) & kOnes;
    // The product has the lowest bit of each byte in its highest byte.
    return bits * 0x0102040810204080 >> 56;
}

}  // namespace

Planes Field::to_planes() const {
    std::vector<const Tile*> tiles;
    Point origin{INT64_MAX, INT64_MAX};
    for (const auto& [corner, tile] : tiles_) {
        tiles.push_back(&tile);
        origin = {std::min(origin.y, corner.y), std::min(origin.x, corner.x)};
    }
    std::ranges::sort(tiles, {}, &Tile::corner);

    Planes planes{{}, tiles.empty() ? Point{} : origin};
    const int bits = std::bit_width(unsigned(rule_.states - 2));
    for (int plane = 0; plane <= bits; ++plane) {
        planes.trees.push_back(to_tree(tiles, origin, plane));
    }
    return planes;
}

/// The tiles are in reading order.
Tree Field::to_tree(const std::vector<const Tile*>& tiles, Point origin, int plane) const {
    Builder builder(store_);
    const auto add_row = [&](const Tile& tile, int y) {
        const std::uint8_t* const row = &tile.states[generation_ % 2][y * side_];
        for (int x = 0; x < side_; x += kLeafSide) {
            if (std::memcmp(row + x, empty_row_.data(), kLeafSide) == 0) continue;
            std::uint32_t word = 0;
            for (int at = 0; at < kLeafSide; at += 8) {
                word |= plane_of_eight(row + x + at, plane) << at;
            }
            builder.run(false, tile.corner.x - origin.x + x - builder.x());
            builder.word(word);
        }
    };
    for (auto begin = tiles.begin(), end = begin; begin != tiles.end(); begin = end) {
        const std::int64_t top = (*begin)->corner.y;
        while (end != tiles.end() && (*end)->corner.y == top) ++end;
        for (int y = 0; y < side_; ++y) {
            builder.down(top - origin.y + y - builder.y());
            for (auto tile = begin; tile != end; ++tile) add_row(**tile, y);
        }
    }
    return builder.finish();
}

}  // namespace hashlife::range
