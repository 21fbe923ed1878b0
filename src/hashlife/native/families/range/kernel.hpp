// The vector loops of Larger than Life. Like the other kernels, kernel.cpp is compiled once for
// each instruction set, so what it is given is plain pointers and numbers.
//
// A *total* is what a cell's neighbourhood adds up to. Totals and running sums have 1, 2 or 4
// bytes, the fewest that tell all totals apart. The sums overflow, but their differences are right.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hashlife::range {

/// The loops may read or write this many cells beyond the end of a row.
inline constexpr int kOverrun = 32;
/// Totals are taken for this many rows at once, so tables need as many to spare.
inline constexpr int kRowsAtOnce = 4;
inline constexpr int kLargestTile = 2048;

/// The cells from `begin` up to but not including `end`, along one axis.
struct Extent {
    int begin = 0, end = 0;
};

struct Area {
    Extent across, down;
};

/// A rectangle of states, one byte each.
struct Source {
    const std::uint8_t* states;
    std::ptrdiff_t stride;  // It is 0 only if all the cells are dead.
    int width;
};

/// An entry of the tables, as an offset from the cell's own place in the first.
struct Term {
    std::ptrdiff_t offset;
    int weight;
};

/// The totals from `least` to `most`.
struct Span {
    std::int32_t least, most;
};

struct Spans {
    const Span *begin, *end;
};

/// A rectangle of cells whose next states are wanted.
struct Update {
    const void* tables;  // at the first cell's place in the first of them
    std::ptrdiff_t table_stride;
    const Term *terms_begin, *terms_end;
    Spans births, survivals;
    int states;

    const std::uint8_t* now;
    std::uint8_t* next;
    std::ptrdiff_t stride;
    int width, height;
    std::uint8_t* changed_columns;  // with room for the width and twice kOverrun
};

/// The loops for one size of total.
struct Loops {
    /// Fills `height` rows of a table from sources that lie side by side. Each entry is the weight
    /// of its cell's state. Without `weights`, that is 1 for state 1 and otherwise 0.
    void (*weigh)(const Source* sources, int count, int height, const std::uint8_t* weights,
                  void* table, std::ptrdiff_t stride);

    /// Adds 1 to each entry of a row whose cell is in state 1, or subtracts 1. It has no overrun.
    void (*add_row)(const std::uint8_t* states, int width, bool subtracts, void* row);

    /// Makes to[i] = from[i] + to[i - step], from i = step on. The two may be the same table.
    /// The step is 1, 2, or at least kOverrun.
    void (*accumulate)(const void* from, void* to, std::ptrdiff_t size, std::ptrdiff_t step);

    /// Writes the next states, and returns the rows in which any differs from what it replaces.
    /// Each byte of `changed_columns` becomes 0 unless its column has such a cell.
    Extent (*update)(const Update& update);
};

struct Kernel {
    Loops one_byte, two_bytes, four_bytes;
};

}  // namespace hashlife::range
