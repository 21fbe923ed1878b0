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

/// What a leaf holds: how many cells, and a bit for each column and each row that has any.
struct LeafSummary {
    std::uint32_t population, columns, rows;
};
using LeafTrace = LeafSummary[kLeafStep];  // after each generation

/// The most generations in one step of the tile engine. See engines/tiles/field.hpp.
inline constexpr int kTileStep = 6;
inline constexpr int kTileWidth = 64 - 2 * kTileStep, kTileHeight = 48;

/// Bit x of rows[y] is the cell (x, y).
struct alignas(64) Tile {
    std::uint64_t rows[kTileHeight];
};

/// Rows are worked out, and their changes noted, in *slices* of this many.
inline constexpr int kSliceRows = 4, kTileSlices = kTileHeight / kSliceRows;
inline constexpr int kEdgeBits = 16;

/// Four tiles (nw, ne, sw, se), and the tile that is made from them.
struct TileUpdate {
    const Tile* quadrants[4];
    Tile* result;
    /// The slices of the result to work out. The others must be right already.
    std::uint8_t first, slices;

    /// Out: a bit for each slice that has changed and then, from bit kEdgeBits on, for each that
    /// has changed within reach of the next tile across.
    std::uint32_t changes;
    /// Out, if asked for: the live cells in the result's place after each generation.
    std::uint16_t populations[kTileStep];
};

struct TileStep {
    const Rule& rule;
    int first_phase, generations;
    /// Whether results lie kTileStep cells south-east of the nw tile, or else that far north-west
    /// of the se tile.
    bool onward;
    bool count_cells;
    bool prefetches;  // whether there are too many tiles for the cache
};

struct BandKernel;
struct StateKernel;

struct Kernel {
    const char* name;
    int lanes;  // 64-bit words in a vector

    /// Writes the middle leaf of each square, `generations` later.
    void (*advance_squares)(const Rule& rule, int generations, const LeafSquare* squares,
                            Leaf* results, int count);

    /// The same from either phase of the rule, and it sums up the middle leaves on the way.
    void (*trace_squares)(const Rule& rule, int first_phase, int generations,
                          const LeafSquare* squares, Leaf* results, LeafTrace* traces, int count);

    /// It is fastest if updates with about as many slices are together. To count cells, each must
    /// have them all.
    void (*advance_tiles)(const TileStep& step, TileUpdate* updates, int count);

    /// The code for soups. See band_kernel.hpp.
    const BandKernel* bands;

    /// Writes the next generation of some rows of a bitmap, keeping only the cells in `masks`.
    /// Rows are `stride` words apart, in whole aligned vectors. A row and a word are read around.
    void (*advance_rows)(const Transition& transition, const std::uint64_t* from, std::uint64_t* to,
                         std::size_t stride, const std::uint64_t* masks, int height);

    /// The set bits in some whole aligned vectors.
    std::uint64_t (*count_cells)(const std::uint64_t* words, std::size_t count);

    /// The code for rules with more states. See state_kernel.hpp.
    const StateKernel* states;
};

/// The kernels that this processor can run, slowest first.
const std::vector<const Kernel*>& available_kernels();

}  // namespace hashlife
