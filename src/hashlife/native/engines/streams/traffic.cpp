#include "engines/streams/traffic.hpp"

#include "support/interrupt.hpp"

namespace hashlife::streams {
namespace {

/// The time and memory for each ship grow with the number of layers.
constexpr std::size_t kMostLayers = 16;

constexpr Time kStridesToLookAhead = 4;

constexpr auto kIsLater = [](const auto& first, const auto& second) {
    return first.time > second.time;
};

}  // namespace

std::size_t Traffic::size() const {
    std::size_t total = 0;
    for (const Layer& layer : layers_) total += layer.size();
    return total;
}

std::size_t Traffic::bytes() const {
    std::size_t total = alarms_.capacity() * sizeof(Alarm);
    for (const Layer& layer : layers_) total += layer.bytes();
    return total;
}

bool Traffic::add(const Ship& ship, Time now, Time end) {
    if (layer_of(ship) == nullptr) {
        std::erase_if(layers_, [](const Layer& layer) { return layer.size() == 0; });
        if (layers_.size() == kMostLayers) return false;
        layers_.emplace_back(ship.velocity());
    }
    set_alarm(first_contact(ship, now, end), ship);
    layer_of(ship)->add(ship);
    return true;
}

void Traffic::remove(const Ship& ship) { layer_of(ship)->remove(ship); }

std::vector<Ship> Traffic::take_colliding(Time now, Time end) {
    if (alarms_.size() > 2 * size() + 64) drop_idle_alarms();
    std::vector<Ship> colliding;
    for (Ticker ticker; !alarms_.empty() && alarms_.front().time <= end; ticker.tick()) {
        const Ship ship = alarms_.front().ship;
        std::ranges::pop_heap(alarms_, kIsLater);
        alarms_.pop_back();
        if (!contains(ship)) continue;
        if (const Time contact = first_contact(ship, now, end); contact > end) {
            set_alarm(contact, ship);
        } else {
            remove(ship);
            colliding.push_back(ship);
        }
    }
    return colliding;
}

void Traffic::find(const Rectangle& box, Time time, std::vector<Ship>& found) const {
    for (const Layer& layer : layers_) layer.find(box, time, found);
}

std::vector<Ship> Traffic::all() const {
    std::vector<Ship> ships;
    ships.reserve(size());
    for (const Layer& layer : layers_) {
        layer.ships().for_each([&](const Ship& ship) { ships.push_back(ship); });
    }
    return ships;
}

Layer* Traffic::layer_of(const Ship& ship) {
    const auto found = std::ranges::find(layers_, ship.velocity(), &Layer::velocity);
    return found == layers_.end() ? nullptr : &*found;
}

bool Traffic::contains(const Ship& ship) {
    const Layer* const layer = layer_of(ship);
    return layer != nullptr && layer->contains(ship);
}

Time Traffic::first_contact(const Ship& ship, Time now, Time end) {
    const Time horizon = now + kStridesToLookAhead * (end - now);
    Time first = kNever;
    for (Layer& layer : layers_) first = std::min(first, layer.first_contact(ship, now, horizon));
    return first;
}

void Traffic::set_alarm(Time time, const Ship& ship) {
    if (time == kNever) return;
    alarms_.push_back({time, ship});
    std::ranges::push_heap(alarms_, kIsLater);
}

/// Keeps only the earliest alarm of each ship that is still there.
void Traffic::drop_idle_alarms() {
    std::erase_if(alarms_, [&](const Alarm& alarm) { return !contains(alarm.ship); });
    std::ranges::sort(alarms_, {}, &Alarm::time);
    std::ranges::stable_sort(alarms_, ByPlace{}, &Alarm::ship);
    alarms_.erase(std::ranges::unique(alarms_, {}, &Alarm::ship).begin(), alarms_.end());
    std::ranges::make_heap(alarms_, kIsLater);
}

}  // namespace hashlife::streams
