#include "engines/streams/catalogue.hpp"

#include <bit>
#include <numeric>

namespace hashlife::streams {
namespace {

/// Chaos never runs out of new shapes, nor a rich rule out of convoys, so both are limited.
constexpr std::size_t kMostRejections = 4096, kMostSpecies = 256;

/// A phase with the cells of `leaf`, unless there are none or they are too far apart.
std::optional<Phase> cut_out(const Leaf& leaf) {
    std::uint32_t columns = 0, rows = 0;
    for (int y = 0; y < kLeafSide; ++y) {
        columns |= leaf.rows[y];
        rows |= std::uint32_t(leaf.rows[y] != 0) << y;
    }
    if (rows == 0) return std::nullopt;
    const int left = std::countr_zero(columns), top = std::countr_zero(rows);
    Phase phase{};
    phase.offset = {left, top};
    phase.width = std::bit_width(columns) - left;
    phase.height = std::bit_width(rows) - top;
    if (std::max(phase.width, phase.height) > kLargestShip) return std::nullopt;
    for (int y = 0; y < phase.height; ++y) phase.shape.rows[y] = leaf.rows[top + y] >> left;
    return phase;
}

std::vector<Vector> cells_of(const Leaf& shape) {
    std::vector<Vector> cells;
    for (int y = 0; y < kLeafSide; ++y) {
        for (std::uint32_t row = shape.rows[y]; row != 0; row &= row - 1) {
            cells.push_back({std::countr_zero(row), y});
        }
    }
    return cells;
}

Velocity lowest_terms(Vector step, Time period) {
    const std::int64_t common = std::gcd(std::gcd(step.x, step.y), period);
    return {{step.x / common, step.y / common}, period / common};
}

}  // namespace

const Phase* Catalogue::identify(const Leaf& shape) {
    if (const auto known = verdicts_.find(shape); known != verdicts_.end()) return known->second;
    if (std::optional<Species> species = fly(shape); species && species_.size() < kMostSpecies) {
        add(std::move(*species));
        return verdicts_.at(shape);
    }
    if (++rejections_ % kMostRejections == 0) {
        std::erase_if(verdicts_, [](const auto& verdict) { return verdict.second == nullptr; });
    }
    return verdicts_[shape] = nullptr;
}

std::optional<Species> Catalogue::fly(const Leaf& shape) const {
    std::vector<Phase> phases{*cut_out(shape)};
    for (int age = 1; age <= kLongestPeriod; ++age) {
        // The kernel always starts on an even generation.
        const int start = (age - 1) / 2 * 2;
        const std::optional<Phase> next = advance(phases[start], age - start);
        if (!next) return std::nullopt;
        if (next->shape == shape && (age % 2 == 0 || !rule_.alternates)) {
            if (next->offset == Vector{}) return std::nullopt;
            return Species{std::move(phases), next->offset, lowest_terms(next->offset, age)};
        }
        const bool became_something_else = age >= 4 && next->shape == phases[age - 4].shape;
        if (became_something_else && age % 2 == 0) return std::nullopt;
        phases.push_back(*next);
    }
    return std::nullopt;
}

/// One or two generations later.
std::optional<Phase> Catalogue::advance(const Phase& phase, int generations) const {
    // The shape goes into the middle of a 64x64 square, with a margin to grow in.
    constexpr int kMargin = (kLeafSide - kLargestShip) / 2, kCorner = kLeafSide / 2 + kMargin;
    Leaf quadrants[4] = {};
    for (int y = 0; y < phase.height; ++y) {
        const std::uint64_t row = std::uint64_t(phase.shape.rows[y]) << kCorner;
        Leaf* const west = &quadrants[(kCorner + y) / kLeafSide * 2];
        west[0].rows[(kCorner + y) % kLeafSide] = std::uint32_t(row);
        west[1].rows[(kCorner + y) % kLeafSide] = std::uint32_t(row >> kLeafSide);
    }
    const LeafSquare square{{&quadrants[0], &quadrants[1], &quadrants[2], &quadrants[3]}};
    Leaf middle;
    kernel_.advance_squares(rule_, generations, &square, &middle, 1);

    std::optional<Phase> next = cut_out(middle);
    if (!next) return std::nullopt;
    next->age = phase.age + generations;
    next->offset = phase.offset + next->offset - Vector{kMargin, kMargin};
    return next;
}

void Catalogue::add(Species species) {
    Species& added = species_.emplace_back(std::move(species));
    for (Phase& phase : added.phases) {
        phase.species = &added;
        phase.cells = cells_of(phase.shape);
        if (phase.age % 2 == 0 || !rule_.alternates) verdicts_[phase.shape] = &phase;
    }
}

}  // namespace hashlife::streams
