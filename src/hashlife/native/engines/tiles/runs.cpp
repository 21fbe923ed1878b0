#include "engines/tiles/runs.hpp"

#include <cmath>
#include <span>

#include "engines/tiles/field.hpp"
#include "support/wind_up.hpp"

namespace hashlife {

void run_field(Field& field, std::uint64_t generations, double seconds, Clock::time_point start,
               std::uint64_t least_steps) {
    std::size_t busiest = 0;
    const auto is_worth_going_on = [&] {
        // The first steps wake every tile.
        if (field.generation() > 2 * kTileStep) busiest = std::max(busiest, field.awake());
        const bool in_time =
            std::chrono::duration<double>(Clock::now() - start).count() < seconds ||
            field.work() < least_steps * field.awake();
        const bool has_calmed = std::isfinite(seconds) && field.awake() < busiest / 8;
        const double steps_left = double(generations - field.generation()) / kTileStep;
        return (in_time && !has_calmed) || steps_left * (field.awake() + 1) < field.work() / 2;
    };
    const WindUp wind_up;
    do {
        field.step(int(std::min<std::uint64_t>(kTileStep, generations - field.generation())));
    } while (field.generation() < generations && field.has_room() && !wind_up.is_wanted() &&
             is_worth_going_on());
}

TilesOutcome run_tiles(Store& store, const Tree& tree, const Rule& rule, std::uint64_t generations,
                       double seconds, Run& run) {
    const Clock::time_point start = Clock::now();
    Field field(store, tree, rule, false, run);
    run_field(field, generations, seconds, start);
    return {store.perform([&] { return field.to_tree(); }), field.generation()};
}

Watch watch(Store& store, const Tree& tree, const Rule& rule, std::uint64_t generations,
            std::uint64_t patience, std::uint64_t most_cells, Run& run) {
    constexpr std::ptrdiff_t kLag = 2 * kTileStep, kCalm = 2 * kLag;
    Field field(store, tree, rule, true, run);
    std::vector<std::uint64_t> populations;
    std::ptrdiff_t calm_for = 0;
    do {
        const int step = int(std::min<std::uint64_t>(kTileStep, generations - field.generation()));
        field.step(step);
        for (const std::uint64_t population : std::span(field.populations()).first(step)) {
            const bool repeats =
                std::ssize(populations) >= kLag && populations.end()[-kLag] == population;
            calm_for = repeats ? calm_for + 1 : 0;
            populations.push_back(population);
        }
    } while (field.generation() < generations && field.has_room() &&
             populations.back() <= most_cells &&
             (calm_for < kCalm || field.generation() < patience));
    return {store.perform([&] { return field.to_tree(); }), std::move(populations), field.work()};
}

}  // namespace hashlife
