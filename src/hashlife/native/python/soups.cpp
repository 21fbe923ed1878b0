#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "engines/soups/batch.hpp"
#include "python/session.hpp"

namespace hashlife {

void bind_soups(nb::module_& module) {
    module.def("run_soups", [](const nb::bytes& bitmaps, int width, int height, const Rule& rule,
                               int generations, std::uint64_t most_cells, Run& run) {
        const std::span bytes(static_cast<const std::uint8_t*>(bitmaps.data()), bitmaps.size());
        const WithoutGil unlocked;
        soups::BatchOutcome outcome =
            soups::run_batch({bytes, width, height}, rule, {generations, most_cells}, run.kernel);
        std::vector<std::tuple<std::string, std::size_t, std::size_t>> shapes;
        for (auto& [shape, count, first_soup] : outcome.shapes) {
            shapes.emplace_back(std::move(shape), count, first_soup);
        }
        return std::tuple(std::move(outcome.settled_by), std::move(shapes), outcome.died);
    });
}

}  // namespace hashlife
