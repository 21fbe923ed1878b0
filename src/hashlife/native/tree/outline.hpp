// A population and a bounding box, in a form that is quick to add up from those of the parts.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <tuple>
#include <vector>

namespace hashlife {

struct Outline {
    /// Squares of up to this level can be outlined.
    static constexpr int kHighestLevel = 28;
    /// Stays below any true edge, however it is moved within such a square.
    static constexpr std::int32_t kNowhere = -(1 << 30);

    std::uint64_t population = 0;
    /// Minus left, minus top, right and bottom, so that the outermost is always the greatest.
    std::array<std::int32_t, 4> edges{kNowhere, kNowhere, kNowhere, kNowhere};

    /// Of a leaf, given a bit for each column and each row that has cells.
    static Outline of(std::uint32_t population, std::uint32_t columns, std::uint32_t rows) {
        if (population == 0) return {};
        return {population,
                {-std::countr_zero(columns), -std::countr_zero(rows),
                 31 - std::countl_zero(columns), 31 - std::countl_zero(rows)}};
    }

    /// Takes in a part whose corner is at (x, y).
    void add(const Outline& part, std::int32_t x, std::int32_t y) {
        const std::array<std::int32_t, 4> moves{-x, -y, x, y};
        population += part.population;
        for (int i = 0; i < 4; ++i) edges[i] = std::max(edges[i], part.edges[i] + moves[i]);
    }

    /// The population, left, top, width and height. All are 0 if there are no cells.
    using Figures =
        std::tuple<std::int64_t, std::int64_t, std::int64_t, std::int64_t, std::int64_t>;

    /// The figures if the corner is at (x, y).
    Figures at(std::int64_t x, std::int64_t y) const {
        if (population == 0) return {};
        return {std::int64_t(population), x - edges[0], y - edges[1], edges[0] + edges[2] + 1,
                edges[1] + edges[3] + 1};
    }
};

/// Those of some stops in a row.
struct Outlines {
    std::vector<Outline::Figures> figures;
};

}  // namespace hashlife
