// Builds a tree from runs of cells in reading order, at a cost that follows the number of runs and
// not their length.
//
// Every row is kept as stretches of equal 32-bit words. Thirty-two rows merge into a band of
// leaves, and two bands of one level into a band of the next, like the carries of a binary counter.
#pragma once

#include <vector>

#include "store/store.hpp"
#include "tree/stretch.hpp"

namespace hashlife {

class Builder {
public:
    explicit Builder(Store& store) : store_(store) {}

    /// The cursor, which starts at (0, 0). Callers keep both coordinates under 2^62.
    std::uint64_t x() const { return column_ * kLeafSide + filled_; }
    std::uint64_t y() const { return y_; }

    /// Moves east over `length` cells of one state.
    void run(bool live, std::uint64_t length) {
        if (length >= kLeafSide) return long_run(live, length);
        bits(std::uint32_t((std::uint64_t(live) << length) - live), unsigned(length));
    }

    /// Moves east over up to 32 cells, the first in bit 0.
    void bits(std::uint32_t cells, unsigned count) {
        word_ |= std::uint64_t(cells) << filled_;
        filled_ += count;
        if (filled_ >= kLeafSide) flush_word();
    }

    void word(std::uint32_t cells) { bits(cells, kLeafSide); }

    /// Moves to the start of a later row.
    void down(std::uint64_t rows);

    Tree finish();

private:
    struct PlacedBand {
        std::uint64_t y = 0;  // in squares of the band's level
        Band band;
    };

    void flush_word() {
        if (const auto word = std::uint32_t(word_))
            extend(rows_[y_ % kLeafSide], column_, column_ + 1, word);
        word_ >>= kLeafSide;
        filled_ -= kLeafSide;
        ++column_;
    }

    void long_run(bool live, std::uint64_t length);
    void flush_rows();
    void add_band(std::size_t height, PlacedBand placed);
    void promote(std::size_t height, const Band& south);

    Store& store_;
    Ticker ticker_;
    std::uint64_t column_ = 0, y_ = 0;  // the column is in words
    std::uint64_t word_ = 0;            // the cells from there to the cursor
    unsigned filled_ = 0;               // how many they are
    Band rows_[kLeafSide];
    std::vector<PlacedBand> waiting_;  // for a partner, by height above the leaves
};

}  // namespace hashlife
