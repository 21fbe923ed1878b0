#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include "families/planes/base_case.hpp"
#include "families/planes/runs.hpp"
#include "python/session.hpp"

namespace hashlife {
namespace {

/// Each plane with its corner, and then the generations and the period.
auto as_tuple(const PlanesOutcome& outcome) {
    std::vector<std::tuple<Tree, std::int64_t, std::int64_t>> planes;
    for (const auto& [tree, corner] : outcome.planes) planes.emplace_back(tree, corner.x, corner.y);
    return std::tuple(planes, outcome.generations, outcome.period);
}

}  // namespace

void bind_state_engines(nb::module_& module) {
    using Family = StateRule::Family;
    nb::enum_<Family>(module, "StateFamily")
        .value("GENERATIONS", Family::kGenerations)
        .value("HISTORY", Family::kHistory)
        .value("SUPER", Family::kSuper);

    nb::class_<StateRule>(module, "StateRule")
        .def("__init__",
             [](StateRule* rule, Family family, int states, const nb::bytes& table,
                unsigned neighbours) {
                 new (rule) StateRule(family, states, {table.c_str(), table.size()}, neighbours);
             })
        .def_ro("planes", &StateRule::planes);

    module.def(
        "packed_state_rule",
        [](const StateRule& rule, bool walled, std::size_t kernel) -> std::unique_ptr<PackedRule> {
            return std::make_unique<PackedStateRule>(rule, walled, *available_kernels().at(kernel));
        });
    module.def("run_state_tiles", [](const std::vector<Tree>& planes, const StateRule& rule,
                                     std::uint64_t generations, double seconds, Run& run) {
        return as_tuple(with_engine([&](Store& store) {
            return run_state_tiles(store, planes, rule, generations, seconds, run);
        }));
    });
    module.def("run_state_board", [](const std::vector<Tree>& planes, const Board& board,
                                     const StateRule& rule, std::uint64_t generations, Run& run) {
        return as_tuple(with_engine([&](Store& store) {
            return run_state_board(store, planes, board, rule, generations, run);
        }));
    });
}

}  // namespace hashlife
