#include <nanobind/stl/array.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "families/range/field.hpp"
#include "python/session.hpp"

namespace hashlife {
namespace {

using SpanList = std::vector<std::array<std::int32_t, 2>>;
using Fours = std::vector<std::array<int, 4>>;
using AxisTuple = std::tuple<std::int64_t, std::int64_t, bool>;

std::vector<range::Span> as_spans(const SpanList& list) {
    std::vector<range::Span> spans;
    for (const auto& [least, most] : list) spans.push_back({least, most});
    return spans;
}

void make_rule(range::Rule* place, int reach, int margin, int states,
               std::vector<std::uint8_t> weights, std::uint32_t range_of_totals, bool slides,
               const Fours& passes, const Fours& entries,
               const std::array<std::array<SpanList, 2>, 2>& phases) {
    const int total_bytes = range_of_totals <= UINT8_MAX    ? 1
                            : range_of_totals <= UINT16_MAX ? 2
                                                            : 4;
    if (!weights.empty()) weights.resize(UINT8_MAX + 1);
    range::Rule& rule = *new (place) range::Rule{
        reach, margin, states, std::move(weights), total_bytes, slides, {}, {}, {}};
    for (const auto& [source, target, dx, dy] : passes) {
        rule.passes.push_back({source, target, dx, dy});
    }
    for (const auto& [table, dx, dy, weight] : entries) {
        rule.entries.push_back({table, dx, dy, weight});
    }
    for (const int phase : {0, 1}) {
        const auto& [births, survivals] = phases[phase];
        rule.phases[phase] = {as_spans(births), as_spans(survivals)};
    }
}

auto run_range(const std::vector<Tree>& trees, const range::Rule& rule, AxisTuple across,
               AxisTuple down, std::uint64_t generations, Run& run) {
    auto [later, corner] = with_engine([&](Store& store) {
        range::Field field(store, trees, rule, std::make_from_tuple<range::Axis>(across),
                           std::make_from_tuple<range::Axis>(down), run);
        field.advance(generations);
        return store.perform([&] { return field.to_planes(); });
    });
    return std::tuple(std::move(later), corner.x, corner.y);
}

}  // namespace

void bind_range(nb::module_& module) {
    nb::class_<range::Rule>(module, "RangeRule").def("__init__", make_rule);
    module.def("run_range", run_range);
}

}  // namespace hashlife
