#include "tiles/runs.hpp"

#include <span>

#include "tiles/field.hpp"

namespace hashlife {

TilesOutcome run_tiles(Store& store, const Tree& tree, const Rule& rule, std::uint64_t generations,
                       double seconds, Run& run) {
    const Clock::time_point start = Clock::now();
    Field field(store, tree, rule, false, run);
    const auto is_worth_going_on = [&] {
        const double work_left =
            double(generations - field.generation()) / kTileStep * field.awake();
        return std::chrono::duration<double>(Clock::now() - start).count() < seconds ||
               (work_left < field.work() && field.awake() != 0);
    };
    do {
        field.step(int(std::min<std::uint64_t>(kTileStep, generations - field.generation())));
    } while (field.generation() < generations && field.has_room() && is_worth_going_on());
    return {store.perform([&] { return field.to_tree(); }), field.generation()};
}

Watch watch(Store& store, const Tree& tree, const Rule& rule, std::uint64_t generations,
            std::uint64_t patience, Run& run) {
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
             (calm_for < kCalm || field.generation() < patience));
    return {store.perform([&] { return field.to_tree(); }), std::move(populations), field.work()};
}

}  // namespace hashlife
