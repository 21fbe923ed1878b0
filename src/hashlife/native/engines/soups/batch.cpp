#include "engines/soups/batch.hpp"

#include <functional>
#include <memory>

#include "engines/soups/ash.hpp"
#include "engines/soups/lifespan.hpp"
#include "engines/soups/ships.hpp"
#include "engines/soups/stepper.hpp"

namespace hashlife::soups {
namespace {

/// A ship is looked for wherever a round's changes are as wide as those of a glider, which nearly
/// all ships are. Other changes are looked at only in one round out of many.
constexpr int kGliderColumns = 6, kGliderRows = 3 * kBlockRows;
constexpr int kRoundsPerWideLook = 8;

/// A ground is slow to make, and a batch that is not interrupted leaves it clear for the next.
thread_local std::unique_ptr<Ground> spare_ground;

/// A soup on its way.
struct Soup {
    explicit Soup(Grid& grid) : grid(grid) {}

    std::optional<std::size_t> number;  // none if this place is free
    Grid& grid;
    Fleet fleet;
    int asleep_since = 0;
    std::vector<int> populations;  // at each generation, if lives are measured
};

/// Starts a grid with the soup of some number, and returns its population if lives are measured.
using Planter = std::function<int(Grid&, std::size_t)>;

class Batch {
public:
    Batch(std::size_t count, Planter plant, bool measures_lives, const Rule& rule,
          const Limits& limits, const Kernel& kernel)
        : plant_(std::move(plant)),
          measures_lives_(measures_lives),
          limits_(limits),
          kernel_(kernel),
          ground_(spare_ground ? std::move(spare_ground) : std::make_unique<Ground>()),
          stepper_(*ground_, rule, kernel, measures_lives),
          ship_finder_(rule, kernel),
          splitter_(rule, kernel, shapes_),
          lifespan_finder_(rule, kernel) {
        outcome_.ends.resize(count);
        for (int number = 0; number < kGrids; ++number) soups_.emplace_back(stepper_.grid(number));
    }

    BatchOutcome run() {
        for (std::size_t rounds = 1; fill_free_places(); ++rounds) {
            const std::span changes = stepper_.run_round();
            for (Soup& soup : soups_) {
                if (measures_lives_ && soup.number) record_populations(soup);
                soup.fleet.follow(soup.grid);
            }
            take_ships(changes, rounds);
            for (Soup& soup : soups_) {
                if (soup.number) look_after(soup);
            }
            if (rounds % 64 == 0) poll();
        }
        spare_ground = std::move(ground_);
        outcome_.shapes = std::move(shapes_.texts);
        return std::move(outcome_);
    }

private:
    /// Returns whether any soup is running.
    bool fill_free_places() {
        bool is_any_running = false;
        for (Soup& soup : soups_) {
            if (!soup.number && started_ < outcome_.ends.size()) {
                soup.number = started_++;
                soup.asleep_since = 0;
                soup.populations.assign(1, plant_(soup.grid, *soup.number));
            }
            is_any_running |= soup.number.has_value();
        }
        return is_any_running;
    }

    void take_ships(std::span<const Stepper::Change> changes, std::size_t round) {
        const bool looks_wide = round % kRoundsPerWideLook == 0;
        for (const auto& [number, area] : changes) {
            const bool may_be_ship =
                looks_wide ? std::max(area.width(), area.height()) <= ShipFinder::kLargest
                           : area.width() == kGliderColumns && area.height() <= kGliderRows;
            if (!may_be_ship) continue;
            Soup& soup = soups_[number];
            if (const std::optional<Ship> ship = ship_finder_.ship_in(soup.grid, area)) {
                soup.fleet.try_to_take(soup.grid, *ship);
            }
        }
    }

    /// Ends a soup if it is proved, or has to be given up.
    void look_after(Soup& soup) {
        Grid& grid = soup.grid;
        const int generation = grid.rounds() * kRound;
        if (grid.has_overflowed() || generation > limits_.generations || is_too_populous(grid)) {
            end(soup);
        } else if (!grid.is_asleep()) {
            soup.asleep_since = generation + kRound;
        } else if (soup.fleet.has_left(grid.extent())) {
            take_census(soup);
            end(soup);
        }
    }

