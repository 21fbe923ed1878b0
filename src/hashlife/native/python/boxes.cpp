#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "engines/boxes/merger.hpp"
#include "kernel/run.hpp"
#include "python/session.hpp"

namespace hashlife {

void bind_boxes(nb::module_& module) {
    using boxes::Merger;

    nb::class_<Merger>(module, "Merger")
        .def("__init__",
             [](Merger* merger, int width, int height, bool keeps_population,
                const std::vector<std::tuple<int, int, int, int>>& maps, std::vector<int> stages,
                const Rule& rule, const Run& run) {
                 std::vector<boxes::Symmetry> symmetries;
                 for (const auto& [east_x, east_y, south_x, south_y] : maps) {
                     symmetries.push_back({east_x, east_y, south_x, south_y});
                 }
                 new (merger) Merger({width, height, keeps_population, symmetries}, symmetries,
                                     std::move(stages), rule, run.kernel);
             })
        .def("merge",
             [](Merger& merger, std::uint64_t first, std::uint64_t count) {
                 auto [arrangements, bitmaps] = [&] {
                     const WithoutGil unlocked;
                     return merger.merge(first, count);
                 }();
                 return std::tuple(std::move(arrangements),
                                   nb::bytes(bitmaps.data(), bitmaps.size()));
             })
        .def("learn", &Merger::learn)
        .def("add_up",
             [](const Merger& merger, int lifespan_to_beat, int death_to_beat) {
                 boxes::Sums sums = merger.add_up(lifespan_to_beat, death_to_beat);
                 std::vector<std::tuple<std::size_t, std::uint64_t, std::uint64_t>> objects;
                 for (std::size_t object = 0; object < sums.objects.size(); ++object) {
                     const auto [count, first] = sums.objects[object];
                     if (count > 0) objects.emplace_back(object, count, first);
                 }
                 std::vector<std::tuple<std::uint64_t, bool, std::uint64_t, int>> contenders;
                 for (const boxes::Contender& one : sums.contenders) {
                     contenders.emplace_back(one.arrangement, one.dies, one.founder, one.merged_by);
                 }
                 return std::tuple(sums.patterns, sums.died, std::move(objects),
                                   std::move(contenders), std::move(sums.too_long),
                                   std::move(sums.left_over));
             })
        .def("trim", &Merger::trim);
}

}  // namespace hashlife
