// Some of the cells of a 16x16 square, a bit each. Cells are numbered in reading order.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace hashlife {

class CellSet {
public:
    static constexpr int kSide = 16;

    /// The cells whose byte is not 0.
    static CellSet where_not_zero(const std::uint8_t* bytes) {
        constexpr std::uint64_t kLowSeven = 0x7f7f7f7f7f7f7f7f, kGatherer = 0x0002040810204081;
        CellSet set;
        for (int at = 0; at < kSide * kSide; at += 8) {
            std::uint64_t eight;
            std::memcpy(&eight, bytes + at, sizeof eight);
            const std::uint64_t high_bits =
                (((eight & kLowSeven) + kLowSeven) | eight) & ~kLowSeven;
            set.words_[at / 64] |= high_bits * kGatherer >> 56 << at % 64;
        }
        return set;
    }

    /// In the first and last columns, this may have a few cells too many.
    CellSet with_neighbours() const {
        const auto widened = [&](int word) -> std::uint64_t {
            if (word < 0 || word == kWords) return 0;
            return words_[word] | words_[word] << 1 | words_[word] >> 1;
        };
        CellSet set;
        for (int word = 0; word < kWords; ++word) {
            const std::uint64_t own = widened(word);
            const std::uint64_t below = own << kSide | widened(word - 1) >> (64 - kSide);
            const std::uint64_t above = own >> kSide | widened(word + 1) << (64 - kSide);
            set.words_[word] = own | below | above;
        }
        return set;
    }

    /// Leaves out that many rows and columns at each edge, from 1 to 4.
    CellSet inside(int margin) const {
        const std::uint64_t columns = (1u << (kSide - margin)) - (1u << margin);
        CellSet set = *this;
        for (std::uint64_t& word : set.words_) word &= columns * 0x0001000100010001;
        // A shift by all 64 bits has to be made in two steps.
        set.words_[0] &= ~0ull << kSide << (margin - 1) * kSide;
        set.words_[kWords - 1] &= ~0ull >> kSide >> (margin - 1) * kSide;
        return set;
    }

    CellSet without(const CellSet& other) const {
        CellSet set = *this;
        for (int word = 0; word < kWords; ++word) set.words_[word] &= ~other.words_[word];
        return set;
    }

    /// The cells for whose numbers `test` is true.
    template <class Test>
    CellSet filter(Test test) const {
        CellSet set;
        for (int word = 0; word < kWords; ++word) {
            std::uint64_t kept = 0;
            for (std::uint64_t rest = words_[word]; rest != 0; rest &= rest - 1) {
                const int bit = std::countr_zero(rest);
                kept |= std::uint64_t{test(64 * word + bit)} << bit;
            }
            set.words_[word] = kept;
        }
        return set;
    }

private:
    static constexpr int kWords = kSide * kSide / 64;

    std::uint64_t words_[kWords]{};
};

}  // namespace hashlife
