// Ships that stand still in one frame, sorted for a visitor that flies by in one direction.
//
// A ship's *lane* is its extent across that direction. The visitor can meet only ships whose lanes
// overlap its own, and each lane is sorted from near to far.
#pragma once

#include <map>
#include <optional>

#include "engines/streams/ship.hpp"
#include "engines/streams/sorted.hpp"

namespace hashlife::streams {

class Lanes {
public:
    explicit Lanes(Vector direction) : direction_(direction) {}

    std::size_t bytes() const;

    void add(const Ship& ship);
    void remove(const Ship& ship);

    /// Of the ships that overlap `lane` and do not end before `start`, none begins before this. It
    /// is nothing if there are no such ships. Both are measured along the direction.
    std::optional<std::int64_t> nearest(Interval lane, std::int64_t start) const;

private:
    struct Place {
        std::int64_t edge;     // the low end of the ship's lane
        std::int64_t far_end;  // of its extent along the direction

        auto operator<=>(const Place&) const = default;
    };

    Vector direction_;
    std::map<std::int64_t, Sorted<Place>> by_width_;  // of the lane
    std::int64_t longest_ = 0;                        // extent along the direction
};

}  // namespace hashlife::streams
