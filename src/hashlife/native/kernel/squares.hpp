// HashLife's base case.
//
// Each lane of a vector works on a different square. Lanes then never exchange cells, the code is
// the same for every vector width, and rows that can no longer affect the result are skipped.
#pragma once

#include "kernel/kernel.hpp"
#include "kernel/sweep.hpp"

namespace hashlife {
namespace {

constexpr std::uint64_t kLowHalf = 0xffffffff;

/// The leaves in one quadrant of each square, two rows to a word: the even one in the low half.
inline void gather_leaves(const LeafSquare* squares, int lanes, int quadrant, Row* pairs) {
    for (int top = 0; top < kLeafSide / 2; top += kLanes) {
        Row block[kLanes];
#pragma GCC unroll 8
        for (int lane = 0; lane < kLanes; ++lane) {
            block[lane] =
                load(&squares[lane < lanes ? lane : 0].quadrants[quadrant]->rows[2 * top]);
        }
        transpose(block);
        for (int i = 0; i < kLanes; ++i) pairs[top + i] = block[i];
    }
}

/// Sums up the leaves that begin kLeafStep cells along these rows.
inline void summarise_leaves(const Row* middle, LeafTrace* traces, int lanes, int generation) {
    Row in_bytes{}, columns{}, rows{};
    for (int y = kLeafSide - 2; y >= 0; y -= 2) {
        const Row upper = middle[y] >> kLeafStep & kLowHalf;
        const Row lower = middle[y + 1] >> kLeafStep & kLowHalf;
        in_bytes += count_in_bytes(upper | lower << 32);
        columns |= upper | lower;
        // Adding carries into the high half unless the row is empty.
        rows = rows << 2 | (lower + kLowHalf) >> 32 << 1 | (upper + kLowHalf) >> 32;
    }
    const Row populations = add_bytes(in_bytes);
    for (int lane = 0; lane < lanes; ++lane) {
        traces[lane][generation] = {std::uint32_t(populations[lane]), std::uint32_t(columns[lane]),
                                    std::uint32_t(rows[lane])};
    }
}

/// `traces` may be null.
void trace_squares(const Rule& rule, int first_phase, int generations, const LeafSquare* squares,
                   Leaf* results, LeafTrace* traces, int count) {
    const Sweep<Strip> sweeps[] = {sweep_for<Strip>(rule.phases[0]),
                                   sweep_for<Strip>(rule.phases[1])};
    for (int first = 0; first < count; first += kLanes) {
        const int lanes = count - first < kLanes ? count - first : kLanes;
        Row rows[2 * kLeafSide];
        for (int half = 0; half < 2; ++half) {
            Row west[kLeafSide / 2], east[kLeafSide / 2];
            gather_leaves(squares + first, lanes, 2 * half, west);
            gather_leaves(squares + first, lanes, 2 * half + 1, east);
            for (int i = 0; i < kLeafSide / 2; ++i) {
                rows[half * kLeafSide + 2 * i] = (west[i] & kLowHalf) | east[i] << 32;
                rows[half * kLeafSide + 2 * i + 1] = west[i] >> 32 | (east[i] & ~kLowHalf);
            }
        }
        Row* const middle = rows + kLeafStep;
        for (int done = 0; done < generations; ++done) {
            const int margin = generations - done - 1, phase = (first_phase + done) & 1;
            sweeps[phase](rule.phases[phase], Strip{middle - margin}, kLeafSide + 2 * margin);
            if (traces) summarise_leaves(middle, traces + first, lanes, done);
        }
        for (int top = 0; top < kLeafSide; top += 2 * kLanes) {
            Row block[kLanes];
#pragma GCC unroll 8
            for (int i = 0; i < kLanes; ++i) {
                block[i] = (middle[top + 2 * i] >> kLeafStep & kLowHalf) |
                           (middle[top + 2 * i + 1] << kLeafStep & ~kLowHalf);
            }
            transpose(block);
#pragma GCC unroll 8
            for (int lane = 0; lane < kLanes; ++lane) {
                if (lane < lanes) store(&results[first + lane].rows[top], block[lane]);
            }
        }
    }
}

void advance_squares(const Rule& rule, int generations, const LeafSquare* squares, Leaf* results,
                     int count) {
    trace_squares(rule, 0, generations, squares, results, nullptr, count);
}

}  // namespace
}  // namespace hashlife
