#include "engines/dense/board.hpp"

#include "codec/bitmap.hpp"
#include "engines/dense/bitmaps.hpp"
#include "support/wind_up.hpp"

namespace hashlife {

double board_bytes(double width, double height) {
    return 3 * (width / 8 + 64) * (height + 4) + 2 * (width + height) * sizeof(GhostCopy);
}

BoardOutcome run_board(Store& store, const Tree& tree, const Board& board, const Rule& rule,
                       std::uint64_t generations, bool find_peak, Run& run) {
    const Store::Loan loan(store, board_bytes(board.width, board.height));
    BoardBitmap bitmaps(board, run.kernel);
    to_bitmap(store, tree, bitmaps.bytes(), bitmaps.stride_bytes());

    const std::size_t words = bitmaps.rows().size();
    const std::uint64_t check_in_every = 1 + 1'000'000 / words;
    Team team;
    CycleFinder cycles;
    BoardOutcome outcome{};
    const WindUp wind_up;
    for (std::uint64_t& done = outcome.generations;; ++done) {
        if (find_peak) {
            const std::uint64_t population = run.kernel.count_cells(bitmaps.rows().data(), words);
            if (population > outcome.peak_population) {
                outcome.peak_population = population;
                outcome.peak_generation = done;
            }
        }
        if (done == generations || (wind_up.is_wanted() && !find_peak)) break;
        if (done % 2 == 0 && (outcome.period = cycles.period({&bitmaps, 1}, done)) != 0) break;
        if ((done + 1) % check_in_every == 0) {
            run.check_in([&] { return Natural(done); });
            team.grow(unsigned(std::min<std::size_t>(run.threads, words / kWordsPerThread)));
        }
        bitmaps.step(rule.phases[done % 2], team);
    }
    outcome.tree =
        store.perform([&] { return from_bitmap(store, bitmaps.bytes(), bitmaps.stride_bytes()); });
    return outcome;
}

}  // namespace hashlife
