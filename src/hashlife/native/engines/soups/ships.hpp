// Sets a soup's escaping ships aside, so that they cost nothing and the rest can fall asleep.
//
// Nothing is assumed. A small shape counts as a ship only once it has been run alone for a round
// and has come back, moved. Before every round, each ship that is aside must have a *berth* with no
// live cell in it, so wide that nothing can reach the ship during the round. If it has not, the
// ship is put back. A ship is never set aside while it is on course for another that is.
#pragma once

#include <array>
#include <optional>
#include <unordered_map>

#include "engines/soups/grid.hpp"

namespace hashlife::soups {

/// How a shape moves in a round. Areas are measured from the corner of its bounds.
struct Motion {
    int dx, dy;
    Area sweep;  // holds its cells all through the round
    /// Its cells within the sweep at each generation of the round, and how many they are.
    std::array<std::vector<std::uint64_t>, kRound> phases;
    std::array<int, kRound> populations;
};

struct Ship {
    const Patch* shape;
    const Motion* motion;
    Area bounds;  // at the start of `round`
    int round;
    int first_round;  // in which it was aside

    Ship in_round(int other) const {
        const int rounds = other - round;
        const Area moved = bounds.moved(rounds * motion->dx, rounds * motion->dy);
        return {shape, motion, moved, other, first_round};
    }
    Area sweep() const { return motion->sweep.moved(bounds.left, bounds.top); }
    Area berth() const;
};

/// Knows which shapes are ships under one rule.
class ShipFinder {
public:
    /// The widest and tallest shape that can be tried.
    static constexpr int kLargest = 64 - 2 * (kRound + 1);

    ShipFinder(const Rule& rule, const Kernel& kernel) : rule_(rule), kernel_(kernel) {}

    /// The cells of an area as a ship that is aside from this round on, if they are one. A shape is
    /// tried only once it has been seen twice, which rules out nearly all that is not a ship.
    std::optional<Ship> ship_in(const Grid& grid, const Area& area);

private:
    std::optional<Motion> run_alone(const Patch& shape) const;

    const Rule& rule_;
    const Kernel& kernel_;
    std::unordered_map<Patch, std::optional<Motion>, Patch::Hash> known_;
    std::array<std::size_t, 4096> lately_seen_{};  // hashes, each at its remainder
    Patch shape_;
};

/// The ships of one soup that are aside. Its methods are called between rounds.
class Fleet {
public:
    void clear();
    const std::vector<Ship>& ships() const { return ships_; }
    /// The ships that have been put back, as they were then.
    const std::vector<Ship>& returned() const { return returned_; }

    /// Moves the ships on by the round that is over, and puts back any whose berth is not clear.
    void follow(Grid& grid);

    /// Sets a ship aside if it has a clear berth and a clear course.
    void try_to_take(Grid& grid, const Ship& ship);

    /// Whether no ship's berth will ever again overlap the area.
    bool has_left(const Area& area) const;

private:
    std::vector<Ship> ships_, returned_;
};

}  // namespace hashlife::soups
