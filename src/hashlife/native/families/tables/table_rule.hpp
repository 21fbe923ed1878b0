// HashLife's base case for a rule table: 16x16 cells, a byte each.
//
// Searching a table is slow, and a complete one for nine cells could have 256^9 entries. But a
// pattern meets few of them, so answers are cached. With up to 16 states, 4x4 cells fit in a word,
// and a second cache gives the next generation of their middle four at once. With more states, or
// with walls, each cell is looked up on its own, but only if something near it has just changed or,
// at first, is not in a quiet state.
//
// Planes 0 to 7 are the bits of the state. Plane 8 marks walls, which stay in state 0.
#pragma once

#include <memory>

#include "families/packed/packed.hpp"
#include "families/tables/answer_cache.hpp"
#include "families/tables/cell_set.hpp"
#include "families/tables/next_state.hpp"

namespace hashlife {

class TableRule : public PackedRule {
public:
    static constexpr int kWallPlane = 8;

    TableRule(std::string identity, std::unique_ptr<const NextState> next_state);

    void advance(int generations, const LeafSquare* squares, Leaf* results,
                 int count) const override;

    std::size_t bytes() const override { return next_state_->bytes(); }

private:
    /// The 3x3 cells around one, a byte each in reading order.
    struct Surroundings {
        std::uint64_t first_eight;
        std::uint64_t last;
    };

    Leaf by_cells(const LeafSquare& square, int generations, bool is_walled) const;
    Leaf by_blocks(const LeafSquare& square, int generations) const;

    /// Each row has three cells, from west to east.
    State next_cell(std::uint64_t above, std::uint64_t level, std::uint64_t below) const;
    State search(Surroundings cells) const;
    std::uint16_t next_block(std::uint32_t north, std::uint32_t south) const;

    std::unique_ptr<const NextState> next_state_;
    Surroundings heeded_{};            // a mask for the cells that the rule looks at
    std::vector<CellSet::Row> quiet_;  // a row full of each quiet state
    AnswerCache<State> cells_;
    AnswerCache<std::uint16_t> blocks_;
};

}  // namespace hashlife
