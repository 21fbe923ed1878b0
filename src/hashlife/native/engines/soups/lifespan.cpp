#include "engines/soups/lifespan.hpp"

namespace hashlife::soups {
namespace {

/// Draws a ship as it is so many generations into its round.
void draw_ship(Canvas& canvas, const Ship& ship, int time) {
    const Area sweep = ship.sweep();
    const std::vector<std::uint64_t>& rows = ship.motion->phases[time];
    for (int y = 0; y < sweep.height(); ++y) canvas.draw(sweep.left, sweep.top + y, rows[y]);
}

}  // namespace

std::optional<int> LifespanFinder::find(Grid& grid, const Fleet& fleet, const Canvas& ash) {
    for (int round = grid.rounds() - 1; round >= 0; --round) {
        if (!grid.diary->can_undo()) return std::nullopt;
        std::optional<Area> astir = grid.diary->undo_round();
        const auto add = [&](std::vector<Ship>& ships, const Ship& ship) {
            ships.push_back(ship.in_round(round));
            astir = ships.back().sweep().united(astir);
        };
        escaping_.clear();
        returning_.clear();
        for (const Ship& ship : fleet.ships()) {
            if (round < ship.first_round) add(escaping_, ship);
        }
        for (const Ship& ship : fleet.returned()) {
            if (ship.first_round <= round && round < ship.round) add(returning_, ship);
        }
        if (!astir) continue;

        // What goes wrong at the edge is the same in both, and never meets what differs.
        const Area area = astir->grown(2 * kRound);
        ash_.reset(area);
        ash_.draw(ash, area);
        soup_.reset(area);
        soup_.draw(grid, area);
        for (const Ship& ship : returning_) draw_ship(soup_, ship, 0);
        if (const std::optional<int> generation = last_difference(round)) return *generation + 1;
    }
    return 0;
}

std::optional<int> LifespanFinder::last_difference(int round) {
    std::optional<int> last;
    for (int time = 0; time < kRound; ++time) {
        if (time != 0) {
            soup_.step(rule_.phases[(time - 1) % 2]);
            ash_.step(rule_.phases[(time - 1) % 2]);
        }
        if (!escaping_.empty()) expected_.copy(ash_);
        for (const Ship& ship : escaping_) draw_ship(expected_, ship, time);
        if (soup_ != (escaping_.empty() ? ash_ : expected_)) last = round * kRound + time;
    }
    return last;
}

}  // namespace hashlife::soups
