#include "engines/streams/layer.hpp"

#include <numeric>

#include "support/interrupt.hpp"

namespace hashlife::streams {
namespace {

constexpr Vector kEast{1, 0}, kSouth{0, 1};

/// Lanes are made once the effort on a direction would have paid for them, at this rate.
constexpr std::size_t kShipsSortedPerEffort = 2;

Rectangle extent_of(const Ship& ship) { return {ship.extent(kEast), ship.extent(kSouth)}; }

/// The values along `axis` of all cells that the ship can be in contact with.
Interval contact_extent(const Ship& ship, Vector axis) {
    return ship.extent(axis).grown(kContact * (std::abs(axis.x) + std::abs(axis.y)));
}

/// How far something has gone at that time, if it moves by `step` in `period` generations. It is
/// rounded down, so whoever uses it allows for one more cell.
Vector travel(Vector step, Time period, Time time) {
    return {std::int64_t(scale(time, step.x, period)), std::int64_t(scale(time, step.y, period))};
}

}  // namespace

std::size_t Layer::bytes() const {
    std::size_t total = ships_.bytes();
    for (const Approach& approach : approaches_) {
        if (approach.lanes) total += approach.lanes->bytes();
    }
    return total;
}

void Layer::add(const Ship& ship) {
    ships_.insert(ship);
    wobble_.include(extent_of({{}, ship.phase}));
    for (Approach& approach : approaches_) {
        if (size() > 2 * kShipsSortedPerEffort * approach.effort) approach.lanes.reset();
        if (approach.lanes) approach.lanes->add(ship);
    }
}

void Layer::remove(const Ship& ship) {
    ships_.erase(ship);
    for (Approach& approach : approaches_) {
        if (approach.lanes) approach.lanes->remove(ship);
    }
}

bool Layer::contains(const Ship& ship) const {
    const Ship* const found = ships_.first_from(ship);
    return found != nullptr && *found == ship;
}

/// Visits every ship whose extent may overlap a box in the layer's frame.
template <class Visit>
void Layer::for_each_near(const Rectangle& box, Visit visit) const {
    if (size() == 0) return;
    const Interval columns{box.x.low - wobble_.x.high, box.x.high - wobble_.x.low};
    const Interval rows{box.y.low - wobble_.y.high, box.y.high - wobble_.y.low};
    for (std::int64_t band = rows.low >> ByPlace::kBandLevel;
         band <= rows.high >> ByPlace::kBandLevel;) {
        const Ship start{{columns.low, band << ByPlace::kBandLevel}, nullptr};
        const Ship* const beyond = ships_.scan_from(start, [&](const Ship& ship) {
            if (ByPlace::band(ship) != band || ship.corner.x > columns.high) return false;
            if (rows.low <= ship.corner.y && ship.corner.y <= rows.high) visit(ship);
            return true;
        });
        if (beyond == nullptr) return;
        band = std::max(band + 1, ByPlace::band(*beyond));
    }
}

void Layer::find(const Rectangle& box, Time time, std::vector<Ship>& found) const {
    for_each_near(box.moved(Vector{} - travel(velocity_.step, velocity_.period, time)).grown(1),
                  [&](const Ship& ship) { found.push_back(ship); });
}

bool Layer::touches_another(const Ship& ship) const {
    bool touches = false;
    for_each_near(extent_of(ship).grown(kContact), [&](const Ship& other) {
        touches = touches || (other != ship && ever_touch(ship, other));
    });
    return touches;
}

Time Layer::first_contact(const Ship& visitor, Time now, Time horizon) {
    if (size() == 0) return kNever;
    const Velocity& its = visitor.velocity();
    if (its == velocity_) return touches_another(visitor) ? now : kNever;

    // In this frame, the visitor moves by `step` in `period` generations.
    const Vector step = its.step * velocity_.period - velocity_.step * its.period;
    const Time period = its.period * velocity_.period;
    const std::int64_t common = std::gcd(step.x, step.y);
    const Vector direction{step.x / common, step.y / common};
    const std::int64_t progress = direction.dot(step);

    const Interval lane = contact_extent(visitor, direction.perpendicular());
    const Interval along = contact_extent(visitor, direction);
    const auto rear = along.low + std::int64_t(scale(now, progress, period));
    const auto time_to_reach = [&](std::int64_t obstacle) {
        const __int128 time = scale(obstacle - along.high, period, progress);
        return Time(std::clamp<__int128>(time, now, kNever));
    };

    Approach& approach = approach_along(direction);
    ++approach.effort;
    if (approach.lanes) {
        const std::optional<std::int64_t> obstacle = approach.lanes->nearest(lane, rear);
        return obstacle ? time_to_reach(*obstacle) : kNever;
    }
    Rectangle path = extent_of(visitor).moved(travel(step, period, now));
    path.include(extent_of(visitor).moved(travel(step, period, horizon)));
    Time first = horizon + 1;
    for_each_near(path.grown(kContact + 1), [&](const Ship& ship) {
        ++approach.effort;
        const Interval its_along = ship.extent(direction);
        if (its_along.high >= rear && ship.extent(direction.perpendicular()).overlaps(lane)) {
            first = std::min(first, time_to_reach(its_along.low));
        }
    });
    return first;
}

/// The approach has lanes if they are worth having by now.
Layer::Approach& Layer::approach_along(Vector direction) {
    const auto found = std::ranges::find(approaches_, direction, &Approach::direction);
    Approach& approach =
        found != approaches_.end() ? *found : approaches_.emplace_back(Approach{direction, 0, {}});
    if (approach.lanes || size() > kShipsSortedPerEffort * approach.effort) return approach;
    Lanes lanes(direction);
    Ticker ticker;
    ships_.for_each([&](const Ship& ship) {
        ticker.tick();
        lanes.add(ship);
    });
    approach.lanes = std::move(lanes);
    return approach;
}

}  // namespace hashlife::streams
