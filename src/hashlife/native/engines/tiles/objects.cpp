// An *event* is a live cell in one phase. Events are numbered by phase, and then in reading order.
#include "engines/tiles/objects.hpp"

#include <span>
#include <stdexcept>

#include "engines/tiles/groups.hpp"

namespace hashlife {
namespace {

/// The cells of a neighbourhood, in the order of their bits in an index into the transitions.
constexpr Point kAround[] = {{-1, 0}, {-1, 1}, {0, 1},   {1, 1}, {1, 0},
                             {1, -1}, {0, -1}, {-1, -1}, {0, 0}};

/// An event as a cell beside it sees it.
struct Sight {
    std::uint32_t event, bit;
};

/// What is around a cell that is dead in the next phase.
struct Crowd {
    std::string_view transitions;
    std::vector<Sight> sights;
};

/// Calls `visit(cell, sights)` in reading order for each cell that has any of `cells` around it.
template <class Visit>
void for_each_neighbourhood(const std::vector<Point>& cells, std::size_t first_event, Visit visit) {
    constexpr Point kEnd{INT64_MAX, INT64_MAX};
    std::array<std::size_t, std::size(kAround)> next{};  // the cell that each place is yet to see
    const auto seer = [&](std::size_t place) {
        if (next[place] == cells.size()) return kEnd;
        const Point seen = cells[next[place]];
        return Point{seen.y - kAround[place].y, seen.x - kAround[place].x};
    };
    std::vector<Sight> sights;
    for (;; sights.clear()) {
        Point cell = kEnd;
        for (std::size_t place = 0; place < next.size(); ++place)
            cell = std::min(cell, seer(place));
        if (cell == kEnd) return;
        for (std::size_t place = 0; place < next.size(); ++place) {
            if (seer(place) != cell) continue;
            sights.push_back({std::uint32_t(first_event + next[place]++), 1u << place});
        }
        visit(cell, sights);
    }
}

bool unite_all(Groups& groups, std::span<const Sight> sights) {
    bool united = false;
    for (const Sight& sight : sights) united |= groups.unite(sights[0].event, sight.event);
    return united;
}

bool are_one_group(Groups& groups, std::span<const Sight> sights) {
    return std::ranges::all_of(sights.subspan(1), [&](const Sight& sight) {
        return groups.leader(sight.event) == groups.leader(sights[0].event);
    });
}

bool holds_back_a_birth(Groups& groups, const Crowd& crowd) {
    return std::ranges::any_of(crowd.sights, [&](const Sight& one) {
        unsigned alone = 0;
        for (const Sight& other : crowd.sights) {
            if (groups.leader(other.event) == groups.leader(one.event)) alone |= other.bit;
        }
        return crowd.transitions[alone] != 0;
    });
}

/// The events of some generations, each grouped with those that were around it a generation before.
struct Trace {
    Groups groups;
    std::vector<Crowd> crowds;
    std::vector<Point> last;  // the cells of the last phase

    std::size_t last_event(std::size_t at) const { return groups.size() - last.size() + at; }
};

Trace trace(const std::vector<Point>& first, Transitions transitions, std::uint64_t generations) {
    Groups groups(first.size());
    std::vector<Crowd> crowds;
    Ticker ticker;

    std::vector<Point> cells = first;
    for (std::uint64_t phase = 0; phase < generations; ++phase) {
        const std::string_view table = transitions[phase % 2];
        const std::vector<Point> before = std::exchange(cells, {});
        const auto visit = [&](Point cell, const std::vector<Sight>& sights) {
            ticker.tick();
            unsigned all = 0;
            for (const Sight& sight : sights) all |= sight.bit;
            if (table[all]) {
                cells.push_back(cell);
                unite_all(groups, sights);
                groups.unite(sights[0].event, groups.add());
            } else if (!are_one_group(groups, sights)) {
                crowds.push_back({table, sights});
            }
        };
        for_each_neighbourhood(before, groups.size() - before.size(), visit);
    }
    return {std::move(groups), std::move(crowds), std::move(cells)};
}

void unite_where_births_are_held_back(Trace& events) {
    Ticker ticker;
    for (bool united = true; std::exchange(united, false);) {
        for (const Crowd& crowd : events.crowds) {
            ticker.tick();
            if (holds_back_a_birth(events.groups, crowd)) {
                united |= unite_all(events.groups, crowd.sights);
            }
        }
    }
}

}  // namespace

std::vector<Island> objects(const Store& store, const Tree& tree, Transitions transitions,
                            std::uint64_t period) {
    const std::vector<Point> first = to_points(store, tree);
    Trace events = trace(first, transitions, period);
    if (events.last.size() != first.size()) {
        throw std::invalid_argument("that is not the cells' period");
    }
    for (std::size_t at = 0; at < first.size(); ++at) {
        events.groups.unite(at, events.last_event(at));
    }
    unite_where_births_are_held_back(events);
    return gather(first, first.size(), [&](std::size_t at) { return events.groups.leader(at); });
}

std::vector<Island> lineages(const Store& store, const Tree& tree, Transitions transitions,
                             std::uint64_t window, std::optional<Point> shift) {
    const std::vector<Point> first = to_points(store, tree);
    Trace events = trace(first, transitions, window);
    for (std::size_t at = 0; shift && at < events.last.size(); ++at) {
        const Point origin{events.last[at].y - shift->y, events.last[at].x - shift->x};
        const auto found = std::ranges::lower_bound(first, origin);
        if (found == first.end() || *found != origin) continue;
        events.groups.unite(found - first.begin(), events.last_event(at));
    }
    unite_where_births_are_held_back(events);
    return gather(events.last, first.size(),
                  [&](std::size_t at) { return events.groups.leader(events.last_event(at)); });
}

}  // namespace hashlife
