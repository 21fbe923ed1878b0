#include "engines/streams/lanes.hpp"

namespace hashlife::streams {

std::size_t Lanes::bytes() const {
    std::size_t total = 0;
    for (const auto& [width, places] : by_width_) total += places.bytes();
    return total;
}

void Lanes::add(const Ship& ship) {
    const Interval lane = ship.extent(direction_.perpendicular());
    const Interval along = ship.extent(direction_);
    by_width_[lane.length()].insert({lane.low, along.high});
    longest_ = std::max(longest_, along.length());
}

void Lanes::remove(const Ship& ship) {
    const Interval lane = ship.extent(direction_.perpendicular());
    by_width_[lane.length()].erase({lane.low, ship.extent(direction_).high});
}

std::optional<std::int64_t> Lanes::nearest(Interval lane, std::int64_t start) const {
    Interval far_ends;
    for (const auto& [width, places] : by_width_) {
        const Place* place = places.first_from({lane.low - width, start});
        while (place != nullptr && place->edge <= lane.high) {
            const bool is_ahead = place->far_end >= start;
            if (is_ahead) far_ends.include({place->far_end, place->far_end});
            place = places.first_from({is_ahead ? place->edge + 1 : place->edge, start});
        }
    }
    if (far_ends.empty()) return std::nullopt;
    return far_ends.low - longest_;
}

}  // namespace hashlife::streams
