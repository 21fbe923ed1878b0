// All the ships that are known to be in free flight, and when each may next run into another.
// Every Ship in this file is as it would have been at generation 0.
//
// A ship that is added gets an alarm for its first contact with those that are already there. So of
// any two ships that will meet, one has an alarm in time, and a ship that meets nothing costs
// nothing more. The other ship may be gone when an alarm rings, so the contact is worked out again.
#pragma once

#include "engines/streams/layer.hpp"

namespace hashlife::streams {

class Traffic {
public:
    std::size_t size() const;
    std::size_t bytes() const;

    /// Adds a ship that is not there yet, before a stride from `now` to `end`. Returns false if
    /// there are too many velocities for that.
    bool add(const Ship& ship, Time now, Time end);
    void remove(const Ship& ship);

    /// Removes and returns enough ships that the rest are not in contact from `now` to `end`.
    std::vector<Ship> take_colliding(Time now, Time end);

    /// Appends every ship that may have a cell in `box` at that time.
    void find(const Rectangle& box, Time time, std::vector<Ship>& found) const;
    std::vector<Ship> all() const;

private:
    struct Alarm {
        Time time;
        Ship ship;
    };

    Layer* layer_of(const Ship& ship);
    bool contains(const Ship& ship);
    Time first_contact(const Ship& ship, Time now, Time end);
    void set_alarm(Time time, const Ship& ship);
    void drop_idle_alarms();

    std::vector<Layer> layers_;
    std::vector<Alarm> alarms_;  // a heap, with the earliest on top
};

}  // namespace hashlife::streams
