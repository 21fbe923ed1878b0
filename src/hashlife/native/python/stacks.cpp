#include <nanobind/ndarray.h>

#include "engines/stacks/stack.hpp"
#include "python/session.hpp"

namespace hashlife {
namespace {

template <class Item, int kDimensions>
using NumpyArray = nb::ndarray<nb::numpy, Item, nb::ndim<kDimensions>, nb::c_contig>;

}  // namespace

void bind_stacks(nb::module_& module) {
    using namespace nb::literals;

    module.def(
        "run_stack",
        [](NumpyArray<const std::uint8_t, 3> boards, bool wraps, const Rule& rule, bool is_negated,
           const Natural& generations, std::optional<NumpyArray<std::uint8_t, 3>> cells,
           std::optional<NumpyArray<std::int64_t, 2>> populations, std::size_t memory, Run& run) {
            const Stack stack{boards.data(), boards.shape(0), boards.shape(1), boards.shape(2),
                              wraps};
            const StackResults results{cells ? cells->data() : nullptr,
                                       populations ? populations->data() : nullptr};
            const WithoutGil unlocked;
            run_stack(stack, {rule.phases[0], is_negated}, generations, results, memory, run);
        },
        "boards"_a, "wraps"_a, "rule"_a, "is_negated"_a, "generations"_a,
        "cells"_a.noconvert().none(), "populations"_a.noconvert().none(), "memory"_a, "run"_a);
}

}  // namespace hashlife
