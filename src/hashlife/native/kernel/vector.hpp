// The vector type of the instruction set that kernel.cpp is being compiled for.
//
// Only kernel.cpp includes this and the headers built on it. Their code uses instructions that the
// processor may lack, so none of it may be shared with other files at link time: hence the unnamed
// namespaces, and no calls into the standard library.
#pragma once

#include <cstdint>
#include <utility>

#ifdef __AVX512F__
#include <immintrin.h>
#endif

namespace hashlife {
namespace {

constexpr int kLanes = HASHLIFE_VECTOR_BYTES / 8;
using Row = std::uint64_t __attribute__((vector_size(HASHLIFE_VECTOR_BYTES)));

inline Row load(const void* words) {
    Row row;
    __builtin_memcpy(&row, words, sizeof row);
    return row;
}

inline void store(void* words, Row row) { __builtin_memcpy(words, &row, sizeof row); }

/// Treats both vectors as blocks of kBlock lanes, and pairs up their even or their odd blocks.
template <int kBlock, bool kOdd, int... kLane>
[[gnu::always_inline]] inline Row interleave(Row a, Row b, std::integer_sequence<int, kLane...>) {
    return Row{(kLane & kBlock ? b : a)[kOdd ? kLane | kBlock : kLane & ~kBlock]...};
}

/// Swaps lane i of rows[j] with lane j of rows[i]. With fewer rows than lanes, it does so within
/// each run of that many lanes.
template <int kRows = kLanes, int kBlock = 1>
[[gnu::always_inline]] inline void transpose(Row* rows) {
    if constexpr (kBlock < kRows) {
        constexpr std::make_integer_sequence<int, kLanes> lanes;
#pragma GCC unroll 8
        for (int i = 0; i < kRows; ++i) {
            if (i & kBlock) continue;
            const Row a = rows[i], b = rows[i + kBlock];
            rows[i] = interleave<kBlock, false>(a, b, lanes);
            rows[i + kBlock] = interleave<kBlock, true>(a, b, lanes);
        }
        transpose<kRows, 2 * kBlock>(rows);
    }
}

/// The set bits of each byte.
inline Row count_in_bytes(Row bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f;
}

/// The sum of each lane's bytes.
inline Row add_bytes(Row bytes) {
    Row sums = (bytes & 0x00ff00ff00ff00ff) + (bytes >> 8 & 0x00ff00ff00ff00ff);
    sums += sums >> 16;
    return (sums + (sums >> 32)) & 0xffff;
}

}  // namespace
}  // namespace hashlife
