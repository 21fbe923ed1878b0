#include "engines/soups/batch.hpp"

#include <unordered_map>

#include "engines/soups/ash.hpp"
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
    std::optional<std::size_t> number;  // none if this place is free
    Grid grid;
    Fleet fleet;
    int generation = 0, asleep_since = 0;
};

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
    Batch(const Bitmaps& bitmaps, const Rule& rule, const Limits& limits, const Kernel& kernel)
        : bitmaps_(bitmaps),
          stride_((bitmaps.width + 7) / 8),
          rule_(rule),
          limits_(limits),
          kernel_(kernel),
          ship_finder_(rule, kernel),
          splitter_(rule, kernel) {
        outcome_.settled_by.resize(bitmaps.bytes.size() / (stride_ * bitmaps.height));
        soups_ = std::vector<Soup>(std::min(kSoupsAtOnce, outcome_.settled_by.size()));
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
        for (const auto& [shape, seen] : seen_) {
            if (seen.count == 0) continue;
            outcome_.shapes.push_back({shape_text(shape), seen.count, seen.first_soup});
        }
        return std::move(outcome_);
    }

private:
    struct Seen {
        std::size_t count = 0, first_soup = SIZE_MAX;
    };

    /// Returns whether any soup is running.
    bool fill_free_places() {
        const std::size_t size = stride_ * bitmaps_.height;
        bool is_any_running = false;
        for (Soup& soup : soups_) {
            if (!soup.number && started_ < outcome_.settled_by.size()) {
                soup.number = started_++;
                soup.generation = soup.asleep_since = 0;
                soup.fleet.clear();
                soup.grid.start(bitmaps_.bytes.subspan(*soup.number * size, size), bitmaps_.width,
                                bitmaps_.height, stride_);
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
        kernel_.advance_bands(rule_, onward, tallest_first_.data(), int(tallest_first_.size()));
        for (Soup& soup : soups_) {
            if (soup.number) soup.grid.finish_step(onward);
        }
    }

    /// What is done between rounds.
    void look_after(Soup& soup) {
        Grid& grid = soup.grid;
        soup.generation += kRound;
        soup.fleet.follow(grid);
        const bool looks_wide =
            soup.generation / kRound % kRoundsPerWideLook >= kRoundsPerWideLook - 2;
        soup.fleet.take_ships(grid, looks_wide ? ShipFinder::kLargest : kLoneShipChanges,
                              ship_finder_);
        if (grid.has_overflowed() || soup.generation > limits_.generations ||
            is_too_populous(grid)) {
            soup.number.reset();
        } else if (!grid.is_asleep()) {
            soup.asleep_since = soup.generation + kRound;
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

    void take_census(const Soup& soup) {
        left_behind_.clear();
        const auto note = [&](const Patch& shape) { left_behind_.push_back(&seen_[shape]); };
        if (!splitter_.split(soup.grid, note)) return;
        for (const Ship& ship : soup.fleet.ships()) note(*ship.shape);
        for (Seen* seen : left_behind_) {
            ++seen->count;
            seen->first_soup = std::min(seen->first_soup, *soup.number);
        }
        outcome_.died += left_behind_.empty();
        outcome_.settled_by[*soup.number] = soup.asleep_since;
    }

    const Bitmaps& bitmaps_;
    int stride_;
    const Rule& rule_;
    const Limits& limits_;
    const Kernel& kernel_;
    ShipFinder ship_finder_;
    AshSplitter splitter_;

    std::vector<Soup> soups_;
    std::size_t started_ = 0;
    std::vector<BandUpdate*> by_height_[kTallestBand / kHeightStep], tallest_first_;
    std::unordered_map<Patch, Seen, Patch::Hash> seen_;
    std::vector<Seen*> left_behind_;
    BatchOutcome outcome_;
};

}  // namespace

BatchOutcome run_batch(const Bitmaps& soups, const Rule& rule, const Limits& limits,
                       const Kernel& kernel) {
    return Batch(soups, rule, limits, kernel).run();
}

}  // namespace hashlife::soups
