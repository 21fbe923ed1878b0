// Sorts the cells of a tree into ships and *core*, which is everything else.
//
// Only ships that are well clear of the core are worth knowing, so the survey is coarse. It looks
// at the tree a block at a time, and calls a whole block core at the first cluster that is no ship.
// Machinery and chaos therefore cost one look for each block.
#pragma once

#include <map>

#include "engines/streams/neighbourhood.hpp"

namespace hashlife::streams {

/// A few rectangles that cover the core: those that start in one square of a grid are merged.
class Core {
public:
    explicit Core(int grid_level) : grid_level_(grid_level) {}

    void add(const Rectangle& box) { boxes_[place(box)].include(box); }

    /// If this is true, adding the box would change nothing.
    bool covers(const Rectangle& box) const {
        const auto found = boxes_.find(place(box));
        return found != boxes_.end() && found->second.contains(box);
    }

    const std::map<Vector, Rectangle>& boxes() const { return boxes_; }

private:
    Vector place(const Rectangle& box) const {
        return {box.x.low >> grid_level_, box.y.low >> grid_level_};
    }

    int grid_level_;
    std::map<Vector, Rectangle> boxes_;
};

/// Every live cell is in one of the ships, or in the core, or both.
struct Survey {
    std::vector<Ship> ships;
    Core core;
    std::size_t looks = 0;  // at leaves
    std::size_t core_blocks = 0;
};

/// Surveys a tree whose centre is the origin, as finely as suits a stride of that length. What is
/// left after `most_looks` counts as core.
Survey survey(const Store& store, const Tree& tree, Catalogue& catalogue, Time stride,
              std::size_t most_looks);

}  // namespace hashlife::streams
