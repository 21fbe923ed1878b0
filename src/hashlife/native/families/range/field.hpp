// The engine for Larger than Life.
//
// A cell can affect another 500 cells away, which rules out leaves of 32x32 and bit-sliced logic.
// Here each cell is a byte, in square tiles that are kept only where there are cells. Running sums
// make a neighbourhood's total cost about the same at any radius: see stepper.hpp.
//
// A tile holds two generations, and the next one is written over the older. If nothing within reach
// of a cell differs from two generations ago, its next state is the one that is there already. So
// each tile notes the areas in which its latest step changed anything, and only what lies within
// reach of those areas is worked out. Empty space, still lifes and period 2 cost nothing.
#pragma once

#include <deque>
#include <unordered_map>

#include "codec/points.hpp"
#include "families/range/stepper.hpp"
#include "kernel/run.hpp"

namespace hashlife::range {

/// Where a board lies along one axis. With a length of 0 it has no ends.
struct Axis {
    std::int64_t begin, length;
    bool wraps;
};

/// Cells in many states, as planes that share a corner: first those that are not in state 0, and
/// then each bit of their state less one.
struct Planes {
    std::vector<Tree> trees;
    Point corner;
};

class Field {
public:
    /// Positions are measured from the corner of the trees.
    Field(Store& store, const std::vector<Tree>& trees, const Rule& rule, Axis across, Axis down,
          Run& run);

    void advance(std::uint64_t generations);

    Planes to_planes() const;

private:
    struct Tile {
        Point corner;
        std::vector<std::uint8_t> states[2];  // at even and at odd generations
        Areas changed;                        // since two generations ago
        Areas due;                            // to be worked out in this step
    };

    /// Part of a stretch of cells along one axis, which lies in one tile or else off the board.
    struct Piece {
        std::int64_t tile_begin;
        Extent extent;  // within the tile
        bool is_on_board;
    };

    /// What one thread needs to work out tiles.
    struct Worker {
        Stepper stepper;
        std::vector<Piece> columns{}, rows{};
        Window window{};
    };

    struct Hash {
        std::size_t operator()(Point corner) const { return hash_words(corner.x, corner.y); }
    };

    void add_leaf(Point corner, const Leaf& leaf, int amount);
    Tree to_tree(const std::vector<const Tile*>& tiles, Point origin, int plane) const;

    Tile& tile_at(Point corner);
    bool borrow(std::size_t tiles, std::size_t workers);
    void drop_empty_tiles();

    void cut(const Axis& axis, std::int64_t tile_begin, Extent extent, int margin,
             std::vector<Piece>& pieces) const;
    void mark_within_reach(const Tile& tile);
    void fill_window(const Tile& tile, const Area& area, Worker& worker) const;
    void work_out(Tile& tile, Worker& worker) const;
    void work_out_all(std::span<Tile* const> tiles, std::size_t cells);
    void step();

    Store& store_;
    Store::Loan loan_;
    const Rule& rule_;
    const Axis across_, down_;
    Run& run_;
    const int side_;
    const std::vector<std::uint8_t> empty_row_;

    std::unordered_map<Point, Tile, Hash> tiles_;  // by corner
    std::size_t tiles_to_tidy_at_ = 0;
    std::vector<Tile*> changed_, due_;
    std::uint64_t generation_ = 0;

    std::deque<Worker> workers_;
    Team team_;
};

}  // namespace hashlife::range
