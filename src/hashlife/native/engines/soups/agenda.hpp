// The blocks that a step has to work on, as one bit for each.
//
// A step of a soup is about as much work as a few mispredicted branches, so the loops here have no
// branch that depends on the cells: a list grows by writing an entry and then counting it or not.
#pragma once

#include <vector>

#include "engines/soups/patch.hpp"
#include "kernel/band_kernel.hpp"

namespace hashlife::soups {

class Agenda {
public:
    explicit Agenda(int places) : masks_(places / 64), marked_(places / 64 + 1) {}

    /// Adds the block at `place + i` for each bit i that is set.
    void mark(unsigned place, std::uint64_t blocks) {
        const unsigned word = place / 64, skipped = place % 64;
        mark_word(word, blocks << skipped);
        if (const std::uint64_t rest = blocks >> 1 >> (63 - skipped)) mark_word(word + 1, rest);
    }

    /// Empties the agenda into calls of `visit(place, blocks)`, one for each band.
    template <class Visit>
    void take_bands(Visit visit) {
        while (count_ != 0) {
            std::size_t left = 0;
            for (std::size_t at = 0; at < count_; ++at) {
                const unsigned word = marked_[at];
                const std::uint64_t mask = without_gaps(masks_[word]);
                const int top = std::countr_zero(mask);
                const int blocks = std::countr_one(mask >> top & low_bits(kTallestBand));
                visit(64 * word + top, blocks);
                masks_[word] = mask ^ low_bits(blocks) << top;
                marked_[left] = word;
                left += masks_[word] != 0;
            }
            count_ = left;
        }
    }

    /// Drops each run of 64 blocks whose first place passes the test.
    template <class Test>
    void drop_if(Test test) {
        const auto drop = [&](unsigned word) {
            if (test(64 * word)) masks_[word] = 0;
            return masks_[word] == 0;
        };
        count_ = std::remove_if(marked_.begin(), marked_.begin() + count_, drop) - marked_.begin();
    }

private:
    void mark_word(unsigned word, std::uint64_t blocks) {
        marked_[count_] = word;
        count_ += (masks_[word] == 0) & (blocks != 0);
        masks_[word] |= blocks;
    }

    /// Bands that are one block apart are cheaper as one, since each is run with a margin.
    static std::uint64_t without_gaps(std::uint64_t mask) { return mask | (mask << 1 & mask >> 1); }

    std::vector<std::uint64_t> masks_;
    std::vector<unsigned> marked_;  // its first `count_` are the masks that are not empty
    std::size_t count_ = 0;
};

}  // namespace hashlife::soups
