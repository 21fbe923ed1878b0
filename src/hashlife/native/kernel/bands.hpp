// One step of the soup engine, a band to a lane. See engines/soups/ground.hpp.
#pragma once

#include "kernel/band_kernel.hpp"
#include "kernel/tiles.hpp"

namespace hashlife {
namespace {

/// Words go between the strips and the lanes in squares: so many rows of so many bands. A vector
/// that is longer than a block holds two such squares side by side.
constexpr int kSquare = kLanes < kBlockRows ? kLanes : kBlockRows;

/// The words of each lane's band. `read` and `write` take that lane of each square.
struct Lanes {
    std::uint64_t* words[kLanes];

#ifdef __AVX512F__
    [[gnu::always_inline]] Row read(int lane, std::ptrdiff_t offset) const {
        const __m512i low = _mm512_castsi256_si512(_mm256_loadu_si256(half(lane, offset)));
        const __m256i high = _mm256_loadu_si256(half(lane + kSquare, offset));
        return Row(_mm512_maskz_inserti64x4(0xff, low, high, 1));
    }

    [[gnu::always_inline]] void write(int lane, std::ptrdiff_t offset, Row row) const {
        const __m256i low = _mm512_maskz_extracti64x4_epi64(0xff, __m512i(row), 0);
        const __m256i high = _mm512_maskz_extracti64x4_epi64(0xff, __m512i(row), 1);
        _mm256_storeu_si256(half(lane, offset), low);
        _mm256_storeu_si256(half(lane + kSquare, offset), high);
    }

    __m256i* half(int lane, std::ptrdiff_t offset) const {
        return reinterpret_cast<__m256i*>(words[lane] + offset);
    }
#else
    Row read(int lane, std::ptrdiff_t offset) const { return load(words[lane] + offset); }
    void write(int lane, std::ptrdiff_t offset, Row row) const { store(words[lane] + offset, row); }
#endif
};

/// The union of the rows that `transpose<kSquare>` would give.
template <int kBlock = 1>
[[gnu::always_inline]] inline Row unite_squares(Row* rows) {
    if constexpr (kBlock == kSquare) {
        return rows[0];
    } else {
        constexpr std::make_integer_sequence<int, kLanes> lanes;
        for (int i = 0; i < kSquare; i += 2 * kBlock) {
            const Row a = rows[i], b = rows[i + kBlock];
            rows[i] =
                interleave<kBlock, false>(a, b, lanes) | interleave<kBlock, true>(a, b, lanes);
        }
        return unite_squares<2 * kBlock>(rows);
    }
}

/// Fills `rows` with the cells that each band is made from.
template <bool kOnward>
void gather_bands(const Lanes lanes, std::ptrdiff_t west, std::ptrdiff_t east, int height,
                  Row* rows) {
    constexpr int kFirstColumn = kOnward ? 0 : 2 * kTileWidth - 64;
    for (int top = 0; top < height + kReach; top += kSquare) {
        Row square[kSquare];
        for (int i = 0; i < kSquare; ++i) {
            square[i] = lanes.read(i, west + top) >> kFirstColumn |
                        lanes.read(i, east + top) << (kTileWidth - kFirstColumn);
        }
        transpose<kSquare>(square);
        for (int i = 0; i < kSquare; ++i) rows[top + i] = square[i];
    }
}

/// Stores the results, and notes where they differ from what they replace.
template <bool kOnward>
void scatter_bands(const Row* rows, int height, const Lanes lanes, Band* bands, int count) {
    constexpr std::uint64_t kEdge = ((1ull << kReach) - 1) << (kOnward ? kTileWidth - kReach : 0);
    Row columns{}, blocks{}, at_edge{}, block_bit = Row{} + 1;
    for (int top = 0; top < height; top += kSquare) {
        Row square[kSquare], differences[kSquare];
        for (int i = 0; i < kSquare; ++i) square[i] = rows[top + i] >> kTileStep & kTileRow;
        transpose<kSquare>(square);
        for (int i = 0; i < kSquare; ++i) differences[i] = lanes.read(i, top) ^ square[i];
        for (int i = 0; i < kSquare; ++i) lanes.write(i, top, square[i]);
        const Row changed = unite_squares(differences);
        columns |= changed;
        blocks = changed == 0 ? blocks : blocks | block_bit;
        at_edge = (changed & kEdge) == 0 ? at_edge : at_edge | block_bit;
        if ((top + kSquare) % kBlockRows == 0) block_bit += block_bit;
    }
    for (int lane = 0; lane < count; ++lane) {
        bands[lane].changed_columns = columns[lane];
        bands[lane].changed_blocks = std::uint32_t(blocks[lane]);
        bands[lane].changed_at_edge = std::uint32_t(at_edge[lane]);
    }
}

/// Puts the live cells of each block into the byte of `counts` for that generation.
inline void count_blocks(const Row* rows, int blocks, int generation, Row* counts) {
    const auto count = [](Row digit) { return count_in_bytes(digit & kTileRow << kTileStep); };
    for (int block = 0; block < blocks; ++block, rows += kBlockRows) {
        Row ones, twos;
        add(rows[0], rows[1], rows[2], ones, twos);
        Row cells = count(ones) + (count(twos) << 1) + count(rows[3]);
        cells += cells << 8;
        cells += cells << 16;
        cells += cells << 32;
        counts[block] = (generation == 0 ? Row{} : counts[block]) | cells >> 56 << 8 * generation;
    }
}

template <bool kOnward>
void advance_bands(const BandStep& step, Band* bands, int count) {
    const Transition* const phases = step.rule.phases;
    const Sweep<Strip> sweeps[] = {sweep_for<Strip>(phases[0]), sweep_for<Strip>(phases[1])};
    for (int first = 0; first < count; first += kLanes) {
        const int used = count - first < kLanes ? count - first : kLanes;
        Lanes lanes;
        for (int lane = 0; lane < kLanes; ++lane) {
            lanes.words[lane] = bands[first + (lane < used ? lane : 0)].words;
        }
        const int blocks = bands[first].blocks, height = blocks * kBlockRows;
        Row rows[kTallestBand * kBlockRows + kReach], counts[kTallestBand];
        Row* const middle = rows + kTileStep;
        gather_bands<kOnward>(lanes, step.west, step.east, height, rows);
        for (int done = 0; done < kTileStep; ++done) {
            const int margin = kTileStep - done - 1;
            sweeps[done % 2](phases[done % 2], Strip{middle - margin}, height + 2 * margin);
            if (step.counts) count_blocks(middle, blocks, done, counts);
        }
        scatter_bands<kOnward>(middle, height, lanes, bands + first, used);
        for (int block = 0; step.counts && block < blocks; ++block) {
            for (int lane = 0; lane < used; ++lane) {
                step.counts[first + lane].blocks[block] = counts[block][lane];
            }
        }
    }
}

constexpr BandKernel kBandKernel{[](const BandStep& step, Band* bands, int count) {
    (step.onward ? advance_bands<true> : advance_bands<false>)(step, bands, count);
}};

}  // namespace
}  // namespace hashlife
