#include "families/planes/runs.hpp"

#include "codec/bitmap.hpp"
#include "engines/dense/bitmaps.hpp"
#include "engines/tiles/field.hpp"
#include "engines/tiles/runs.hpp"
#include "support/wind_up.hpp"

namespace hashlife {
namespace {

/// Making trees of the planes, trying HashLife and coming back costs as much as about 20 steps, so
/// a run does several times that work. Much more would keep HashLife from patterns that grow at the
/// speed of light and leave regular wakes, as many do under Generations rules.
constexpr std::uint64_t kLeastSteps = 6 * 20;

void check_planes(std::span<const Tree> planes, const StateRule& rule) {
    if (std::ssize(planes) != rule.planes) throw std::invalid_argument("wrong number of planes");
}

void step(std::span<BoardBitmap> planes, const StateRule& rule, const Kernel& kernel, Team& team) {
    for (const BoardBitmap& plane : planes) plane.set_ghosts(team);
    planes[0].for_each_band(team, [&](std::size_t top, int height) {
        StateRows rows{{}, {}, planes[0].stride_bytes() / 8, planes[0].masks(), height};
        for (int i = 0; i < rule.planes; ++i) {
            rows.from[i] = planes[i].row(top);
            rows.to[i] = planes[i].next_row(top);
        }
        kernel.states->advance_rows(rule, rows);
    });
    for (BoardBitmap& plane : planes) plane.finish_step();
}

}  // namespace

PlanesOutcome run_state_tiles(Store& store, std::span<const Tree> planes, const StateRule& rule,
                              std::uint64_t generations, double seconds, Run& run) {
    check_planes(planes, rule);
    const Clock::time_point start = Clock::now();
    Field field(store, planes, rule, run);
    run_field(field, generations, seconds, start, kLeastSteps);
    PlanesOutcome outcome{{}, field.generation()};
    for (int plane = 0; plane < rule.planes; ++plane) {
        outcome.planes.push_back(store.perform([&] { return field.to_tree(plane); }));
    }
    return outcome;
}

PlanesOutcome run_state_board(Store& store, std::span<const Tree> planes, const Board& board,
                              const StateRule& rule, std::uint64_t generations, Run& run) {
    check_planes(planes, rule);
    const Store::Loan loan(store, rule.planes * board_bytes(board.width, board.height));
    std::vector<BoardBitmap> bitmaps;
    for (const Tree& plane : planes) {
        const BoardBitmap& bitmap = bitmaps.emplace_back(board, run.kernel);
        to_bitmap(store, plane, bitmap.bytes(), bitmap.stride_bytes());
    }

    const std::size_t words = rule.planes * bitmaps[0].rows().size();
    const std::uint64_t check_in_every = 1 + 200'000 / words;
    Team team;
    CycleFinder cycles;
    PlanesOutcome outcome;
    const WindUp wind_up;
    for (std::uint64_t& done = outcome.generations; done < generations; ++done) {
        if (wind_up.is_wanted()) break;
        if ((outcome.period = cycles.period(bitmaps, done)) != 0) break;
        if ((done + 1) % check_in_every == 0) {
            run.check_in([&] { return Natural(done); });
            team.grow(unsigned(std::min<std::size_t>(run.threads, words / kWordsPerThread)));
        }
        step(bitmaps, rule, run.kernel, team);
    }
    for (const BoardBitmap& bitmap : bitmaps) {
        const auto to_tree = [&] {
            return from_bitmap(store, bitmap.bytes(), bitmap.stride_bytes());
        };
        outcome.planes.push_back({store.perform(to_tree), {}});
    }
    return outcome;
}

}  // namespace hashlife
