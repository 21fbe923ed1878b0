#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "families/tables/table_rule.hpp"
#include "python/session.hpp"

namespace hashlife {
namespace {

std::span<const std::uint32_t> as_numbers(const nb::bytes& bytes) {
    return {static_cast<const std::uint32_t*>(bytes.data()), bytes.size() / 4};
}

}  // namespace

void bind_tables(nb::module_& module) {
    module.attr("WALL_PLANE") = TableRule::kWallPlane;

    module.def(
        "transition_list",
        [](std::string identity, int states, std::vector<int> places,
           const std::vector<std::vector<State>>& sets, const nb::bytes& numbers) -> PackedRule* {
            return new TableRule(identity, std::make_unique<TransitionList>(states, places, sets,
                                                                            as_numbers(numbers)));
        });
    module.def("decision_tree",
               [](std::string identity, int states, std::vector<int> places,
                  const nb::bytes& children) -> PackedRule* {
                   return new TableRule(identity, std::make_unique<DecisionTree>(
                                                      states, places, as_numbers(children)));
               });
}

}  // namespace hashlife
