// The ships of one velocity. They stand still in their own frame, so time changes nothing here.
// Every Ship in this file is as it would have been at generation 0.
//
// Seen from that frame, a ship of another velocity flies in a straight line. For each direction
// from which many such visitors come, the layer sorts its ships into Lanes. The first ship that a
// visitor could meet is then a search away, whether it comes head on, overtakes or crosses. Lanes
// take time and memory, so a rare visitor only looks along the next stretch of its path.
#pragma once

#include "engines/streams/lanes.hpp"
#include "engines/streams/sorted.hpp"

namespace hashlife::streams {

/// Orders ships by bands of rows, and from west to east in each. A rectangle is then a few ranges.
struct ByPlace {
    static constexpr int kBandLevel = 10;

    static std::int64_t band(const Ship& ship) { return ship.corner.y >> kBandLevel; }

    bool operator()(const Ship& first, const Ship& second) const {
        if (band(first) != band(second)) return band(first) < band(second);
        if (first.corner.x != second.corner.x) return first.corner.x < second.corner.x;
        if (first.corner.y != second.corner.y) return first.corner.y < second.corner.y;
        return std::uintptr_t(first.phase) < std::uintptr_t(second.phase);
    }
};

class Layer {
public:
    explicit Layer(const Velocity& velocity) : velocity_(velocity) {}

    const Velocity& velocity() const { return velocity_; }
    std::size_t size() const { return ships_.size(); }
    std::size_t bytes() const;

    void add(const Ship& ship);
    void remove(const Ship& ship);
    bool contains(const Ship& ship) const;

    /// Appends every ship that may have a cell in `box` at that time.
    void find(const Rectangle& box, Time time, std::vector<Ship>& found) const;
    const Sorted<Ship, ByPlace>& ships() const { return ships_; }

    /// From `now` until this time, `visitor` is in contact with none of the other ships here.
    /// It may not look beyond `horizon`, and then the answer is the generation after that.
    Time first_contact(const Ship& visitor, Time now, Time horizon);

private:
    /// What is known about the visitors from one direction.
    struct Approach {
        Vector direction;
        std::size_t effort = 0;  // one for each visitor, and for each ship that one has looked at
        std::optional<Lanes> lanes;
    };

    template <class Visit>
    void for_each_near(const Rectangle& box, Visit visit) const;
    bool touches_another(const Ship& ship) const;
    Approach& approach_along(Vector direction);

    Velocity velocity_;
    Sorted<Ship, ByPlace> ships_;
    Rectangle wobble_;  // covers every ship's extent, measured from its corner
    std::vector<Approach> approaches_;
};

}  // namespace hashlife::streams