    static void end(Soup& soup) {
        soup.number.reset();
        soup.grid.clear();
        soup.fleet.clear();
    }

    /// The population is known only between rounds, so the soup is given up well short of the
    /// limit.
    bool is_too_populous(Grid& grid) const {
        const std::uint64_t area = grid.extent().width() * grid.extent().height();
        return area > limits_.cells / 2 && grid.has_more_cells_than(limits_.cells / 8, kernel_);
    }

    static void record_populations(Soup& soup) {
        std::array<int, kRound> populations = soup.grid.diary->populations();
        for (const Ship& ship : soup.fleet.ships()) {
            for (int time = 0; time < kRound; ++time) {
                populations[time] += ship.motion->populations[(time + 1) % kRound];
            }
        }
        soup.populations.insert(soup.populations.end(), populations.begin(), populations.end());
    }

    void take_census(Soup& soup) {
        const std::size_t first_left = outcome_.left.size();
        if (!splitter_.split(soup.grid, outcome_.left)) return;
        for (const Ship& ship : soup.fleet.ships()) {
            outcome_.left.push_back(shapes_.number_of(*ship.shape));
        }
        End end{soup.asleep_since, first_left, outcome_.left.size(), std::nullopt};
        if (measures_lives_) end.life = life_of(soup);
        if (end.life || !measures_lives_) outcome_.ends[*soup.number] = end;
    }

    std::optional<Life> life_of(Soup& soup) {
        const std::optional<int> time =
            lifespan_finder_.find(soup.grid, soup.fleet, splitter_.cells());
        if (!time) return std::nullopt;
        const auto peak = std::ranges::max_element(soup.populations);
        return Life{*time, soup.populations[*time], *peak, int(peak - soup.populations.begin())};
    }

    Planter plant_;
    bool measures_lives_;
    const Limits& limits_;
    const Kernel& kernel_;
    std::unique_ptr<Ground> ground_;
    Stepper stepper_;
    ShipFinder ship_finder_;
    Shapes shapes_;
    AshSplitter splitter_;
    LifespanFinder lifespan_finder_;

    std::vector<Soup> soups_;
    std::size_t started_ = 0;
    BatchOutcome outcome_;
};

int plant_pattern(Grid& grid, const Pattern& pattern) {
    std::optional<Area> bounds;
    for (const Part& part : pattern) bounds = part.bounds.united(bounds);
    const Area from = bounds.value_or(Area{0, 0, 1, 1});
    const Area to = grid.start(from.width(), from.height());
    int population = 0;
    for (const auto& [patch, area] : pattern) {
        if (grid.has_overflowed()) break;
        grid.toggle(patch.rows, area.moved(to.left - from.left, to.top - from.top));
        for (const std::uint64_t row : patch.rows) population += std::popcount(row);
    }
    return population;
}

}  // namespace

BatchOutcome run_soups(const Bitmaps& soups, const Rule& rule, const Limits& limits,
                       const Kernel& kernel) {
    const int stride = (soups.width + 7) / 8;
    const std::size_t size = std::size_t(stride) * soups.height;
    std::vector<std::uint64_t> rows;
    const auto plant = [&](Grid& grid, std::size_t number) {
        const std::span bitmap = soups.bytes.subspan(number * size, size);
        const Area area = grid.start(soups.width, soups.height);
        for (int first = 0; first < stride && !grid.has_overflowed(); first += 8) {
            rows.assign(soups.height, 0);
            for (int y = 0; y < soups.height; ++y) {
                for (int byte = first; byte < std::min(first + 8, stride); ++byte) {
                    rows[y] |= std::uint64_t(bitmap[y * stride + byte]) << 8 * (byte - first);
                }
            }
            const int left = area.left + 8 * first;
            grid.toggle(rows, {left, area.top, std::min(left + 64, area.right), area.bottom});
        }
        return 0;
    };
    return Batch(soups.bytes.size() / size, plant, false, rule, limits, kernel).run();
}

BatchOutcome run_lives(std::span<const Pattern> patterns, const Rule& rule, const Limits& limits,
                       const Kernel& kernel) {
    const auto plant = [&](Grid& grid, std::size_t number) {
        return plant_pattern(grid, patterns[number]);
    };
    return Batch(patterns.size(), plant, true, rule, limits, kernel).run();
}

}  // namespace hashlife::soups
