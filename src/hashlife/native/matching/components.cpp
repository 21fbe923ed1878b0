#include "matching/components.hpp"

#include "engines/tiles/groups.hpp"

namespace hashlife {
namespace {

/// Unites each cell with those from `west` to `east` columns away, in the row `rise` above its own.
///
/// The first and the last of those are enough: any cell between them is near one of the two, in
/// the same row, and so in its group.
void connect(const std::vector<Point>& cells, int rise, int west, int east, Groups& groups) {
    std::size_t first = 0, end = 0;
    Ticker ticker;
    for (std::size_t at = 0; at < cells.size(); ++at, ticker.tick()) {
        const auto [y, x] = cells[at];
        while (cells[first] < Point{y - rise, x + west}) ++first;
        while (cells[end] <= Point{y - rise, x + east}) ++end;
        if (first == end) continue;
        groups.unite(at, first);
        groups.unite(at, end - 1);
    }
}

}  // namespace

std::vector<PlacedTree> components(Store& store, const Tree& tree, int distance, bool hexagonal) {
    const std::vector<Point> cells = to_points(store, tree);
    Groups groups(cells.size());
    connect(cells, 0, -distance, -1, groups);
    for (int rise = 1; rise <= distance; ++rise) {
        connect(cells, rise, -distance, hexagonal ? distance - rise : distance, groups);
    }

    // A group's leader is its first cell, so the leader is always numbered before the others.
    std::vector<std::vector<Point>> members;
    std::vector<std::size_t> numbers(cells.size());
    Ticker ticker;
    for (std::size_t at = 0; at < cells.size(); ++at, ticker.tick()) {
        const std::size_t leader = groups.leader(at);
        if (leader == at) {
            numbers[at] = members.size();
            members.emplace_back();
        }
        members[numbers[leader]].push_back(cells[at]);
    }

    std::vector<PlacedTree> found;
    for (std::vector<Point>& group : members) {
        ticker.tick();
        found.push_back(from_points(store, std::move(group)));
    }
    return found;
}

}  // namespace hashlife
