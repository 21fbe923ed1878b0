#include "engines/soups/ships.hpp"

#include <climits>
#include <tuple>
#include <utility>

#include "kernel/word_column.hpp"

namespace hashlife::soups {
namespace {

/// Cells further apart than this have no neighbour in common.
constexpr int kReach = 2;

/// Whether an area that moves by (dx, dy) in each round ever overlaps one that stands still.
bool ever_meets(const Area& moving, int dx, int dy, const Area& still) {
    int first = 0, last = INT_MAX;
    // Along one axis, they overlap while least <= speed * rounds <= most.
    const auto narrow = [&](int speed, int least, int most) {
        if (speed < 0) std::tie(speed, least, most) = std::tuple(-speed, -most, -least);
        if (most < 0 || (speed == 0 && least > 0)) {
            last = -1;
        } else if (speed != 0) {
            first = std::max(first, (least + speed - 1) / speed);
            last = std::min(last, most / speed);
        }
    };
    narrow(dx, still.left - moving.right + 1, still.right - 1 - moving.left);
    narrow(dy, still.top - moving.bottom + 1, still.bottom - 1 - moving.top);
    return first <= last;
}

/// The margin is wider than it need be, so that the general analysis sees no encounter either.
bool may_collide(const Ship& one, const Ship& other) {
    return ever_meets(one.sweep().grown(3 * kReach), one.motion->dx - other.motion->dx,
                      one.motion->dy - other.motion->dy, other.sweep());
}

/// Whether `outer` has no live cells but those in `inner`.
bool is_clear_around(const Grid& grid, const Area& inner, const Area& outer) {
    return grid.is_clear({outer.left, inner.top, inner.left, inner.bottom}) &&
           grid.is_clear({inner.right, inner.top, outer.right, inner.bottom}) &&
           grid.is_clear({outer.left, outer.top, outer.right, inner.top}) &&
           grid.is_clear({outer.left, inner.bottom, outer.right, outer.bottom});
}

}  // namespace

std::optional<Ship> ShipFinder::ship_in(const Grid& grid, const Area& area) {
    std::uint64_t rows[kLargest], any = 0;
    for (int y = 0; y < area.height(); ++y) {
        any |= rows[y] = grid.cells_at(area.left, area.top + y) & low_bits(area.width());
    }
    if (any == 0) return std::nullopt;
    const Area bounds = bounds_of(rows, area.height());
    shape_.assign(rows, bounds);
    const std::size_t hash = Patch::Hash()(shape_);
    if (std::exchange(lately_seen_[hash % lately_seen_.size()], hash) != hash) return std::nullopt;

    auto found = known_.find(shape_);
    if (found == known_.end()) found = known_.emplace(shape_, run_alone(shape_)).first;
    const auto& [shape, motion] = *found;
    if (!motion) return std::nullopt;
    return Ship{&shape, &*motion, bounds.moved(area.left, area.top), grid.rounds(), grid.rounds()};
}

std::optional<Motion> ShipFinder::run_alone(const Patch& shape) const {
    constexpr int kMargin = kRound + 1;
    WordColumn column(kernel_);
    for (std::size_t y = 0; y < shape.rows.size(); ++y)
        column[kMargin + y] = shape.rows[y] << kMargin;

    std::uint64_t phases[kRound + 1][WordColumn::kRows], swept[WordColumn::kRows]{};
    for (int done = 0; done <= kRound; ++done) {
        if (done != 0) {
            column.step(rule_.phases[(done - 1) % 2], ~std::uint64_t{0}, kMargin - done,
                        kMargin + int(shape.rows.size()) + done);
        }
        for (int y = 0; y < WordColumn::kRows; ++y) swept[y] |= phases[done][y] = column[y];
    }
    const auto& cells = phases[kRound];
    if (std::ranges::all_of(cells, [](std::uint64_t row) { return row == 0; })) return std::nullopt;
    const Area bounds = bounds_of(cells, WordColumn::kRows);
    Patch later;
    later.assign(cells, bounds);
    const int dx = bounds.left - kMargin, dy = bounds.top - kMargin;
    if (later != shape || (dx == 0 && dy == 0)) return std::nullopt;

    const Area sweep = bounds_of(swept, WordColumn::kRows);
    Motion motion{dx, dy, sweep.moved(-kMargin, -kMargin), {}, {}};
    for (int time = 0; time < kRound; ++time) {
        for (int y = sweep.top; y < sweep.bottom; ++y) {
            motion.phases[time].push_back(phases[time][y] >> sweep.left);
            motion.populations[time] += std::popcount(phases[time][y]);
        }
    }
    return motion;
}

Area Ship::berth() const { return sweep().grown(kRound + kReach); }

void Fleet::clear() {
    ships_.clear();
    returned_.clear();
}

void Fleet::follow(Grid& grid) {
    bool is_any_near = false;
    for (Ship& ship : ships_) {
        ship = ship.in_round(grid.rounds());
        is_any_near |= !ship.berth().within(grid.extent()).is_empty();
    }
    if (!is_any_near) return;
    const auto put_back = [&](const Ship& ship) {
        if (grid.is_clear(ship.berth())) return false;
        grid.toggle(ship.shape->rows, ship.bounds);
        returned_.push_back(ship);
        return true;
    };
    // One that is put back may be in the berth of another.
    while (std::erase_if(ships_, put_back) != 0) continue;
}

void Fleet::try_to_take(Grid& grid, const Ship& ship) {
    const auto is_in_the_way = [&](const Ship& other) { return may_collide(ship, other); };
    if (!is_clear_around(grid, ship.bounds, ship.berth())) return;
    if (std::ranges::any_of(ships_, is_in_the_way)) return;
    grid.toggle(ship.shape->rows, ship.bounds);
    ships_.push_back(ship);
}

bool Fleet::has_left(const Area& area) const {
    return std::ranges::none_of(ships_, [&](const Ship& ship) {
        return ever_meets(ship.berth(), ship.motion->dx, ship.motion->dy, area);
    });
}

}  // namespace hashlife::soups
