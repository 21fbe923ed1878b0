#include <nanobind/stl/array.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "codec/outline_rows.hpp"
#include "engines/dense/board.hpp"
#include "engines/hashing/hashlife.hpp"
#include "engines/steps/steps.hpp"
#include "engines/tiles/islands.hpp"
#include "engines/tiles/objects.hpp"
#include "engines/tiles/runs.hpp"
#include "engines/walled/walled.hpp"
#include "python/session.hpp"
#include "support/wind_up.hpp"

namespace hashlife {
namespace {

auto as_tuples(std::vector<Island> islands) {
    std::vector<std::tuple<std::string, std::int64_t, std::int64_t>> tuples;
    for (auto& [first, shape] : islands) tuples.emplace_back(std::move(shape), first.x, first.y);
    return tuples;
}

}  // namespace

void bind_engines(nb::module_& module) {
    using namespace nb::literals;

    module.def("kernels", [] {
        std::vector<std::string> names;
        for (const Kernel* kernel : available_kernels()) names.emplace_back(kernel->name);
        return names;
    });

    module.def("wind_up", WindUp::request);

    nb::class_<Rule>(module, "Rule")
        .def("__init__", [](Rule* rule, const nb::bytes& first, const nb::bytes& second) {
            new (rule) Rule({first.c_str(), first.size()}, {second.c_str(), second.size()});
        });

    nb::class_<Run>(module, "Run")
        .def(
            "__init__",
            [](Run* run, std::size_t kernel, unsigned threads,
               std::optional<ProgressCallback> report) {
                new (run) Run{*available_kernels().at(kernel), threads, as_report(report)};
            },
            "kernel"_a, "threads"_a, "report"_a.none());

    nb::class_<Inspector>(module, "Inspector");
    module.def(
        "evolve_middle",
        [](const Tree& tree, const Rule& rule, const Natural& generations, double patience,
           double chaos, Run& run, Inspector* inspector) {
            return with_engine([&](Store& store) {
                return evolve_middle(store, tree, base_case(run.kernel, rule), generations,
                                     {patience, chaos}, run, inspector);
            });
        },
        "tree"_a, "rule"_a, "generations"_a, "patience"_a, "chaos"_a, "run"_a,
        "inspector"_a.none());

    module.def("postpone_trimming",
               [] { with_store([](Store& store) { store.postpone_trimming(); }); });

    nb::class_<Outlines>(module, "Outlines")
        .def("__len__", [](const Outlines& outlines) { return outlines.figures.size(); })
        .def("__getitem__", [](const Outlines& outlines, std::size_t index) {
            return outlines.figures.at(index);
        });
    nb::class_<RowLayout>(module, "RowLayout")
        .def(nb::init<std::vector<RowPiece>, std::vector<RowPiece>, bool>());
    module.def("encode_outlines", encode_outlines);

    module.attr("LONGEST_STEP") = kLeafStep;
    module.attr("HIGHEST_OUTLINED_LEVEL") = Outline::kHighestLevel;
    module.def("take_steps", [](const Tree& tree, std::int64_t x, std::int64_t y, const Rule& rule,
                                std::uint64_t generation, int length, int every,
                                std::uint64_t steps, double seconds, std::size_t kernel) {
        const StepPlan plan{length, every, generation, steps, seconds};
        auto [placed, outlines] = with_store([&](Store& store) {
            store.trim_garbage();
            return take_steps(store, {tree, {y, x}}, rule, plan, *available_kernels().at(kernel));
        });
        return std::tuple(placed.tree, placed.corner.x, placed.corner.y, std::move(outlines));
    });

    module.def("run_tiles", [](const Tree& tree, const Rule& rule, std::uint64_t generations,
                               double seconds, Run& run) {
        const auto [placed, done] = with_engine(
            [&](Store& store) { return run_tiles(store, tree, rule, generations, seconds, run); });
        return std::tuple(placed.tree, placed.corner.x, placed.corner.y, done);
    });

    module.def("watch", [](const Tree& tree, const Rule& rule, std::uint64_t generations,
                           std::uint64_t patience, std::uint64_t most_cells, Run& run) {
        auto [placed, populations, work] = with_engine([&](Store& store) {
            return watch(store, tree, rule, generations, patience, most_cells, run);
        });
        return std::tuple(placed.tree, placed.corner.x, placed.corner.y, std::move(populations),
                          work);
    });
    module.def("islands", [](const Tree& tree, const Rule& rule, std::uint64_t window, Run& run) {
        return as_tuples(
            with_engine([&](Store& store) { return islands(store, tree, rule, window, run); }));
    });
    module.def("objects", [](const Tree& tree, const nb::bytes& first, const nb::bytes& second,
                             std::uint64_t period) {
        const Transitions tables{{{first.c_str(), first.size()}, {second.c_str(), second.size()}}};
        return as_tuples(
            with_store([&](Store& store) { return objects(store, tree, tables, period); }));
    });
    module.def("lineages", [](const Tree& tree, const nb::bytes& first, const nb::bytes& second,
                              std::uint64_t window, bool is_shifted, std::int64_t dx,
                              std::int64_t dy) {
        const auto shift = is_shifted ? std::optional(Point{dy, dx}) : std::nullopt;
        const Transitions tables{{{first.c_str(), first.size()}, {second.c_str(), second.size()}}};
        return as_tuples(
            with_store([&](Store& store) { return lineages(store, tree, tables, window, shift); }));
    });

    nb::class_<Board>(module, "Board")
        .def("__init__", [](Board* board, std::size_t width, std::size_t height,
                            const std::vector<std::tuple<Course, Course, std::int64_t>>& seams) {
            new (board) Board{width, height, {}};
            for (const auto& [ghosts, sources, length] : seams) {
                board->seams.push_back({ghosts, sources, length});
            }
        });
    nb::class_<BoardOutcome>(module, "BoardOutcome")
        .def_ro("tree", &BoardOutcome::tree, nb::rv_policy::copy)
        .def_ro("generations", &BoardOutcome::generations)
        .def_ro("period", &BoardOutcome::period)
        .def_ro("peak_population", &BoardOutcome::peak_population)
        .def_ro("peak_generation", &BoardOutcome::peak_generation);
    module.def("evolve_walled", [](const Tree& tree, const std::array<Natural, 4>& walls,
                                   const Rule& rule, const Natural& generations, Run& run) {
        const Walls edges{walls[0], walls[1], walls[2], walls[3]};
        return with_engine([&](Store& store) {
            return evolve_walled(store, tree, edges, rule, generations, run);
        });
    });
    module.def("board_bytes", board_bytes);
    module.def("run_board", [](const Tree& tree, const Board& board, const Rule& rule,
                               std::uint64_t generations, bool find_peak, Run& run) {
        return with_engine([&](Store& store) {
            return run_board(store, tree, board, rule, generations, find_peak, run);
        });
    });
}

}  // namespace hashlife
