// Ants that step over tiles of one byte a cell.
//
// Nothing here knows where a tile lies: tiles only know their neighbours. When an ant leaves the
// tiles that it has been given, the walk pauses, and the caller supplies another or removes the
// ant. So positions of any size, and whatever lies beyond the tiles, are the caller's business.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

namespace hashlife::ant {

inline constexpr int kTileSide = 64;
inline constexpr int kTileCells = kTileSide * kTileSide;

/// Four times an ant's state, plus its heading: 0 to 3 for north, east, south and west.
using Pose = std::uint8_t;

/// What an ant in some pose does on some colour. Eight bytes, so that indexing costs no shift.
struct alignas(8) Move {
    std::uint16_t row;  // where the moves of the new pose begin
    Pose pose;
    std::uint8_t colour;
    std::int8_t dx, dy, offset;  // the offset is the same step, as an index into a tile
};

struct Rule {
    /// For each state and then each colour: the new colour, quarter turns to the right, new state.
    Rule(int colours, const std::vector<std::array<int, 3>>& actions);

    int colours;
    std::vector<Move> moves;  // by pose and then colour
};

/// The part of a tile that is on the board.
struct Area {
    int left, top;
    unsigned width, height;

    bool holds(int x, int y) const {
        return unsigned(x - left) < width && unsigned(y - top) < height;
    }
};

struct Tile {
    std::uint8_t* cells;  // row by row; the caller owns them
    Area area;
    std::size_t number;
    std::array<Tile*, 4> neighbours;  // by heading
};

struct Ant {
    Tile* tile;
    int x, y;  // within the tile, or one cell outside its area if the ant has strayed
    Pose pose;
};

class Walk {
public:
    /// The rule must outlive the walk.
    explicit Walk(const Rule& rule) : rule_(rule) {}

    using Neighbours = std::array<std::optional<std::size_t>, 4>;

    /// Returns the tile's number. Its colours must all be the rule's.
    std::size_t add_tile(std::uint8_t* cells, Area area, const Neighbours& neighbours);

    const std::vector<Ant>& ants() const { return ants_; }

    /// Moves an ant, or adds one if `index` is the number of ants.
    void place(std::size_t index, std::size_t tile, int x, int y, Pose pose);
    void remove(std::size_t index);

    struct Outcome {
        std::uint64_t steps;
        /// The ant that left the tiles. It must be placed or removed before the next run, which
        /// finishes the step that it broke off.
        std::optional<std::size_t> stray;
    };

    /// In each step, every ant moves once, in order. With `record`, each move adds two bytes to
    /// the trace: the colour that the ant read, and the pose that it had.
    Outcome run(std::uint64_t steps, bool record);

    std::vector<std::uint8_t> trace;

private:
    Outcome run_alone(std::uint64_t steps);
    Outcome run_in_turns(std::uint64_t steps, bool record);

    const Rule& rule_;
    std::deque<Tile> tiles_;
    std::vector<Ant> ants_;
    std::size_t turn_ = 0;  // how many ants have moved in the current step
};

}  // namespace hashlife::ant
