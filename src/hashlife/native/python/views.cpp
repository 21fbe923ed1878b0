#include "python/session.hpp"
#include "view/shading.hpp"

namespace hashlife {
namespace {

// Guarded by the session, and like the store never destroyed.
Densities& the_densities = *new Densities;

}  // namespace

void bind_views(nb::module_& module) {
    module.attr("LEAF_LEVEL") = kLeafLevel;
    module.attr("SHADES_PER_OCTAVE") = kShadesPerOctave;
    module.def("shade", [](const Tree& tree, Natural x, Natural y, std::int64_t left,
                           std::int64_t top, int zoom, std::int64_t width, std::int64_t height) {
        const View view{std::move(x), std::move(y), left, top, zoom, width, height};
        nb::bytearray pixels;
        pixels.resize(width * height);
        const std::span bytes(static_cast<std::uint8_t*>(pixels.data()), pixels.size());
        with_store([&](Store& store) { shade(store, the_densities, tree, view, bytes); });
        return pixels;
    });
}

}  // namespace hashlife
