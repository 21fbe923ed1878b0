#include "engines/soups/batch.hpp"

#include <unordered_map>

#include "engines/soups/ash.hpp"
#include "engines/soups/lifespan.hpp"
#include "engines/soups/ships.hpp"
#include "engines/tiles/islands.hpp"

namespace hashlife::soups {
namespace {

constexpr std::size_t kSoupsAtOnce = 16;

/// Ships that fly close together can only be set aside as one. They are rare, so changes larger
/// than those of a lone ship are looked at only in two rounds out of this many.
constexpr int kRoundsPerWideLook = 16;
constexpr int kLoneShipChanges = 16;  // cells across

/// A soup on its way.
struct Soup {
    explicit Soup(bool has_diary) : grid(has_diary) {}

    std::optional<std::size_t> number;  // none if this place is free
    Grid grid;
    Fleet fleet;
    int asleep_since = 0;
    std::vector<int> populations;  // at each generation, if lives are measured
};

/// Starts a grid with the soup of some number, and returns its population if lives are measured.
using Planter = std::function<int(Grid&, std::size_t)>;

std::string shape_text(const Patch& patch) {
    std::vector<Point> cells;
    for (std::size_t y = 0; y < patch.rows.size(); ++y) {
        for (std::uint64_t row = patch.rows[y]; row != 0; row &= row - 1) {
            cells.push_back({std::int64_t(y), std::countr_zero(row)});
        }
    }
    return gather(cells, 1, [](std::size_t) { return 0; }).front().shape;
}

class Batch {
public:
    Batch(std::size_t count, Planter plant, bool measures_lives, const Rule& rule,
          const Limits& limits, const Kernel& kernel)
        : plant_(std::move(plant)),
          measures_lives_(measures_lives),
          rule_(rule),
          limits_(limits),
          kernel_(kernel),
          ship_finder_(rule, kernel),
          splitter_(rule, kernel),
          lifespan_finder_(rule, kernel) {
        outcome_.ends.resize(count);
        while (soups_.size() < std::min(kSoupsAtOnce, count)) soups_.emplace_back(measures_lives);
    }

    BatchOutcome run() {
        for (std::size_t rounds = 1; fill_free_places(); ++rounds) {
            step(true);
            step(false);
            for (Soup& soup : soups_) {
                if (soup.number) look_after(soup);
            }
            if (rounds % 64 == 0) poll();
        }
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
                soup.fleet.clear();
                soup.populations.assign(1, plant_(soup.grid, *soup.number));
            }
            is_any_running |= soup.number.has_value();
        }
        return is_any_running;
    }

    void step(bool onward) {
        for (auto& bands : by_height_) bands.clear();
        for (Soup& soup : soups_) {
            if (!soup.number) continue;
            for (BandUpdate& band : soup.grid.list_bands(onward)) {
                by_height_[(kTallestBand - band.height) / kHeightStep].push_back(&band);
            }
        }
        tallest_first_.clear();
        for (const auto& bands : by_height_) {
            tallest_first_.insert(tallest_first_.end(), bands.begin(), bands.end());
        }
        const BandStep step{rule_, onward, measures_lives_ ? Grid::counts_offset() : 0};
        kernel_.bands->advance(step, tallest_first_.data(), int(tallest_first_.size()));
        for (Soup& soup : soups_) {
            if (soup.number) soup.grid.finish_step(onward);
        }
    }

    /// What is done between rounds.
    void look_after(Soup& soup) {
        Grid& grid = soup.grid;
        const int generation = grid.rounds() * kRound;
        if (measures_lives_) record_populations(soup);
        soup.fleet.follow(grid);
        const bool looks_wide = grid.rounds() % kRoundsPerWideLook >= kRoundsPerWideLook - 2;
        soup.fleet.take_ships(grid, looks_wide ? ShipFinder::kLargest : kLoneShipChanges,
                              ship_finder_);
        if (grid.has_overflowed() || generation > limits_.generations || is_too_populous(grid)) {
            soup.number.reset();
        } else if (!grid.is_asleep()) {
            soup.asleep_since = generation + kRound;
        } else if (soup.fleet.has_left(grid.extent())) {
            take_census(soup);
            soup.number.reset();
        }
    }

    /// The population is known only between rounds, so the soup is given up well short of the
    /// limit.
    bool is_too_populous(const Grid& grid) const {
        const std::uint64_t area = grid.extent().width() * grid.extent().height();
        return area > limits_.cells / 2 && grid.population(kernel_) > limits_.cells / 8;
    }

    static void record_populations(Soup& soup) {
        std::array<int, kRound> populations = soup.grid.populations();
        for (const Ship& ship : soup.fleet.ships()) {
            for (int time = 0; time < kRound; ++time) {
                populations[time] += ship.motion->populations[(time + 1) % kRound];
            }
        }
        soup.populations.insert(soup.populations.end(), populations.begin(), populations.end());
    }

    void take_census(Soup& soup) {
        const std::size_t first_left = outcome_.left.size();
        const std::size_t known_shapes = outcome_.shapes.size();
        if (!splitter_.split(soup.grid, [&](const Patch& shape) { note_left(shape); })) {
            outcome_.shapes.resize(known_shapes);
            std::erase_if(shape_numbers_,
                          [&](auto& entry) { return entry.second >= known_shapes; });
            return;
        }
        for (const Ship& ship : soup.fleet.ships()) note_left(*ship.shape);
        End end{soup.asleep_since, first_left, outcome_.left.size(), std::nullopt};
        if (measures_lives_) end.life = life_of(soup);
        outcome_.ends[*soup.number] = end;
    }

    void note_left(const Patch& shape) {
        const auto [place, is_new] = shape_numbers_.try_emplace(shape, outcome_.shapes.size());
        if (is_new) outcome_.shapes.push_back(shape_text(shape));
        outcome_.left.push_back(place->second);
    }

    Life life_of(Soup& soup) {
        const int lifespan = lifespan_finder_.find(soup.grid, soup.fleet, splitter_.cells());
        const auto peak = std::ranges::max_element(soup.populations);
        return {lifespan, soup.populations[lifespan], *peak, int(peak - soup.populations.begin())};
    }

    Planter plant_;
    bool measures_lives_;
    const Rule& rule_;
    const Limits& limits_;
    const Kernel& kernel_;
    ShipFinder ship_finder_;
    AshSplitter splitter_;
    LifespanFinder lifespan_finder_;

    std::vector<Soup> soups_;
    std::size_t started_ = 0;
    std::vector<BandUpdate*> by_height_[kTallestBand / kHeightStep], tallest_first_;
    std::unordered_map<Patch, std::uint32_t, Patch::Hash> shape_numbers_;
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
