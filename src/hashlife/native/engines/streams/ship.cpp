#include "engines/streams/ship.hpp"

#include <numeric>

namespace hashlife::streams {
namespace {

bool touch(const Ship& first, const Ship& second) {
    const Vector apart = second.corner - first.corner;
    if (std::max(std::abs(apart.x), std::abs(apart.y)) >= kLargestShip + kContact) return false;
    for (const Vector cell : first.phase->cells) {
        for (const Vector other : second.phase->cells) {
            const Vector gap = apart + other - cell;
            if (std::abs(gap.x) <= kContact && std::abs(gap.y) <= kContact) return true;
        }
    }
    return false;
}

}  // namespace

Interval Phase::extent(Vector axis) const {
    for (const auto& [known_axis, known] : extents) {
        if (known_axis == axis) return known;
    }
    Interval all;
    for (const Phase& other : species->phases) {
        // The frame has moved by `drift` and a fraction of a cell.
        const auto drift = std::int64_t(
            scale(axis.dot(species->displacement), other.age - age, species->period()));
        const bool has_fraction =
            axis.dot(species->displacement) * (other.age - age) != drift * species->period();
        for (const Vector cell : other.cells) {
            const std::int64_t value = axis.dot(other.offset - offset + cell) - drift;
            all.include({value - has_fraction, value});
        }
    }
    extents.emplace_back(axis, all);
    return all;
}

Ship Ship::after(Time generations) const {
    const Species& species = *phase->species;
    const Time age = phase->age + generations;
    const Time laps = age / species.period() - (age % species.period() < 0);
    const Phase& later = species.phases[age - laps * species.period()];
    return {corner - phase->offset + species.displacement * laps + later.offset, &later};
}

bool ever_touch(const Ship& first, const Ship& second) {
    const Time period = std::lcm(first.phase->species->period(), second.phase->species->period());
    for (Time time = 0; time < period; ++time) {
        if (touch(first.after(time), second.after(time))) return true;
    }
    return false;
}

}  // namespace hashlife::streams
