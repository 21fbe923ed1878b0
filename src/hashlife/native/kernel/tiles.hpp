// One step of the tile engine, a tile to a lane. See engines/tiles/field.hpp.
#pragma once

#include "kernel/kernel.hpp"
#include "kernel/sweep.hpp"

namespace hashlife {
namespace {

/// A tile's neighbour reads this many of its rows or columns.
constexpr int kReach = 2 * kTileStep;
constexpr std::uint64_t kTileRow = (std::uint64_t{1} << kTileWidth) - 1;

/// Fills 64 rows with the cells around each result, and returns where the results' rows begin.
template <bool kOnward>
Row* gather_tiles(const TileUpdate* updates, int lanes, Row* rows) {
    constexpr int kFirstRow = kOnward ? 0 : 2 * kTileHeight - 64;
    constexpr int kFirstColumn = kOnward ? 0 : 2 * kTileWidth - 64;
    for (int top = 0; top < 64; top += kLanes) {
        const bool south = kFirstRow + top >= kTileHeight;
        const int y = kFirstRow + top - south * kTileHeight;
        Row block[kLanes];
#pragma GCC unroll 8
        for (int lane = 0; lane < kLanes; ++lane) {
            const Tile* const* pair = updates[lane < lanes ? lane : 0].quadrants + 2 * south;
            block[lane] = load(&pair[0]->rows[y]) >> kFirstColumn |
                          load(&pair[1]->rows[y]) << (kTileWidth - kFirstColumn);
        }
        transpose(block);
        for (int i = 0; i < kLanes; ++i) rows[top + i] = block[i];
    }
    return rows + (kOnward ? kTileStep : 64 - kTileStep - kTileHeight);
}

/// Stores the results, and notes where they differ from what they replace.
template <bool kOnward>
void scatter_tiles(const Row* middle, TileUpdate* updates, int lanes) {
    Row changed[kLanes] = {}, changed_at_edge[kLanes] = {};
#pragma GCC unroll 24
    for (int top = 0; top < kTileHeight; top += kLanes) {
        Row block[kLanes], at_edge;
#pragma GCC unroll 8
        for (int i = 0; i < kLanes; ++i) {
            block[i] = middle[top + i] >> kTileStep & kTileRow;
            at_edge[i] =
                -std::uint64_t(kOnward ? top + i >= kTileHeight - kReach : top + i < kReach);
        }
        transpose(block);
#pragma GCC unroll 8
        for (int lane = 0; lane < kLanes; ++lane) {
            if (lane == lanes) break;
            std::uint64_t* const words = &updates[lane].result->rows[top];
            const Row difference = load(words) ^ block[lane];
            changed[lane] |= difference;
            changed_at_edge[lane] |= difference & at_edge;
            store(words, block[lane]);
        }
    }
    transpose(changed);
    transpose(changed_at_edge);
    Row anywhere{}, in_edge_rows{};
    for (int i = 0; i < kLanes; ++i) {
        anywhere |= changed[i];
        in_edge_rows |= changed_at_edge[i];
    }
    constexpr std::uint64_t kEdge = ((1ull << kReach) - 1) << (kOnward ? kTileWidth - kReach : 0);
    const auto flag = [](Row bits, int place) { return -bits >> 63 << place; };  // bit 63 is clear
    const Row changes = flag(anywhere, 0) | flag(anywhere & kEdge, 1) | flag(in_edge_rows, 2) |
                        flag(in_edge_rows & kEdge, 3);
    for (int lane = 0; lane < lanes; ++lane) updates[lane].changes = unsigned(changes[lane]);
}

/// The live cells in each result's place. Rows are first added up in binary, column by column.
inline Row count_tiles(const Row* middle) {
    const auto add = [](Row& digit, Row a, Row b) {
        const Row half = a ^ b, carry = (a & b) | (half & digit);
        digit ^= half;
        return carry;
    };
    const auto count = [](Row digit) { return count_in_bytes(digit & kTileRow << kTileStep); };
    Row ones{}, twos{}, fours{}, eights_in_bytes{};
    for (const Row* rows = middle; rows != middle + kTileHeight; rows += 8) {
        const auto add_four = [&](int at) {
            const Row carry = add(ones, rows[at], rows[at + 1]);
            return add(twos, carry, add(ones, rows[at + 2], rows[at + 3]));
        };
        const Row carry = add_four(0);
        eights_in_bytes += count(add(fours, carry, add_four(4)));
    }
    return (add_bytes(eights_in_bytes) << 3) +
           add_bytes(count(ones) + (count(twos) << 1) + (count(fours) << 2));
}

void advance_tiles(const TileStep& step, TileUpdate* updates, int count) {
    const Sweep<Strip> sweeps[] = {sweep_for<Strip>(step.rule.phases[0]),
                                   sweep_for<Strip>(step.rule.phases[1])};
    for (; count > 0; count -= kLanes, updates += kLanes) {
        const int lanes = count < kLanes ? count : kLanes;
        Row rows[64];
        Row* const middle =
            (step.onward ? gather_tiles<true> : gather_tiles<false>)(updates, lanes, rows);
        for (int done = 0; done < step.generations; ++done) {
            const int margin = step.generations - done - 1, phase = (step.first_phase + done) % 2;
            sweeps[phase](step.rule.phases[phase], Strip{middle - margin},
                          kTileHeight + 2 * margin);
            if (!step.count_cells) continue;
            const Row cells = count_tiles(middle);
            for (int lane = 0; lane < lanes; ++lane) updates[lane].populations[done] = cells[lane];
        }
        (step.onward ? scatter_tiles<true> : scatter_tiles<false>)(middle, updates, lanes);
    }
}

}  // namespace
}  // namespace hashlife
