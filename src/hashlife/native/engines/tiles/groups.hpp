// Disjoint sets of the numbers from 0 up.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace hashlife {

class Groups {
public:
    explicit Groups(std::size_t size) : parents_(size) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    std::size_t size() const { return parents_.size(); }

    /// Returns the next number, which starts in a group of its own.
    std::size_t add() { return parents_.emplace_back(size()); }

    /// The least number in the same group.
    std::size_t leader(std::size_t number) {
        while (parents_[number] != number) number = parents_[number] = parents_[parents_[number]];
        return number;
    }

    /// Returns whether they were in different groups.
    bool unite(std::size_t one, std::size_t other) {
        one = leader(one), other = leader(other);
        parents_[std::max(one, other)] = std::min(one, other);
        return one != other;
    }

private:
    std::vector<std::size_t> parents_;
};

}  // namespace hashlife
