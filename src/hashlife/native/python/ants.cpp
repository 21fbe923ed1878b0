#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "engines/ant/layers.hpp"
#include "engines/ant/walk.hpp"
#include "python/session.hpp"

namespace hashlife {
namespace {

std::uint8_t* cells_of(nb::bytearray tile) {
    if (tile.size() != ant::kTileCells) throw std::invalid_argument("this is not a tile");
    return static_cast<std::uint8_t*>(tile.data());
}

/// Keeps alive the tiles that it walks on. It belongs to one thread, and needs no Session.
struct OwningWalk : ant::Walk {
    using Walk::Walk;

    std::vector<nb::bytearray> owned;
};

void bind_walk(nb::module_& module) {
    nb::class_<ant::Rule>(module, "AntRule")
        .def(nb::init<int, const std::vector<std::array<int, 3>>&>());

    nb::class_<OwningWalk>(module, "AntWalk")
        .def(nb::init<const ant::Rule&>(), nb::keep_alive<1, 2>())
        .def("add_tile",
             [](OwningWalk& walk, nb::bytearray tile, std::tuple<int, int, unsigned, unsigned> area,
                const ant::Walk::Neighbours& neighbours) {
                 const auto [left, top, width, height] = area;
                 walk.owned.push_back(tile);
                 return walk.add_tile(cells_of(tile), {left, top, width, height}, neighbours);
             })
        .def("detach_tile", &OwningWalk::detach_tile)
        .def("has_ant_on", &OwningWalk::has_ant_on)
        .def("place", &OwningWalk::place)
        .def("remove", &OwningWalk::remove)
        .def("ant",
             [](const OwningWalk& walk, int index) {
                 const ant::Ant& ant = walk.ant(index);
                 return std::tuple(ant.tile->number, ant.x, ant.y, ant.pose);
             })
        .def("run",
             [](OwningWalk& walk, std::uint64_t steps, bool record) {
                 const WithoutGil unlocked;
                 const auto [done, strays] = walk.run(steps, record);
                 return std::tuple(done, strays);
             })
        .def("take_traces", [](OwningWalk& walk) {
            std::vector<std::tuple<int, nb::bytes>> traces;
            for (const auto& [index, trace] : std::exchange(walk.traces, {})) {
                traces.emplace_back(index, nb::bytes(trace.data(), trace.size()));
            }
            return traces;
        });
}

void bind_layers(nb::module_& module) {
    using Tiles = std::vector<std::tuple<std::uint64_t, std::uint64_t, nb::bytearray>>;
    module.def("tiles_to_layers", [](const Tiles& tiles, int level) {
        std::vector<ant::PlacedTile> placed;
        for (const auto& [column, row, tile] : tiles)
            placed.push_back({column, row, cells_of(tile)});
        return in_session(ant::to_layers)(placed, level);
    });
    module.def("paint_tile", [](const Tree& tree, std::uint8_t colour, nb::bytearray tile) {
        in_session(ant::paint)(tree, colour, cells_of(tile));
    });
}

}  // namespace

void bind_ants(nb::module_& module) {
    module.attr("TILE_SIDE") = ant::kTileSide;
    bind_walk(module);
    bind_layers(module);
}

}  // namespace hashlife
