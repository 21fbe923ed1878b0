// Reads trees a row at a time, for encoders that stop when their output is full and go on later.
//
// The store may renumber its nodes in between, so only a position is kept, and no Id.
#pragma once

#include <array>

#include "codec/codecs.hpp"
#include "tree/rows.hpp"

namespace hashlife {

/// Something from each of the StateTrees at one place, with zeros for the trees that are missing.
template <class Item>
using Each = std::array<Item, kMostStateTrees>;

inline Each<Id> roots_of(const StateTrees& trees) {
    const auto is_aligned = [&](const Tree& tree) { return tree.level == trees[0].level; };
    if (trees.empty() || trees.size() > kMostStateTrees || !std::ranges::all_of(trees, is_aligned))
        throw std::invalid_argument("states need from one to nine trees of one level");
    Each<Id> roots{};
    std::ranges::transform(trees, roots.begin(), &Tree::id);
    return roots;
}

/// Whether to end a piece of output within this band of leaves. Going on costs as much as finding
/// the band again, so a long band gets long pieces.
inline bool should_pause(const Output& output, const Band& leaves) {
    return output.text().size() >= output.piece_size() + 8 * leaves.size();
}

class RowWalk {
public:
    explicit RowWalk(StateTrees trees) : trees_(std::move(trees)) {}

    std::size_t tree_count() const { return trees_.size(); }

    /// Calls `write_row(leaves, y, column)` for the rows that are left, and returns whether it got
    /// to the end. To pause, that returns false, with `column` set to the first word not written.
    template <class WriteRow>
    bool resume(const Store& store, WriteRow write_row) {
        const Each<Id> roots = roots_of(trees_);
        if (trees_[0].level > kHighestFlatLevel)
            throw std::invalid_argument("the tree is too large to flatten");
        Each<Band> bands;
        for (std::size_t index = 0; index < trees_.size(); ++index)
            extend(bands[index], 0, 1, roots[index]);
        return walk(store, bands, 0, trees_[0].level, write_row);
    }

private:
    /// Walks one band of squares of that level, whose first row is `top`.
    template <class WriteRow>
    bool walk(const Store& store, const Each<Band>& bands, std::uint64_t top, int level,
              WriteRow& write_row) {
        if (bands[0].empty()) return true;
        if (level == kLeafLevel) {
            for (y_ = std::max(y_, top); y_ < top + kLeafSide; ++y_, column_ = 0) {
                if (!write_row(bands, y_, column_)) return false;
            }
            return true;
        }
        const std::uint64_t half_side = std::uint64_t(1) << (level - 1);
        for (const int half : {0, 1}) {
            const std::uint64_t half_top = top + half * half_side;
            if (half_top + half_side <= y_) continue;
            Each<Band> halves;
            for (std::size_t index = 0; index < trees_.size(); ++index)
                halves[index] = detail::half_of(store, bands[index], half);
            if (!walk(store, halves, half_top, level - 1, write_row)) return false;
        }
        return true;
    }

    StateTrees trees_;
    std::uint64_t y_ = 0, column_ = 0;  // the next word
};

}  // namespace hashlife
