// The cells of one soup, as they can be read and changed between rounds.
#pragma once

#include "engines/soups/diary.hpp"
#include "engines/soups/ground.hpp"

namespace hashlife::soups {

class Grid {
public:
    Grid(Ground& ground, unsigned number, bool has_diary);

    /// Returns the place for a soup of that size. The grid must be clear.
    Area start(int width, int height);

    /// Ends a soup, which need not be asleep.
    void clear();

    int rounds() const { return rounds_; }

    /// Whether cells have come too near the rim. The soup is then of no more use.
    bool has_overflowed() const { return has_overflowed_; }

    /// Whether the cells will be the same after every round.
    bool is_asleep() const { return is_asleep_; }

    /// Holds every cell that has been live after any round.
    Area extent() const { return extent_; }

    /// At least kTileWidth cells of row y from column x on, which must be in the grid.
    std::uint64_t cells_at(int x, int y) const {
        const std::uint64_t* const west = word(unsigned(x) / kTileWidth, y);
        const int skipped = unsigned(x) % kTileWidth;
        return *west >> skipped | west[Ground::kStripStride] << (kTileWidth - skipped);
    }

    bool is_clear(const Area& area) const;
    bool has_more_cells_than(std::uint64_t limit, const Kernel& kernel);

    /// Flips some cells of an area, which is up to 64 wide. They are given from its corner.
    void toggle(std::span<const std::uint64_t> rows, const Area& area);

    std::optional<Diary> diary;

private:
    friend class Stepper;

    std::uint64_t* word(int strip, int y) const {
        return words_ + strip * Ground::kStripStride + y;
    }

    void note_change(const Area& area) {
        extent_ = extent_.united(area);
        most_cells_ += area.width() * area.height();
        is_asleep_ = false;
    }

    Ground& ground_;
    unsigned number_;
    std::uint64_t* words_;
    Area extent_{};
    std::uint64_t most_cells_ = 0;  // the last count, and all that can have been born since
    int rounds_ = 0;
    bool is_asleep_ = true, has_overflowed_ = false;
};

}  // namespace hashlife::soups
