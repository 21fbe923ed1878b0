#include "engines/streams/flight.hpp"

#include <iterator>
#include <stdexcept>

#include "engines/hashing/hashlife.hpp"
#include "engines/streams/stamping.hpp"
#include "tree/geometry.hpp"

namespace hashlife::streams {
namespace {

/// The traffic may have this share of the memory limit, up to a size at which HashLife is the
/// better bet: so many ships are most likely a gun's, and regular.
constexpr double kShareOfLimit = 0.65, kMostBytes = 1 << 28;

/// A ship takes about this much in a survey's list, in its layer and in one set of lanes.
constexpr std::size_t kBytesPerShip = 72;

bool contains(const std::vector<Ship>& sorted, const Ship& ship) {
    return std::ranges::binary_search(sorted, ship, ByPlace{});
}

/// The ships that are in only one of two sorted lists. The first may be long, and is not copied.
std::vector<Ship> in_only_one(std::vector<Ship> first, const std::vector<Ship>& second) {
    std::vector<Ship> only_second;
    std::ranges::set_difference(second, first, std::back_inserter(only_second), ByPlace{});
    std::erase_if(first, [&](const Ship& ship) { return contains(second, ship); });
    first.insert(first.end(), only_second.begin(), only_second.end());
    return first;
}

}  // namespace

Flight::Flight(const Tree& tree, const Rule& rule, const Kernel& kernel)
    : rule_(rule), catalogue_(kernel, rule_), tree_(tree) {
    if (tree.level > kHighestLevel) throw std::invalid_argument("the tree is too large");
}

Effort Flight::advance(Store& store, Time stride, std::int64_t strides, double seconds, Run& run) {
    if (stride < 1 || strides > (kMostGenerations - now_) / stride) {
        throw std::invalid_argument("the strides are out of range");
    }
    const Clock::time_point start = Clock::now();
    const Natural generations(stride);
    Store::Loan loan(store, borrowed_);
    Evolution evolution(store, rule_, generations, run);
    Effort effort;
    while (effort.strides < strides) {
        if (now_ % 2 != 0 && rule_.alternates) {
            throw std::invalid_argument("only the last stride may be odd");
        }
        const int level = prepare(store, loan, stride, effort);
        borrow(store, loan, traffic_.bytes());
        tree_ = evolution.middle(store.perform([&] { return pad(store, tree_, level + 1); }));
        now_ += stride;
        ++effort.strides;
        poll();
        if (crowded_ || std::chrono::duration<double>(Clock::now() - start).count() > seconds)
            break;
    }
    effort.lookups = evolution.lookups();
    effort.squares = evolution.kernel_squares();
    return effort;
}

Tree Flight::cells(Store& store) const {
    const Store::Loan loan(store, borrowed_);
    store.tidy();
    std::vector<Ship> all = traffic_.all();
    std::erase_if(all, [&](const Ship& ship) { return contains(landed_, ship); });
    return stamp(store, tree_, all, now_);
}

/// Has the store's tables make way. That copies them, so the loan does not follow small changes.
void Flight::borrow(Store& store, Store::Loan& loan, std::size_t bytes) {
    if (bytes <= borrowed_ && borrowed_ <= bytes + store.limit / 8) return;
    borrowed_ = bytes + std::min(bytes / 16, store.limit / 32);
    loan.resize(borrowed_);
    store.tidy();
}

/// Lifts and lands ships for a stride. Returns the level of a tree that will hold its outcome.
int Flight::prepare(Store& store, Store::Loan& loan, Time stride, Effort& effort) {
    const auto most_bytes = std::size_t(std::min(store.limit * kShareOfLimit, kMostBytes));
    const std::size_t most_looks = most_bytes / kBytesPerShip;
    auto [in_tree, core, looks, core_blocks] = survey(store, tree_, catalogue_, stride, most_looks);
    crowded_ = looks >= most_looks;
    borrow(store, loan, traffic_.bytes() + in_tree.size() * kBytesPerShip);
    effort.core_blocks += core_blocks;
    effort.ships += in_tree.size();
    for (Ship& ship : in_tree) ship = ship.after(-now_);
    std::ranges::sort(in_tree, ByPlace{});
    update_traffic(in_tree, core, stride, most_bytes);

    std::vector<Ship> needed = traffic_.take_colliding(now_, now_ + stride);
    for (const Ship& ship : needed) core.add(ship.after(now_).box());
    landed_ = within_reach(core, stride);
    needed.insert(needed.end(), landed_.begin(), landed_.end());
    std::ranges::sort(needed, ByPlace{});
    const std::vector<Ship> to_flip = in_only_one(std::move(in_tree), needed);
    tree_ = store.perform([&] { return stamp(store, tree_, to_flip, now_); });

    std::int64_t radius = 0;
    for (const auto& [place, box] : core.boxes()) radius = std::max(radius, box.radius());
    for (const Ship& ship : landed_) radius = std::max(radius, ship.after(now_).box().radius());
    return std::max(tree_.level, level_around(radius + stride));
}

/// Makes the traffic agree with the ships that are in the tree. Those that it has no room for move
/// from the list to the core.
void Flight::update_traffic(std::vector<Ship>& in_tree, Core& core, Time stride,
                            std::size_t most_bytes) {
    for (const Ship& ship : landed_) {
        if (!contains(in_tree, ship)) traffic_.remove(ship);
    }
    Ticker ticker;
    std::erase_if(in_tree, [&](const Ship& ship) {
        ticker.tick();
        if (contains(landed_, ship)) return false;
        crowded_ = crowded_ || traffic_.bytes() > most_bytes;
        if (!crowded_ && traffic_.add(ship, now_, now_ + stride)) return false;
        core.add(ship.after(now_).box());
        return true;
    });
}

/// The ships that may touch the core's light cone during the stride, sorted. No ship is faster than
/// light, so one that ever touches the cone still does at the end.
std::vector<Ship> Flight::within_reach(const Core& core, Time stride) const {
    std::vector<Ship> ships;
    Ticker ticker;
    for (const auto& [place, box] : core.boxes()) {
        ticker.tick();
        traffic_.find(box.grown(stride + kContact), now_ + stride, ships);
    }
    std::ranges::sort(ships, ByPlace{});
    ships.erase(std::ranges::unique(ships).begin(), ships.end());
    return ships;
}

}  // namespace hashlife::streams
