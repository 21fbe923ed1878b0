// Compiled once per instruction set, with the HASHLIFE_ macros that CMakeLists.txt gives it.
#include "kernel/kernel.hpp"

#include "kernel/bands.hpp"
#include "kernel/bitmap.hpp"
#include "kernel/squares.hpp"
#include "kernel/states.hpp"
#include "kernel/tiles.hpp"

namespace hashlife {

extern const Kernel HASHLIFE_KERNEL{HASHLIFE_KERNEL_NAME, kLanes,        advance_squares,
                                    trace_squares,        advance_tiles, &kBandKernel,
                                    advance_rows,         count_cells,   &kStateKernel};

}  // namespace hashlife
