// The streams engine: HashLife, with the ships in free flight lifted out.
//
// Two streams of ships that pass each other make a new square at every offset, so HashLife's work
// grows with the product of their lengths, although nothing happens there. Here such ships leave
// the tree for the Traffic, where they cost nothing, and the tree is advanced in *strides*.
//
// Before each stride, the tree is sorted into ships and core. The ships join the traffic, and any
// that may run into another during the stride become core. If there were no core, the traffic would
// now simply fly on. The core can disturb that only within its light cone, which spreads by one
// cell a generation. So the ships that the cone may touch are *landed*: they are drawn into the
// tree, or left there. All the others are lifted. They touch neither the cone nor any ship outside
// it, so the tree evolves just as it would with them.
//
// A landed ship stays in the traffic for as long as each survey finds it on its course. It is not
// core, and so it does not bring down the ships behind it.
//
// Longer strides land more ships, and shorter ones need more surveys. Any length is exact, and the
// caller chooses it.
#pragma once

#include "engines/streams/survey.hpp"
#include "engines/streams/traffic.hpp"
#include "kernel/run.hpp"

namespace hashlife::streams {

/// What some strides have taken.
struct Effort {
    std::int64_t strides = 0;
    std::uint64_t lookups = 0, squares = 0;    // in HashLife's cache, and by its kernel
    std::uint64_t core_blocks = 0, ships = 0;  // that the surveys found
};

/// A pattern on its way. After an exception, it must not be used again.
class Flight {
public:
    /// The limits on the first tree and on the generations in all, which keep sums within 64 bits.
    static constexpr int kHighestLevel = 42;
    static constexpr Time kMostGenerations = Time{1} << 42;

    Flight(const Tree& tree, const Rule& rule, const Kernel& kernel);

    /// Makes `strides` strides, or fewer if `seconds` are up or it is crowded. If the rule
    /// alternates, only the last stride of a flight may be odd.
    Effort advance(Store& store, Time stride, std::int64_t strides, double seconds, Run& run);

    /// All the cells, in a tree with the same centre as the first.
    Tree cells(Store& store) const;

    /// How many ships are out of the tree.
    std::size_t lifted() const { return traffic_.size() - landed_.size(); }

    /// Whether there are more ships or pieces of core than it can keep track of.
    bool crowded() const { return crowded_; }

private:
    void borrow(Store& store, Store::Loan& loan, std::size_t bytes);
    int prepare(Store& store, Store::Loan& loan, Time stride, Effort& effort);
    void update_traffic(std::vector<Ship>& in_tree, Core& core, Time stride,
                        std::size_t most_bytes);
    std::vector<Ship> within_reach(const Core& core, Time stride) const;

    Rule rule_;
    Catalogue catalogue_;
    Tree tree_;  // its centre is the origin
    Time now_ = 0;
    Traffic traffic_;
    std::vector<Ship> landed_;  // the part of the traffic that is also in the tree, sorted
    std::size_t borrowed_ = 0;  // bytes of the memory limit
    bool crowded_ = false;
};

}  // namespace hashlife::streams
