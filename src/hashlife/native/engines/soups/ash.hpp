// Splits the cells of a sleeping grid into islands, as engines/tiles/islands.hpp does for any tree:
// they are the connected parts of every cell that is live at some time, where cells up to two apart
// connect.
#pragma once

#include <functional>

#include "engines/soups/canvas.hpp"
#include "engines/soups/grid.hpp"

namespace hashlife::soups {

class AshSplitter {
public:
    AshSplitter(const Rule& rule, const Kernel& kernel)
        : rule_(rule), cells_(kernel), later_(kernel), envelope_(kernel) {}

    /// Calls `visit` with each island's cells. Returns false if it stops at one that is too large.
    bool split(const Grid& grid, const std::function<void(const Patch&)>& visit);

    /// All the cells that were last split.
    const Canvas& cells() const { return cells_; }

private:
    void find_envelope();
    bool take_island(int x, int y);

    const Rule& rule_;
    Canvas cells_, later_, envelope_;
    Patch island_;
};

}  // namespace hashlife::soups
