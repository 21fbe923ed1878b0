#include "engines/streams/lookout.hpp"

#include "engines/streams/flight.hpp"

namespace hashlife::streams {
namespace {

constexpr int kLeavesPerSquare = 24;

/// Ships in a smaller square may be too near the core to be lifted. Streams that share only larger
/// squares cost little.
constexpr int kLowestLevel = 10, kHighestLevel = 13;

/// The share is an average over about this many squares, or the last quarter of a longer run. The
/// more work there is to lose by stopping, the more evidence that takes.
constexpr double kFewestSquares = 32;

/// Streams that cross share only a few squares, which HashLife does well enough.
bool pass(const Velocity& first, const Velocity& second) {
    return first != second && first.step.dot(second.step.perpendicular()) == 0;
}

}  // namespace

bool Lookout::stops(const Store& store, std::span<const Square> chain, std::uint64_t lookups) {
    const double weight = 1 / std::max(kFewestSquares, ++squares_seen_ / 4);
    recent_share_ += weight * (is_on_passing_ships(store, chain) - recent_share_);
    has_stopped_ = lookups >= patience_ && recent_share_ >= share_;
    return has_stopped_;
}

bool Lookout::is_on_passing_ships(const Store& store, std::span<const Square> chain) {
    for (const Square& square : chain) {
        if (square.level < kLowestLevel) continue;
        const Contents contents = contents_of(store, square);
        if (contents != Contents::kShips) return contents == Contents::kPassingShips;
        if (square.level >= kHighestLevel) break;
    }
    return false;
}

Lookout::Contents Lookout::contents_of(const Store& store, const Square& square) {
    if (square.level > Flight::kHighestLevel) return Contents::kCore;
    std::vector<Ship> ships;
    for (int look = 0; look < kLeavesPerSquare; ++look) {
        const std::optional<Neighbourhood> leaf = random_leaf(store, square);
        if (leaf && !find_ships(store, *leaf, catalogue_, ships)) return Contents::kCore;
    }
    for (const Ship& ship : ships) {
        for (const Ship& other : ships) {
            if (pass(ship.velocity(), other.velocity())) return Contents::kPassingShips;
        }
    }
    return Contents::kShips;
}

/// A leaf with cells, unless that is at the edge of the square, where ships are cut in two.
std::optional<Neighbourhood> Lookout::random_leaf(const Store& store, const Square& square) {
    const auto& [quadrants, level] = square;
    const auto occupied_quadrant = [&](const Quad& children) {
        int quadrant;
        do {
            quadrant = int(random_() % 4);
        } while (children[quadrant] == kEmpty);
        return quadrant;
    };
    Neighbourhood at = Neighbourhood::within(quadrants, {}, level, occupied_quadrant(quadrants));
    while (at.level > kLeafLevel) at = at.part(store, occupied_quadrant(store.quads[at.middle()]));
    const std::int64_t side = std::int64_t{1} << level;
    if (!Rectangle::at({}, side, side).contains(at.box().grown(1))) return std::nullopt;
    return at;
}

}  // namespace hashlife::streams
