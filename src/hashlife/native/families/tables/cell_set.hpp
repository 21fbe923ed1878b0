// Some of the cells of a 16x16 square, a bit each. Cells are numbered in reading order.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace hashlife {

class CellSet {
public:
    static constexpr int kSide = 16;

    /// A row of cells, a byte each.
    using Row = std::uint8_t __attribute__((vector_size(kSide)));

    /// The cells whose byte is none of those that fill the `excluded` rows.
    static CellSet where_not(const std::uint8_t* bytes, std::span<const Row> excluded) {
        constexpr std::uint64_t kHighBits = 0x8080808080808080, kGatherer = 0x0002040810204081;
        constexpr int kRowsInWord = 64 / kSide;
        CellSet set;
        for (int word = 0; word < kWords; ++word) {
            Row rows[kRowsInWord], matches[kRowsInWord] = {};
            std::memcpy(rows, bytes + 64 * word, sizeof rows);
            for (const Row other : excluded) {
                for (int y = 0; y < kRowsInWord; ++y) matches[y] |= Row(rows[y] == other);
            }
            const auto eights = std::bit_cast<std::array<std::uint64_t, 8>>(matches);
            for (int at = 0; at < 8; ++at) {
                set.words_[word] |= (~eights[at] & kHighBits) * kGatherer >> 56 << 8 * at;
            }
        }
        return set;
    }

    bool is_empty() const { return (words_[0] | words_[1] | words_[2] | words_[3]) == 0; }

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
