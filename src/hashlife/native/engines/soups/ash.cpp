#include "engines/soups/ash.hpp"

#include <utility>

namespace hashlife::soups {
namespace {

constexpr int kIslandSide = 64;
/// An island is looked for in the 64 columns that start this far west of its first cell.
constexpr int kWestOfFirst = 32;

}  // namespace

bool AshSplitter::split(const Grid& grid, const std::function<void(const Patch&)>& visit) {
    // Cells that are back after a round cannot have strayed by more than its length.
    cells_.reset(grid.extent().grown(kRound));
    cells_.draw(grid, grid.extent());
    find_envelope();
    for (int y = cells_.extent().top; const std::optional<Area> first = envelope_.first_cell(y);) {
        y = first->top;
        if (!take_island(first->left, y)) return false;
        visit(island_);
    }
    return true;
}

void AshSplitter::find_envelope() {
    envelope_.copy(cells_);
    later_.copy(cells_);
    // Nearly all ash is back after two generations, and all of it after a round.
    for (int done = 0; done < kRound; done += 2) {
        later_.step(rule_.phases[0]);
        envelope_.unite(later_);
        later_.step(rule_.phases[1]);
        if (later_ == cells_) return;
        envelope_.unite(later_);
    }
}

/// Removes from the envelope the island whose first cell is (x, y), and keeps its present cells.
bool AshSplitter::take_island(int x, int y) {
    const int left = x - kWestOfFirst;
    std::uint64_t padded[2 + kIslandSide + 2]{};
    std::uint64_t* const island = padded + 2;
    island[0] = std::uint64_t{1} << kWestOfFirst;
    int height = 1;
    std::uint64_t columns = 0;
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (int i = 0; i < height + 2; ++i) {
            if (i == kIslandSide) return false;
            std::uint64_t near =
                island[i - 2] | island[i - 1] | island[i] | island[i + 1] | island[i + 2];
            near |= near << 1 | near >> 1;
            near |= near << 1 | near >> 1;
            const std::uint64_t found = near & envelope_.cells_at(left, y + i);
            has_grown |= found != island[i];
            island[i] = found;
            columns |= found;
            if (found != 0) height = std::max(height, i + 1);
        }
    }
    const bool may_go_on_outside = columns << 62 != 0 || columns >> 62 != 0;
    if (may_go_on_outside) return false;

    for (int i = 0; i < height; ++i) {
        envelope_.erase(left, y + i, island[i]);
        island[i] &= cells_.cells_at(left, y + i);
    }
    island_.assign(island, bounds_of(island, height));
    return true;
}

}  // namespace hashlife::soups
