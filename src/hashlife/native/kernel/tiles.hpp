// One step of the tile engine, a tile to a lane. See engines/tiles/field.hpp.
#pragma once

#include "kernel/kernel.hpp"
#include "kernel/sweep.hpp"

namespace hashlife {
namespace {

/// A tile's neighbour reads this many of its rows or columns.
constexpr int kReach = 2 * kTileStep;
constexpr std::uint64_t kTileRow = (std::uint64_t{1} << kTileWidth) - 1;

// Between tiles and lanes, cells move in *pieces* of a few rows. A vector holds one lane's piece
// or, if it is wider than a slice, also that of the lane half a vector on.

constexpr int kPieceRows = kLanes < kSliceRows ? kLanes : kSliceRows;

#ifdef __AVX512F__

template <class Place>
[[gnu::always_inline]] inline Row load_pieces(int lane, Place place) {
    const auto piece = [&](int at) {
        return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(place(at)));
    };
    const __m512i low = _mm512_castsi256_si512(piece(lane));
    return Row(_mm512_mask_broadcast_i64x4(low, 0xf0, piece(lane + kPieceRows)));
}

template <class Place>
[[gnu::always_inline]] inline void store_pieces(int lane, Place place, Row rows) {
    const auto piece = [&](int at) -> __m256i& { return *reinterpret_cast<__m256i*>(place(at)); };
    piece(lane) = _mm512_maskz_extracti64x4_epi64(0xff, __m512i(rows), 0);
    piece(lane + kPieceRows) = _mm512_maskz_extracti64x4_epi64(0xff, __m512i(rows), 1);
}

#else

template <class Place>
[[gnu::always_inline]] inline Row load_pieces(int lane, Place place) {
    return load(place(lane));
}

template <class Place>
[[gnu::always_inline]] inline void store_pieces(int lane, Place place, Row rows) {
    store(place(lane), rows);
}

#endif

/// For each lane, the union of the rows of its piece.
[[gnu::always_inline]] inline Row unite_pieces(const Row* pieces) {
    constexpr std::make_integer_sequence<int, kLanes> lanes;
    const auto unite_two = [&](int at) {
        return interleave<1, false>(pieces[at], pieces[at + 1], lanes) |
               interleave<1, true>(pieces[at], pieces[at + 1], lanes);
    };
    if constexpr (kPieceRows == 2) return unite_two(0);
    const Row first = unite_two(0), second = unite_two(kPieceRows - 2);
    constexpr int kHalf = kPieceRows / 2;
    return interleave<kHalf, false>(first, second, lanes) |
           interleave<kHalf, true>(first, second, lanes);
}

constexpr int kSlicesInReach = kReach / kSliceRows;

/// The updates that are worked out together. Each is given as many slices as the tallest needs.
struct TileGroup {
    TileUpdate* updates[kLanes];  // If there are too few, the last is repeated.
    unsigned slices;
    unsigned firsts[kLanes];
    std::uint64_t* results[kLanes];  // from the first slice on
    /// The address of each slice that is read, in the western tiles and the eastern.
    Row sources[kTileSlices + kSlicesInReach][2];

    int height() const { return slices * kSliceRows; }

    void take(TileUpdate* first, int count, bool onward) {
        unsigned tallest = 0;
        for (int lane = 0; lane < kLanes; ++lane) {
            updates[lane] = first + (lane < count ? lane : count - 1);
            tallest = updates[lane]->slices > tallest ? updates[lane]->slices : tallest;
        }
        slices = tallest;
        Row quadrants[4], places;
#pragma GCC unroll 8
        for (int lane = 0; lane < kLanes; ++lane) {
            const TileUpdate& update = *updates[lane];
            const unsigned latest = kTileSlices - tallest;
            places[lane] = firsts[lane] = update.first < latest ? update.first : latest;
            results[lane] = &update.result->rows[firsts[lane] * kSliceRows];
        }
        for (int at = 0; at < 4; at += kPieceRows) {
            const auto place = [&](int lane) { return updates[lane]->quadrants + at; };
            for (int i = 0; i < kPieceRows; ++i) quadrants[at + i] = load_pieces(i, place);
            transpose<kPieceRows>(quadrants + at);
        }
        // Each lane passes to its southern tiles at a different slice, so this is done in vectors.
        constexpr std::uint64_t kSliceBytes = sizeof(Tile) / kTileSlices;
        Row offsets = (places + (onward ? 0 : kTileSlices - kSlicesInReach)) * kSliceBytes;
        for (unsigned slice = 0; slice < tallest + kSlicesInReach; ++slice) {
            const Row is_north = -((offsets - sizeof(Tile)) >> 63);
            for (int east = 0; east < 2; ++east) {
                const Row south = quadrants[2 + east] - sizeof(Tile);
                sources[slice][east] = choose(is_north, south, quadrants[east]) + offsets;
            }
            offsets += kSliceBytes;
        }
    }

