// HashLife's base case for Generations, History and Super rules. See families/packed/packed.hpp.
#pragma once

#include "families/packed/packed.hpp"
#include "kernel/state_kernel.hpp"

namespace hashlife {

class PackedStateRule final : public PackedRule {
public:
    /// If it is `walled`, one more plane follows the rule's, in which no cell is ever born.
    PackedStateRule(const StateRule& rule, bool walled, const Kernel& kernel);

    void advance(int generations, const LeafSquare* squares, Leaf* results,
                 int count) const override;

private:
    template <class LeafRow>
    void advance_rows_of(int generations, const LeafSquare* squares, Leaf* results,
                         int count) const;

    StateRule rule_;
    bool walled_;
    const Kernel& kernel_;
};

}  // namespace hashlife
