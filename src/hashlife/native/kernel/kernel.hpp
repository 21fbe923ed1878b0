// The vector code that all engines share. kernel.cpp is compiled once for each instruction set,
// and one of the results is chosen when the library is first used.
#pragma once

#include <string_view>
#include <vector>

#include "kernel/rule.hpp"
#include "store/node.hpp"

namespace hashlife {

/// Four leaves that form a 64x64 square: nw, ne, sw, se.
struct LeafSquare {
    const Leaf* quadrants[4];
};

/// The most generations that the middle of a LeafSquare can be known for.
inline constexpr int kLeafStep = kLeafSide / 2;

struct Kernel {
    const char* name;
    int lanes;  // 64-bit words in a vector

    /// Writes the middle leaf of each square, `generations` later.
    void (*advance_squares)(const Rule& rule, int generations, const LeafSquare* squares,
                            Leaf* results, int count);
};

/// The kernels that this processor can run, slowest first.
const std::vector<const Kernel*>& available_kernels();

}  // namespace hashlife
