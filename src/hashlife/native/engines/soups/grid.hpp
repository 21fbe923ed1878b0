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
#include "kernel/band_kernel.hpp"
#include "support/block.hpp"

namespace hashlife::soups {

/// The generations in two steps, after which the words are back in their first position. Cells are
/// read and changed only then.
inline constexpr int kRound = 2 * kTileStep;

/// The height of a band is a multiple of this.
inline constexpr int kHeightStep = 4;

class Grid {
public:
    /// A grid with a diary counts its cells at every generation, and can undo its rounds.
    explicit Grid(bool has_diary);

    /// Starts again with no cells, and returns the place for a soup of that size.
    Area start(int width, int height);

    int rounds() const { return rounds_; }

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

    /// At least kTileWidth cells of row y from column x on, which must be in the grid.
    std::uint64_t cells_at(int x, int y) const {
        const std::uint64_t* const west = word(0, x / kTileWidth, y);
        const int skipped = x % kTileWidth;
        return *west >> skipped | west[kRows] << (kTileWidth - skipped);
    }

    bool is_clear(const Area& area) const;
    std::uint64_t population(const Kernel& kernel) const;

    /// Flips some cells of an area, which is up to 64 wide. They are given from its corner.
    void toggle(std::span<const std::uint64_t> rows, const Area& area);

    /// With a diary: the population after each generation of the last round.
    const std::array<int, kRound>& populations() const { return populations_; }

    /// With a diary: goes back to the start of the last round, and returns an area that holds its
    /// changes, if it had any. The grid can then be read, but not run.
    std::optional<Area> undo_round();

    /// With a diary: how far each word's counts are from it. See BandStep.
    static constexpr std::ptrdiff_t counts_offset() { return 2 * kStrips * kRows; }

private:
    static constexpr int kStrips = 32;
    static constexpr int kRows = 1560;  // not near a power of two, or strips would share cache sets
    /// No band comes within this many rows of the top or bottom, since the kernel works beyond it.
    static constexpr int kRimRows = kTallestBand + 2 * kRound;

    /// The rows of a strip from `top` up to `bottom`.
    struct Rows {
        int strip, top, bottom;
    };

    /// Where a round begins in `overwritten_`, and what it changed.
    struct Entry {
        std::size_t first_overwritten;
        std::optional<Area> changes;
    };

    std::uint64_t* word(int side, int strip, int y) const {
        return &words_[(side * kStrips + strip) * kRows + y];
    }
    void wake(int strip, int top, int bottom);
    void remember(const Rows& rows);
    void write_diary(bool onward);

    Block<std::uint64_t> words_;  // in the first position, and after an onward step
    std::vector<Rows> to_wake_, edited_, stepped_;
    std::vector<BandUpdate> bands_;  // one for each of `stepped_`
    std::vector<Area> changes_;
    Area extent_{};
    int rounds_ = 0;
    bool has_overflowed_ = false;

    bool has_diary_;
    std::array<int, kRound> populations_{};
    std::vector<Entry> diary_;
    std::vector<Rows> overwritten_;
    std::vector<std::uint64_t> old_words_;  // of those rows, one after another
};

}  // namespace hashlife::soups
