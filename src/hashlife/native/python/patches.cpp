#include <nanobind/stl/tuple.h>

#include "engines/patch/patch.hpp"
#include "python/session.hpp"

namespace hashlife {

void bind_patches(nb::module_& module) {
    module.def("run_patch", [](const Tree& tree, const Rule& rule, std::uint64_t generations,
                               std::size_t kernel) {
        const auto found = with_engine([&](Store& store) {
            return run_patch(store, tree, rule, generations, *available_kernels().at(kernel));
        });
        return found ? std::optional(std::tuple(found->cells.tree, found->cells.x, found->cells.y,
                                                found->generations))
                     : std::nullopt;
    });
    module.def("patch_cycle", [](const Tree& tree, const Rule& rule, std::uint64_t longest,
                                 std::size_t kernel) {
        const auto found = with_store([&](Store& store) {
            return patch_cycle(store, tree, rule, longest, *available_kernels().at(kernel));
        });
        return found ? std::optional(std::tuple(found->period, found->dx, found->dy))
                     : std::nullopt;
    });
}

}  // namespace hashlife
