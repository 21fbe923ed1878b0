// The set of items that survive a collection, and where each lands when the gaps are closed.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace hashlife {

class Marks {
public:
    explicit Marks(std::size_t size) : bits_(size / 64 + 1) { insert(0); }

    std::size_t count() const { return count_; }
    bool contains(std::uint32_t index) const { return bits_[index / 64] >> index % 64 & 1; }

    /// Returns whether the index is new.
    bool insert(std::uint32_t index) {
        if (contains(index)) return false;
        bits_[index / 64] |= std::uint64_t{1} << index % 64;
        ++count_;
        return true;
    }

    /// Ends marking, and makes rank() available.
    void seal() {
        before_.reserve(bits_.size());
        std::uint32_t total = 0;
        for (const std::uint64_t word : bits_) {
            before_.push_back(total);
            total += std::popcount(word);
        }
    }

    /// How many marked indices lie below this one.
    std::uint32_t rank(std::uint32_t index) const {
        const std::uint64_t below = (std::uint64_t{1} << index % 64) - 1;
        return before_[index / 64] + std::popcount(bits_[index / 64] & below);
    }

private:
    std::vector<std::uint64_t> bits_;
    std::vector<std::uint32_t> before_;
    std::size_t count_ = 0;
};

}  // namespace hashlife
