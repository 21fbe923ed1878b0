#include <nanobind/stl/tuple.h>

#include "engines/streams/flight.hpp"
#include "engines/streams/lookout.hpp"
#include "python/session.hpp"

namespace hashlife {

void bind_streams(nb::module_& module) {
    using streams::Flight;
    using streams::Lookout;

    nb::class_<Lookout, Inspector>(module, "Lookout")
        .def("__init__",
             [](Lookout* lookout, const Rule& rule, const Run& run, double patience, double share) {
                 new (lookout) Lookout(rule, run.kernel, patience, share);
             })
        .def_prop_ro("has_stopped", &Lookout::has_stopped);

    nb::class_<Flight>(module, "Flight")
        .def("__init__", [](Flight* flight, const Tree& tree, const Rule& rule,
                            const Run& run) { new (flight) Flight(tree, rule, run.kernel); })
        .def_ro_static("HIGHEST_LEVEL", &Flight::kHighestLevel)
        .def_ro_static("MOST_GENERATIONS", &Flight::kMostGenerations)
        .def_prop_ro("lifted", &Flight::lifted)
        .def_prop_ro("crowded", &Flight::crowded)
        .def("advance",
             [](Flight& flight, std::int64_t stride, std::int64_t strides, double seconds,
                Run& run) {
                 const streams::Effort effort = with_engine([&](Store& store) {
                     return flight.advance(store, stride, strides, seconds, run);
                 });
                 return std::tuple(effort.strides, effort.lookups, effort.squares,
                                   effort.core_blocks, effort.ships);
             })
        .def("cells", [](const Flight& flight) {
            return with_store([&](Store& store) { return flight.cells(store); });
        });
}

}  // namespace hashlife
