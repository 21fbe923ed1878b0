#include "families/packed/packed.hpp"

#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "python/session.hpp"

namespace hashlife {

void bind_packed(nb::module_& module) {
    nb::class_<PackedRule>(module, "PackedRule")
        .def_prop_ro("added_levels",
                     [](const PackedRule& rule) { return added_levels(rule.packing); });

    module.def("solid", in_session(solid));
    module.def("pack", [](const std::vector<Tree>& planes, const PackedRule& rule) {
        return with_store([&](Store& store) { return pack(store, planes, rule.packing); });
    });
    module.def("unpack", [](const Tree& packed, int plane, const PackedRule& rule) {
        return with_store([&](Store& store) { return unpack(store, packed, plane, rule.packing); });
    });
    module.def("outline_packed",
               [](const Tree& packed, std::int64_t x, std::int64_t y, const PackedRule& rule) {
                   const Outline outline = in_session(outline_packed)(packed, rule.packing);
                   return Outlines{{outline.at(x, y)}};
               });
    module.def("evolve_packed",
               [](const Tree& tree, const PackedRule& rule, const Natural& generations,
                  double patience, double chaos, Run& run) {
                   return with_engine([&](Store& store) {
                       return evolve_packed(store, tree, rule, generations, {patience, chaos}, run);
                   });
               });
}

}  // namespace hashlife
