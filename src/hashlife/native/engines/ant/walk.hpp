// Ants that step over tiles of one byte a cell.
//
// Nothing here knows where a tile lies: tiles only know their neighbours. When an ant leaves the
// tiles that it has been given, the walk pauses at the end of that step, and the caller supplies
// another tile or removes the ant. So positions of any size, and whatever lies beyond the tiles,
// are the caller's business.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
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
    /// For each pose and then each colour: the new colour, the new pose, and 1 if the ant halts.
    /// Any other ant then moves the way that it faces.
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
    int index;  // ants move in the order of their indices, which may have gaps
};

class Walk {
public:
    /// The rule must outlive the walk.
    explicit Walk(const Rule& rule) : rule_(rule) {}

    using Neighbours = std::array<std::optional<std::size_t>, 4>;

    /// Returns the tile's number. Its colours must all be the rule's.
    std::size_t add_tile(std::uint8_t* cells, Area area, const Neighbours& neighbours);

    /// Parts a tile from its neighbours, so that an ant that steps on to it strays.
    void detach_tile(std::size_t number);

    bool has_ant_on(std::size_t tile) const;

    const Ant& ant(int index) const { return ants_[turn_of(index)]; }

    /// Moves an ant, or adds it if there is none with that index.
    void place(int index, std::size_t tile, int x, int y, Pose pose);
    void remove(int index);

    struct Outcome {
        std::uint64_t steps;
        /// The ants that left the tiles in the last step, or that halted and so are still in their
        /// tile's area. Each must be placed or removed before the next run.
        std::vector<int> strays;
    };

    /// In each step, every ant moves once, in order. With `record`, each move adds two bytes to
    /// the ant's trace: the colour that it read, and the pose that it had.
    Outcome run(std::uint64_t steps, bool record);

    std::map<int, std::vector<std::uint8_t>> traces;  // by the ant's index

private:
    /// Where an ant is in `ants_`. Throws if there is no such ant.
    std::size_t turn_of(int index) const;

    Outcome run_alone(std::uint64_t steps);
    Outcome run_in_turns(std::uint64_t steps, bool record);

    const Rule& rule_;
    std::deque<Tile> tiles_;
    std::vector<Ant> ants_;  // in order
};

}  // namespace hashlife::ant
