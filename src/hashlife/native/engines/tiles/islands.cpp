// The islands are the connected parts of the *envelope*: every cell that is live at some time in
// the window. Cells are connected if they are at most two apart, and so have a neighbour in common.
#include "engines/tiles/islands.hpp"

#include <algorithm>
#include <charconv>

#include "engines/tiles/field.hpp"
#include "engines/tiles/groups.hpp"

namespace hashlife {
namespace {

constexpr int kReach = 2;

/// Cells in one row, from `first` to `last` inclusive.
struct Dash {
    std::int64_t y, first, last;

    auto operator<=>(const Dash&) const = default;
};

std::vector<std::pair<Point, Tile>> envelope_tiles(Field& field, std::uint64_t window) {
    std::vector<std::pair<Point, Tile>> tiles;
    QuadMap index;
    for (Ticker ticker;; field.step(1)) {
        field.for_each_new_tile([&](Point corner, const Tile& tile) {
            ticker.tick();
            const std::size_t at = index.find_or_add(key_of(corner), std::uint32_t(tiles.size()));
            if (at == tiles.size()) tiles.emplace_back(corner, Tile{});
            for (int y = 0; y < kTileHeight; ++y) tiles[at].second.rows[y] |= tile.rows[y];
        });
        if (field.generation() == window) return tiles;
        if (!field.has_room()) throw OutOfMemory();
    }
}

/// The envelope in reading order. Dashes of one row that are within reach are made one.
std::vector<Dash> envelope(Field& field, std::uint64_t window) {
    std::vector<Dash> dashes;
    for (const auto& [corner, tile] : envelope_tiles(field, window)) {
        for (int y = 0; y < kTileHeight; ++y) {
            for (std::uint64_t cells = tile.rows[y]; cells != 0;) {
                const int first = std::countr_zero(cells),
                          end = first + std::countr_one(cells >> first);
                dashes.push_back({corner.y + y, corner.x + first, corner.x + end - 1});
                cells = cells >> end << end;
            }
        }
    }
    Ticker ticker;
    std::ranges::sort(dashes, [&](const Dash& a, const Dash& b) { return ticker.tick(), a < b; });
    std::vector<Dash> merged;
    for (const Dash& dash : dashes) {
        if (!merged.empty() && merged.back().y == dash.y &&
            dash.first <= merged.back().last + kReach) {
            merged.back().last = std::max(merged.back().last, dash.last);
        } else {
            merged.push_back(dash);
        }
    }
    return merged;
}

Groups connect(const std::vector<Dash>& dashes) {
    Groups groups(dashes.size());
    for (int rise = 1; rise <= kReach; ++rise) {
        std::size_t above = 0;  // the first dash, `rise` rows up, that is not too far west
        for (std::size_t at = 0; at < dashes.size(); ++at) {
            const auto [y, first, last] = dashes[at];
            while (std::pair(dashes[above].y, dashes[above].last) <
                   std::pair(y - rise, first - kReach))
                ++above;
            for (std::size_t other = above;
                 dashes[other].y == y - rise && dashes[other].first <= last + kReach; ++other) {
                groups.unite(at, other);
            }
        }
    }
    return groups;
}

void append(std::string& text, std::int64_t number, char separator) {
    char digits[20];
    text.append(digits, std::to_chars(digits, std::end(digits), number).ptr).push_back(separator);
}

}  // namespace

std::vector<Island> gather(const std::vector<Point>& cells, std::size_t groups,
                           const std::function<std::size_t(std::size_t)>& group_of) {
    std::vector<Island> found;
    std::vector<std::size_t> island_of(groups, SIZE_MAX);
    Ticker ticker;
    for (std::size_t at = 0; at < cells.size(); ++at, ticker.tick()) {
        std::size_t& number = island_of[group_of(at)];
        if (number == SIZE_MAX) {
            number = found.size();
            found.push_back({cells[at], {}});
        }
        auto& [first, shape] = found[number];
        append(shape, cells[at].x - first.x, ' ');
        append(shape, cells[at].y - first.y, '\n');
    }
    return found;
}

std::vector<Island> islands(Store& store, const Tree& tree, const Rule& rule, std::uint64_t window,
                            Run& run) {
    Field field(store, tree, rule, false, run);
    const std::vector<Dash> dashes = envelope(field, window);
    Groups groups = connect(dashes);
    const std::vector<Point> cells = to_points(store, tree);
    std::size_t dash = 0;
    return gather(cells, dashes.size(), [&](std::size_t at) {
        while (Point{dashes[dash].y, dashes[dash].last} < cells[at]) ++dash;
        return groups.leader(dash);
    });
}

}  // namespace hashlife
