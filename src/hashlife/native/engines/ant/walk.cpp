#include "engines/ant/walk.hpp"

#include <algorithm>
#include <stdexcept>

#include "support/interrupt.hpp"

namespace hashlife::ant {
namespace {

constexpr std::int8_t kDx[] = {0, 1, 0, -1}, kDy[] = {-1, 0, 1, 0};
constexpr std::uint64_t kMovesBetweenPolls = 1 << 20;

/// A halt is a leap out of the tile, which `cross` takes back. So the loops need no test for it.
constexpr std::int8_t kHaltingDx = -2 * kTileSide;

/// Takes an ant that has left its tile's area on to the next tile, if there is one.
bool cross(Ant& ant) {
    if (ant.x < -1) {
        ant.x -= kHaltingDx;
        return false;
    }
    Tile* const next = ant.tile->neighbours[ant.pose % 4];
    if (next == nullptr) return false;
    ant.tile = next;
    ant.x &= kTileSide - 1;
    ant.y &= kTileSide - 1;
    return true;
}

}  // namespace

Rule::Rule(int colours, const std::vector<std::array<int, 3>>& actions) : colours(colours) {
    for (const auto& [colour, pose, halts] : actions) {
        const std::int8_t dx = halts ? kHaltingDx : kDx[pose % 4];
        const std::int8_t dy = halts ? 0 : kDy[pose % 4];
        moves.push_back({std::uint16_t(pose * colours), Pose(pose), std::uint8_t(colour), dx, dy,
                         std::int8_t(dy * kTileSide + dx)});
    }
}

std::size_t Walk::add_tile(std::uint8_t* cells, Area area, const Neighbours& neighbours) {
    Tile& tile = tiles_.emplace_back(Tile{cells, area, tiles_.size(), {}});
    for (int heading = 0; heading < 4; ++heading) {
        if (!neighbours[heading]) continue;
        tile.neighbours[heading] = &tiles_.at(*neighbours[heading]);
        tile.neighbours[heading]->neighbours[(heading + 2) % 4] = &tile;
    }
    return tile.number;
}

void Walk::detach_tile(std::size_t number) {
    Tile& tile = tiles_.at(number);
    for (int heading = 0; heading < 4; ++heading) {
        if (Tile* neighbour = tile.neighbours[heading]) {
            neighbour->neighbours[(heading + 2) % 4] = nullptr;
        }
    }
    tile.neighbours = {};
}

bool Walk::has_ant_on(std::size_t tile) const {
    return std::ranges::find(ants_, &tiles_.at(tile), &Ant::tile) != ants_.end();
}

std::size_t Walk::turn_of(int index) const {
    const auto found = std::ranges::lower_bound(ants_, index, {}, &Ant::index);
    if (found == ants_.end() || found->index != index) throw std::out_of_range("no such ant");
    return found - ants_.begin();
}

void Walk::place(int index, std::size_t tile, int x, int y, Pose pose) {
    const Ant ant{&tiles_.at(tile), x, y, pose, index};
    const auto found = std::ranges::lower_bound(ants_, index, {}, &Ant::index);
    if (found != ants_.end() && found->index == index) {
        *found = ant;
    } else {
        ants_.insert(found, ant);
    }
}

void Walk::remove(int index) { ants_.erase(ants_.begin() + turn_of(index)); }

Walk::Outcome Walk::run(std::uint64_t steps, bool record) {
    std::uint64_t done = 0;
    while (done < steps && !ants_.empty()) {
        poll();
        const auto stretch = std::min(steps - done, 1 + kMovesBetweenPolls / ants_.size());
        const bool alone = ants_.size() == 1 && !record;
        Outcome outcome = alone ? run_alone(stretch) : run_in_turns(stretch, record);
        done += outcome.steps;
        if (!outcome.strays.empty()) return {done, std::move(outcome.strays)};
    }
    return {steps, {}};
}

// The time of a step is the latency of two loads: the cell's colour, and then its move.
Walk::Outcome Walk::run_alone(std::uint64_t steps) {
    Ant& ant = ants_[0];
    const Move* const moves = rule_.moves.data();
    for (std::uint64_t left = steps; left != 0;) {
        const Area area = ant.tile->area;
        int x = ant.x, y = ant.y;
        std::uint8_t* cell = ant.tile->cells + y * kTileSide + x;
        const Move* row = moves + ant.pose * rule_.colours;
        const Move* move;
        for (;; cell += move->offset) {
            move = row + *cell;
            row = moves + move->row;
            x += move->dx;
            y += move->dy;
            *cell = move->colour;
            if (--left == 0 || !area.holds(x, y)) break;
        }
        ant = {ant.tile, x, y, move->pose, ant.index};
        if (!area.holds(x, y) && !cross(ant)) return {steps - left, {ant.index}};
    }
    return {steps, {}};
}

Walk::Outcome Walk::run_in_turns(std::uint64_t steps, bool record) {
    const Move* const moves = rule_.moves.data();
    const int colours = rule_.colours;
    const std::span ants(ants_);
    std::vector<std::vector<std::uint8_t>*> trace_by_turn;
    if (record) {
        for (const Ant& ant : ants) trace_by_turn.push_back(&traces[ant.index]);
    }
    std::vector<int> strays;
    for (std::uint64_t done = 1; done <= steps; ++done) {
        for (std::size_t turn = 0; turn < ants.size(); ++turn) {
            Ant& ant = ants[turn];
            std::uint8_t& cell = ant.tile->cells[ant.y * kTileSide + ant.x];
            if (record) {
                trace_by_turn[turn]->push_back(cell);
                trace_by_turn[turn]->push_back(ant.pose);
            }
            const Move move = moves[ant.pose * colours + cell];
            cell = move.colour;
            ant.x += move.dx;
            ant.y += move.dy;
            ant.pose = move.pose;
            if (!ant.tile->area.holds(ant.x, ant.y) && !cross(ant)) strays.push_back(ant.index);
        }
        if (!strays.empty()) return {done, std::move(strays)};
    }
    return {steps, {}};
}

}  // namespace hashlife::ant
