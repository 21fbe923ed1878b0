// One step of the soup engine, a band to a lane. See engines/soups/grid.hpp.
#pragma once

#include "kernel/band_kernel.hpp"
#include "kernel/tiles.hpp"

namespace hashlife {
namespace {

/// Fills `rows` with the cells of each band, from kTileStep rows above it to as many below.
template <bool kOnward>
void gather_bands(BandUpdate* const* bands, int height, Row* rows) {
    constexpr int kFirstColumn = kOnward ? 0 : 2 * kTileWidth - 64;
    for (int top = 0; top < height + kReach; top += kLanes) {
        Row block[kLanes];
#pragma GCC unroll 8
        for (int lane = 0; lane < kLanes; ++lane) {
            const BandUpdate& band = *bands[lane];
            block[lane] = load(band.west + top - kTileStep) >> kFirstColumn |
                          load(band.east + top - kTileStep) << (kTileWidth - kFirstColumn);
        }
        transpose(block);
        for (int i = 0; i < kLanes; ++i) rows[top + i] = block[i];
    }
}

/// Stores the results, and notes where they differ from what they replace.
template <bool kOnward>
void scatter_bands(const Row* rows, int height, BandUpdate* const* bands, int lanes) {
    constexpr std::uint64_t kEdge = ((1ull << kReach) - 1) << (kOnward ? kTileWidth - kReach : 0);
    Row columns[kLanes] = {}, changed[kLanes] = {}, at_edge[kLanes] = {}, row_bits;
    for (int i = 0; i < kLanes; ++i) row_bits[i] = std::uint64_t{1} << i;
    for (int top = 0; top < height; top += kLanes, row_bits <<= kLanes) {
        Row block[kLanes];
        for (int i = 0; i < kLanes; ++i) block[i] = rows[top + i] >> kTileStep & kTileRow;
        transpose(block);
#pragma GCC unroll 8
        for (int lane = 0; lane < kLanes; ++lane) {
            if (lane == lanes) break;
            std::uint64_t* const words = bands[lane]->result + top;
            const Row difference = load(words) ^ block[lane];
            columns[lane] |= difference;
            changed[lane] |= row_bits & ~Row(difference == 0);
            at_edge[lane] |= row_bits & ~Row((difference & kEdge) == 0);
            store(words, block[lane]);
        }
    }
    const auto united = [](Row* parts) {
        transpose(parts);
        for (int i = 1; i < kLanes; ++i) parts[0] |= parts[i];
        return parts[0];
    };
    const Row all_columns = united(columns), all_rows = united(changed), edges = united(at_edge);
    for (int lane = 0; lane < lanes; ++lane) {
        bands[lane]->changes = {all_columns[lane], all_rows[lane], edges[lane]};
    }
}

/// Adds the live cells of each row to `counts`, as the byte for that generation.
inline void count_rows(const Row* rows, int height, int generation, Row* counts) {
    for (int y = 0; y < height; ++y) {
        Row cells = count_in_bytes(rows[y] & kTileRow << kTileStep);
        cells += cells << 8;
        cells += cells << 16;
        cells += cells << 32;
        counts[y] = (generation == 0 ? Row{} : counts[y]) | cells >> 56 << 8 * generation;
    }
}

/// Stores the counts, and notes how they differ from what they replace.
inline void scatter_counts(Row* counts, int height, std::ptrdiff_t offset, BandUpdate* const* bands,
                           int lanes) {
    // The gains of the even and of the odd generations are summed in fields of 16 bits.
    constexpr std::uint64_t kLowBytes = 0x00ff00ff00ff00ff, kZeros = 0x8000800080008000;
    Row gains[2][kLanes] = {};
    for (int top = 0; top < height; top += kLanes) {
        Row* const block = counts + top;
        transpose(block);
        for (int lane = 0; lane < lanes; ++lane) {
            std::uint64_t* const words = bands[lane]->result + offset + top;
            gains[0][lane] += (block[lane] & kLowBytes) - (load(words) & kLowBytes);
            gains[1][lane] += (block[lane] >> 8 & kLowBytes) - (load(words) >> 8 & kLowBytes);
            store(words, block[lane]);
        }
    }
    for (const int odd : {0, 1}) {
        transpose(gains[odd]);
        Row sums = Row{} + kZeros;
        for (const Row part : gains[odd]) sums += part;
        for (int lane = 0; lane < lanes; ++lane) {
            for (int time = odd; time < kTileStep; time += 2) {
                bands[lane]->gains[time] = std::int16_t((sums[lane] ^ kZeros) >> time / 2 * 16);
            }
        }
    }
}

void advance_bands(const BandStep& step, BandUpdate* const* bands, int count) {
    const auto& [rule, onward, counts_offset] = step;
    const Sweep<Strip> sweeps[] = {sweep_for<Strip>(rule.phases[0]),
                                   sweep_for<Strip>(rule.phases[1])};
    for (; count > 0; count -= kLanes, bands += kLanes) {
        const int lanes = count < kLanes ? count : kLanes;
        BandUpdate* group[kLanes];
        for (int lane = 0; lane < kLanes; ++lane) group[lane] = bands[lane < lanes ? lane : 0];
        const int height = (group[0]->height + kLanes - 1) / kLanes * kLanes;
        Row rows[kTallestBand + kReach + kLanes], counts[kTallestBand];
        Row* const middle = rows + kTileStep;
        (onward ? gather_bands<true> : gather_bands<false>)(group, height, rows);
        for (int done = 0; done < kTileStep; ++done) {
            const int margin = kTileStep - done - 1;
            sweeps[done % 2](rule.phases[done % 2], Strip{middle - margin}, height + 2 * margin);
            if (counts_offset != 0) count_rows(middle, height, done, counts);
        }
        (onward ? scatter_bands<true> : scatter_bands<false>)(middle, height, group, lanes);
        if (counts_offset != 0) scatter_counts(counts, height, counts_offset, group, lanes);
    }
}

constexpr BandKernel kBandKernel{advance_bands};

}  // namespace
}  // namespace hashlife
