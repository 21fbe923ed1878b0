#include <nanobind/stl/function.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "engine/hashlife.hpp"
#include "python/session.hpp"

namespace hashlife {

void bind_engines(nb::module_& module) {
    using namespace nb::literals;

    module.def("kernels", [] {
        std::vector<std::string> names;
        for (const Kernel* kernel : available_kernels()) names.emplace_back(kernel->name);
        return names;
    });

    nb::class_<Rule>(module, "Rule")
        .def("__init__", [](Rule* rule, const nb::bytes& first, const nb::bytes& second) {
            new (rule) Rule({first.c_str(), first.size()}, {second.c_str(), second.size()});
        });

    nb::class_<Run>(module, "Run")
        .def(
            "__init__",
            [](Run* run, std::size_t kernel, unsigned threads,
               std::function<void(const Natural&)> report) {
                new (run) Run{*available_kernels().at(kernel), threads, std::move(report)};
            },
            "kernel"_a, "threads"_a, "report"_a.none())
        .def_ro("lookups", &Run::lookups)
        .def_ro("misses", &Run::misses)
        .def_ro("kernel_squares", &Run::kernel_squares);

    module.def("evolve_middle",
               [](const Tree& tree, const Rule& rule, const Natural& generations, Run& run) {
                   const nb::gil_scoped_release unlocked;
                   const Session session;
                   // The engine collects as it goes, so a second try after OutOfMemory would be
                   // wasted.
                   session.store().perform([&] { session.store().trim_garbage(); });
                   return evolve_middle(session.store(), tree, rule, generations, run);
               });
}

}  // namespace hashlife
