#include "tiles/runs.hpp"

#include "tiles/field.hpp"

namespace hashlife {

TilesOutcome run_tiles(Store& store, const Tree& tree, const Rule& rule, std::uint64_t generations,
                       double seconds, Run& run) {
    const Clock::time_point start = Clock::now();
    Field field(store, tree, rule, false, run);
    do {
        field.step(int(std::min<std::uint64_t>(kTileStep, generations - field.generation())));
    } while (field.generation() < generations && field.has_room() &&
             std::chrono::duration<double>(Clock::now() - start).count() < seconds);
    return {store.perform([&] { return field.to_tree(); }), field.generation()};
}

}  // namespace hashlife
