#include "ant/walk.hpp"

#include <algorithm>

#include "support/interrupt.hpp"

namespace hashlife::ant {
namespace {

constexpr std::int8_t kDx[] = {0, 1, 0, -1}, kDy[] = {-1, 0, 1, 0};
constexpr std::uint64_t kMovesBetweenPolls = 1 << 20;

/// Takes an ant that has left its tile's area on to the next tile, if there is one.
bool cross(Ant& ant) {
    Tile* const next = ant.tile->neighbours[ant.pose % 4];
    if (next == nullptr) return false;
    ant = {next, ant.x & (kTileSide - 1), ant.y & (kTileSide - 1), ant.pose};
    return true;
}

}  // namespace

Rule::Rule(int colours, const std::vector<std::array<int, 3>>& actions) : colours(colours) {
    const int poses = 4 * int(actions.size()) / colours;
    for (int pose = 0; pose < poses; ++pose) {
        for (int read = 0; read < colours; ++read) {
            const auto [colour, turn, state] = actions[pose / 4 * colours + read];
            const int heading = (pose + turn) % 4, next = 4 * state + heading;
            const std::int8_t dx = kDx[heading], dy = kDy[heading];
            moves.push_back({std::uint16_t(next * colours), Pose(next), std::uint8_t(colour), dx,
                             dy, std::int8_t(dy * kTileSide + dx)});
        }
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

void Walk::place(std::size_t index, std::size_t tile, int x, int y, Pose pose) {
    if (index == ants_.size()) ants_.emplace_back();
    ants_.at(index) = {&tiles_.at(tile), x, y, pose};
}

void Walk::remove(std::size_t index) {
    ants_.erase(ants_.begin() + index);
    if (index < turn_) --turn_;
}

Walk::Outcome Walk::run(std::uint64_t steps, bool record) {
    std::uint64_t done = 0;
    while (done < steps && !ants_.empty()) {
        poll();
        const auto stretch = std::min(steps - done, 1 + kMovesBetweenPolls / ants_.size());
        const bool alone = ants_.size() == 1 && turn_ == 0 && !record;
        const Outcome outcome = alone ? run_alone(stretch) : run_in_turns(stretch, record);
        done += outcome.steps;
        if (outcome.stray) return {done, outcome.stray};
    }
    return {steps, std::nullopt};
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
        ant = {ant.tile, x, y, move->pose};
        if (!area.holds(x, y) && !cross(ant)) {
            turn_ = 1;
            return {steps - left - 1, 0};
        }
    }
    return {steps, std::nullopt};
}

Walk::Outcome Walk::run_in_turns(std::uint64_t steps, bool record) {
    const Move* const moves = rule_.moves.data();
    const int colours = rule_.colours;
    const std::span ants(ants_);
    std::size_t turn = turn_;
    for (std::uint64_t done = 0; done < steps; ++done, turn = 0) {
        for (; turn < ants.size(); ++turn) {
            Ant& ant = ants[turn];
            std::uint8_t& cell = ant.tile->cells[ant.y * kTileSide + ant.x];
            if (record) {
                trace.push_back(cell);
                trace.push_back(ant.pose);
            }
            const Move move = moves[ant.pose * colours + cell];
            cell = move.colour;
            ant = {ant.tile, ant.x + move.dx, ant.y + move.dy, move.pose};
            if (!ant.tile->area.holds(ant.x, ant.y) && !cross(ant)) {
                turn_ = turn + 1;
                return {done, turn};
            }
        }
    }
    turn_ = 0;
    return {steps, std::nullopt};
}

}  // namespace hashlife::ant
