// HashLife for rules of more than two states. A family of rules supplies only the base case.
//
// HashLife takes a packed leaf for 32 cells across, so it is given a count of generations that is
// larger in proportion, and the base case is given the true one.
#pragma once

#include <string>
#include <variant>

#include "engines/hashing/hashlife.hpp"
#include "families/packed/packing.hpp"

namespace hashlife {

/// A rule of reach 1 on packed leaves, under which empty space stays empty.
class PackedRule {
public:
    PackedRule(Packing packing, std::string identity)
        : packing(packing), identity(std::move(identity)) {}
    virtual ~PackedRule() = default;

    /// Writes the middle leaf of each square, from 0 generations to half a leaf's side later.
    /// Several threads may call this at once.
    virtual void advance(int generations, const LeafSquare* squares, Leaf* results,
                         int count) const = 0;

    /// The memory that it holds, where that is enough to count against the limit.
    virtual std::size_t bytes() const { return 0; }

    const Packing packing;
    const std::string identity;  // equal only for rules that act alike
};

/// Like evolve_middle(), for a packed tree. `generations`, those that `run` is told of and any that
/// are returned are all the true ones times 2^added_levels().
std::variant<Tree, Natural> evolve_packed(Store& store, const Tree& tree, const PackedRule& rule,
                                          const Natural& generations, Chaos chaos, Run& run);

}  // namespace hashlife
