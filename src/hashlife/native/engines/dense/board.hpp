// The engine for bounded boards: one bitmap, swept whole in every generation.
//
// The bitmap has a ring of *ghost* cells around the board. Before each generation, every ghost is
// set to the cell that the board's topology puts there, and then the rule needs no special cases.
// Python describes the topology as seams, so none is known here.
//
// Rows follow each other as one string of bits, with at least two bits between them: the ghost east
// of one row and the ghost west of the next.
#pragma once

#include <array>

#include "kernel/run.hpp"
#include "store/store.hpp"

namespace hashlife {

/// A straight line of cells: x, y, and the step in each. (0, 0) is the board's top-left cell.
using Course = std::array<std::int64_t, 4>;

/// Ghosts that copy the board's cells, one for one. Those in no seam are dead.
struct Seam {
    Course ghosts, sources;
    std::int64_t length;
};

struct Board {
    std::size_t width, height;
    std::vector<Seam> seams;
};

struct BoardOutcome {
    Tree tree;
    std::uint64_t generations;  // that were run
    std::uint64_t period;       // if not 0, the run ended early as the cells repeat after this many
    std::uint64_t peak_population, peak_generation;  // if asked for
};

/// About how much memory a board of this size takes.
double board_bytes(double width, double height);

/// Runs the cells of `tree`, whose corner is the board's. A period is even, and need not be least.
BoardOutcome run_board(Store& store, const Tree& tree, const Board& board, const Rule& rule,
                       std::uint64_t generations, bool find_peak, Run& run);

}  // namespace hashlife
