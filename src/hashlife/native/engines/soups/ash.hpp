// Splits the cells of a sleeping grid into islands, as engines/tiles/islands.hpp does for any tree:
// they are the connected parts of every cell that is live at some time, where cells up to two apart
// connect.
#pragma once

#include <functional>

#include "engines/soups/grid.hpp"
#include "support/block.hpp"

namespace hashlife::soups {

class AshSplitter {
public:
    AshSplitter(const Rule& rule, const Kernel& kernel) : rule_(rule), kernel_(kernel) {}

    /// Calls `visit` with each island's cells. Returns false if it stops at one that is too large.
    bool split(const Grid& grid, const std::function<void(const Patch&)>& visit);

private:
    enum Bitmap { kCells, kEnvelope, kOdd, kEven, kBitmaps };
    static constexpr int kIslandSide = 64;

    std::uint64_t* row(Bitmap bitmap, int y) const;
    void copy_cells(const Grid& grid);
    void find_envelope();
    bool take_island(int x, int y);

    const Rule& rule_;
    const Kernel& kernel_;
    Block<std::uint64_t> words_, masks_;
    int stride_ = 0, height_ = 0;  // of each bitmap, in words and rows
    Patch island_;
};

}  // namespace hashlife::soups