    /// Takes what scatter_tiles returned.
    void note(Row changes) const {
        for (int lane = 0; lane < kLanes; ++lane)
            updates[lane]->changes = std::uint32_t(changes[lane]) << firsts[lane];
    }

    /// Asks for a share of its memory, so that the last group's logic need not wait for it all.
    [[gnu::always_inline]] void prefetch(int generation) const {
        const unsigned last = slices + kSlicesInReach - 1;
        for (unsigned slice = 2 * generation; slice <= last + 1; slice += 2 * kTileStep) {
            const Row* const both = sources[slice < last ? slice : last];
#pragma GCC unroll 8
            for (int lane = 0; lane < kLanes; ++lane) {
                __builtin_prefetch(reinterpret_cast<const void*>(both[0][lane]));
                __builtin_prefetch(reinterpret_cast<const void*>(both[1][lane]));
            }
        }
        if (2u * generation > slices) return;
#pragma GCC unroll 8
        for (int lane = 0; lane < kLanes; ++lane) {
            __builtin_prefetch(results[lane] + 2 * generation * kSliceRows);
        }
    }
};

/// Fills `rows` with the cells of one plane, from kTileStep rows above the results to as many
/// below.
template <bool kOnward>
void gather_tiles(const TileGroup& group, int plane, Row* rows) {
    constexpr int kFirstColumn = kOnward ? 0 : 2 * kTileWidth - 64;
    const unsigned height = group.height() + kReach;
    for (unsigned top = 0; top < height; top += kPieceRows) {
        const auto place = [&](int lane, int east) {
            const Row& slice = group.sources[top / kSliceRows][east];
            return reinterpret_cast<const std::uint64_t*>(slice[lane]) + plane * kTileHeight +
                   top % kSliceRows;
        };
        Row block[kPieceRows];
#pragma GCC unroll 4
        for (int i = 0; i < kPieceRows; ++i) {
            const Row west = load_pieces(i, [&](int lane) { return place(lane, 0); });
            const Row east = load_pieces(i, [&](int lane) { return place(lane, 1); });
            block[i] = west >> kFirstColumn | east << (kTileWidth - kFirstColumn);
        }
        transpose<kPieceRows>(block);
        for (int i = 0; i < kPieceRows; ++i) rows[top + i] = block[i];
    }
}

/// Stores one plane of the results, and returns where they differ from what they replace.
template <bool kOnward>
Row scatter_tiles(const TileGroup& group, int plane, const Row* middle) {
    constexpr std::uint64_t kEdge = ((1ull << kReach) - 1) << (kOnward ? kTileWidth - kReach : 0);
    Row changes{};
    for (int top = group.height() - kSliceRows; top >= 0; top -= kSliceRows) {
        Row changed{};
#pragma GCC unroll 2
        for (int y = top; y < top + kSliceRows; y += kPieceRows) {
            const auto place = [&](int lane) {
                return group.results[lane] + plane * kTileHeight + y;
            };
            Row block[kPieceRows], differences[kPieceRows];
            for (int i = 0; i < kPieceRows; ++i) block[i] = middle[y + i] >> kTileStep & kTileRow;
            transpose<kPieceRows>(block);
            for (int i = 0; i < kPieceRows; ++i) differences[i] = load_pieces(i, place) ^ block[i];
            for (int i = 0; i < kPieceRows; ++i) store_pieces(i, place, block[i]);
            changed |= unite_pieces(differences);
        }
        const auto any = [](Row bits) { return -bits >> 63; };  // bit 63 is clear
        changes = changes << 1 | any(changed) | any(changed & kEdge) << kEdgeBits;
    }
    return changes;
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
    TileGroup groups[2];
    groups[0].take(updates, count, step.onward);
    for (int turn = 0; count > 0; turn = 1 - turn) {
        const TileGroup& group = groups[turn];
        TileGroup& next = groups[1 - turn];
        count -= kLanes;
        if (count > 0) next.take(updates += kLanes, count, step.onward);
        Row rows[kTileHeight + kReach];
        Row* const middle = rows + kTileStep;
        (step.onward ? gather_tiles<true> : gather_tiles<false>)(group, 0, rows);
        for (int done = 0; done < step.generations; ++done) {
            if (step.prefetches && count > 0) next.prefetch(done);
            const int margin = step.generations - done - 1, phase = (step.first_phase + done) % 2;
            sweeps[phase](step.rule.phases[phase], Strip{middle - margin},
                          group.height() + 2 * margin);
            if (!step.count_cells) continue;
            const Row cells = count_tiles(middle);
            for (int lane = 0; lane < kLanes; ++lane) {
                group.updates[lane]->populations[done] = cells[lane];
            }
        }
        group.note((step.onward ? scatter_tiles<true> : scatter_tiles<false>)(group, 0, middle));
    }
}

}  // namespace
}  // namespace hashlife
