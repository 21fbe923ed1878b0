// A ship is a small group of cells that, left alone, comes back in another place.
//
// Its whole flight follows from one phase and one position, so that is all that a Ship holds. To
// reason about many generations at once, we look at it from a frame that moves with its velocity.
// There it only wobbles, and its *extent* along an axis covers every phase at every time.
#pragma once

#include <utility>
#include <vector>

#include "engines/streams/space.hpp"
#include "store/node.hpp"

namespace hashlife::streams {

/// The most cells that a ship can be wide or high. It can then grow for two generations in a Leaf.
inline constexpr int kLargestShip = kLeafSide - 4;

/// `step` cells in `period` generations, in lowest terms.
struct Velocity {
    Vector step;
    Time period;

    bool operator==(const Velocity&) const = default;
};

struct Species;

/// One generation of a species.
struct Phase {
    Leaf shape;  // its cells touch the top and the left edge
    std::vector<Vector> cells;
    int width, height;

    const Species* species;
    int age;        // in generations since the species' first phase
    Vector offset;  // of its corner from that of the first phase

    /// The values of `axis`.dot(cell) in the moving frame, for a ship that starts in this phase
    /// with its corner at the origin.
    Interval extent(Vector axis) const;

    /// The extents that have been asked for.
    mutable std::vector<std::pair<Vector, Interval>> extents;
};

struct Species {
    std::vector<Phase> phases;
    Vector displacement;  // after all the phases
    Velocity velocity;

    Time period() const { return Time(phases.size()); }
};

struct Ship {
    Vector corner;
    const Phase* phase;

    const Velocity& velocity() const { return phase->species->velocity; }
    Rectangle box() const { return Rectangle::at(corner, phase->width, phase->height); }
    Interval extent(Vector axis) const { return phase->extent(axis).moved(axis.dot(corner)); }

    /// The same ship at another time, which may be in the past.
    Ship after(Time generations) const;

    bool operator==(const Ship&) const = default;
};

/// Whether two ships of one velocity come into contact in any of their phases.
bool ever_touch(const Ship& first, const Ship& second);

}  // namespace hashlife::streams
