#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "engines/soups/batch.hpp"
#include "python/session.hpp"
#include "tree/few_leaves.hpp"

namespace hashlife {
namespace {

/// Across a larger pattern, ships take so long that the general analysis jumps over their flight.
constexpr int kWidestSoup = 512;

/// A tree's cells, unless they are too many or too far apart to run as a soup.
std::optional<soups::Pattern> as_soup(const Store& store, const Tree& tree) {
    const std::optional<FewLeaves> leaves = FewLeaves::of(store, tree);
    if (!leaves) return std::nullopt;
    soups::Pattern pattern;
    if (leaves->size() == 0) return pattern;
    const auto [left, top, right, bottom] = leaves->extent(store);
    if (std::max(right - left, bottom - top) >= kWidestSoup) return std::nullopt;
    for (const auto [id, x, y] : *leaves) {
        std::uint64_t rows[kLeafSide];
        std::ranges::copy(store.leaves[id].rows, rows);
        const soups::Area bounds = soups::bounds_of(rows, kLeafSide);
        pattern.push_back({{}, bounds.moved(int(x - left), int(y - top))});
        pattern.back().patch.assign(rows, bounds);
    }
    return pattern;
}

/// These tuples are the classes of engine/soups.py.
using ShapeCount = std::tuple<std::string, std::uint64_t, std::size_t>;
using SoupEnds = std::tuple<std::vector<std::optional<int>>, std::vector<ShapeCount>, std::uint64_t,
                            std::vector<std::size_t>, std::vector<std::vector<std::uint32_t>>>;
using SoupLife = std::tuple<int, int, int, int, std::vector<std::uint32_t>>;

SoupEnds added_up(const soups::BatchOutcome& outcome, bool itemised) {
    SoupEnds ends;
    auto& [settled_by, shapes, died, dead, leaves] = ends;
    settled_by.resize(outcome.ends.size());
    leaves.resize(itemised ? outcome.ends.size() : 0);
    for (const std::string& shape : outcome.shapes) shapes.emplace_back(shape, 0, SIZE_MAX);
    for (std::size_t number = 0; number < outcome.ends.size(); ++number) {
        const std::optional<soups::End>& end = outcome.ends[number];
        if (!end) continue;
        settled_by[number] = end->settled_by;
        const std::span left = outcome.left_by(*end);
        for (const std::uint32_t place : left) {
            auto& [shape, count, first_soup] = shapes[place];
            ++count;
            first_soup = std::min(first_soup, number);
        }
        if (left.empty()) dead.push_back(number);
        if (itemised) leaves[number].assign(left.begin(), left.end());
    }
    died = dead.size();
    return ends;
}

}  // namespace

void bind_soups(nb::module_& module) {
    module.def(
        "run_soups", [](const nb::bytes& bitmaps, int width, int height, bool itemised,
                        const Rule& rule, int generations, std::uint64_t most_cells, Run& run) {
            const std::span bytes(static_cast<const std::uint8_t*>(bitmaps.data()), bitmaps.size());
            const WithoutGil unlocked;
            const soups::Limits limits{generations, most_cells};
            return added_up(soups::run_soups({bytes, width, height}, rule, limits, run.kernel),
                            itemised);
        });

    module.def("run_lives", [](const std::vector<const Tree*>& trees, const Rule& rule,
                               int generations, std::uint64_t most_cells, Run& run) {
        const WithoutGil unlocked;
        std::vector<soups::Pattern> patterns;
        std::vector<std::size_t> numbers;
        {
            const Session session;
            // The patterns of a long stream would otherwise fill the store to its limit.
            session.store().perform([&] { session.store().trim_garbage(1.0 / 8); });
            for (std::size_t number = 0; number < trees.size(); ++number) {
                if (auto pattern = as_soup(session.store(), *trees[number])) {
                    patterns.push_back(std::move(*pattern));
                    numbers.push_back(number);
                }
            }
        }
        auto outcome = soups::run_lives(patterns, rule, {generations, most_cells}, run.kernel);
        std::vector<std::optional<SoupLife>> lives(trees.size());
        for (std::size_t at = 0; at < numbers.size(); ++at) {
            if (const std::optional<soups::End>& end = outcome.ends[at]) {
                const auto [lifespan, population, peak, peak_generation] = *end->life;
                const std::span left = outcome.left_by(*end);
                lives[numbers[at]] = {lifespan, population, peak, peak_generation,
                                      std::vector(left.begin(), left.end())};
            }
        }
        return std::tuple(std::move(lives), std::move(outcome.shapes));
    });
}

}  // namespace hashlife
