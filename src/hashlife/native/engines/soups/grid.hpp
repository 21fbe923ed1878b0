// The cells of one soup, of which only the rows that are astir are worked out.
//
// As in engines/tiles/field.hpp, a word holds 52 cells of a row, a step is six generations, and
// steps move the words six cells east and back again in turn. But a soup's activity is much smaller
// than a tile, so here the words form tall *strips*, and the work is done on *bands*: any run of
// rows in a strip. A row needs work only if a cell within six of it differs from two steps ago.
//
// The caller runs the kernel, so that one vector can hold bands of several soups.
#pragma once

#include <array>
#include <span>

#include "engines/soups/patch.hpp"
#include "kernel/kernel.hpp"
#include "support/block.hpp"

namespace hashlife::soups {

/// The generations in two steps, after which the words are back in their first position. Cells are
/// read and changed only then.
inline constexpr int kRound = 2 * kTileStep;

/// The height of a band is a multiple of this.
inline constexpr int kHeightStep = 4;

class Grid {
public:
    Grid();

    /// Starts again with a bitmap in the middle. Its rows are `stride` bytes long.
    void start(std::span<const std::uint8_t> bitmap, int width, int height, int stride);

    /// Whether cells have come too near the rim. The grid is then of no more use.
    bool has_overflowed() const { return has_overflowed_; }

    /// Whether the cells will be the same after every round.
    bool is_asleep() const { return to_wake_.empty(); }

    /// The work of the next step. Steps are onward and back in turn, beginning with onward.
    std::span<BandUpdate> list_bands(bool onward);

    /// Takes note of the results.
    void finish_step(bool onward);

    /// Together these hold the cells that differ from a round ago.
    const std::vector<Area>& changes() const { return changes_; }

    /// Holds every cell that has been live after any round.
    Area extent() const { return extent_; }

    /// The cells of row y from column x on, for up to 64 - kRound columns. They must be in the
    /// grid.
    std::uint64_t cells_at(int x, int y, int width) const {
        const std::uint64_t* const west = word(0, x / kTileWidth, y);
        const int skipped = x % kTileWidth;
        const std::uint64_t cells = *west >> skipped | west[kRows] << (kTileWidth - skipped);
        return cells & ((std::uint64_t{1} << width) - 1);
    }

    bool is_clear(const Area& area) const;
    std::uint64_t population(const Kernel& kernel) const;

    /// Flips the cells of a patch whose bounds are `area`.
    void toggle(const Patch& patch, const Area& area);

private:
    static constexpr int kStrips = 32;
    static constexpr int kRows = 1560;  // not near a power of two, or strips would share cache sets
    /// No band comes within this many rows of the top or bottom, since the kernel works beyond it.
    static constexpr int kRimRows = kTallestBand + 2 * kRound;

    /// The rows of a strip from `top` up to `bottom`.
    struct Rows {
        int strip, top, bottom;
    };

    std::uint64_t* word(int side, int strip, int y) const {
        return &words_[(side * kStrips + strip) * kRows + y];
    }
    void wake(int strip, int top, int bottom);

    Block<std::uint64_t> words_;  // in the first position, and after an onward step
    std::vector<Rows> to_wake_, edited_, stepped_;
    std::vector<BandUpdate> bands_;  // one for each of `stepped_`
    std::vector<Area> changes_;
    Area extent_{};
    bool has_overflowed_ = false;
};

}  // namespace hashlife::soups
