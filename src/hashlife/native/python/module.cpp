#include "python/session.hpp"

NB_MODULE(_native, module) {
    module.doc() = "The compiled core of hashlife. Private: any of it may change.";
    // A daemon thread or a stored traceback may hold Trees until the very end, which is no leak.
    nanobind::set_leak_warnings(false);
    hashlife::bind_session(module);
    hashlife::bind_trees(module);
    hashlife::bind_codecs(module);
    hashlife::bind_patches(module);
    hashlife::bind_engines(module);
    hashlife::bind_packed(module);
    hashlife::bind_tables(module);
    hashlife::bind_state_engines(module);
    hashlife::bind_soups(module);
    hashlife::bind_stacks(module);
    hashlife::bind_boxes(module);
    hashlife::bind_range(module);
    hashlife::bind_streams(module);
    hashlife::bind_ants(module);
    hashlife::bind_views(module);
}
