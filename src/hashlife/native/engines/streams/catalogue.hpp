// Says which shapes are ships under a rule. It knows none in advance: each new shape is run alone
// until it comes back or plainly will not, and the verdict is remembered.
#pragma once

#include <deque>
#include <optional>
#include <unordered_map>

#include "engines/streams/ship.hpp"
#include "kernel/kernel.hpp"

namespace hashlife::streams {

class Catalogue {
public:
    static constexpr int kLongestPeriod = 64;

    Catalogue(const Kernel& kernel, const Rule& rule) : kernel_(kernel), rule_(rule) {}
    Catalogue(const Catalogue&) = delete;

    /// The phase that has this shape, or null if the shape is no ship. The shape must touch the top
    /// and the left edge, and be no larger than a ship can be. If the rule alternates, it must be
    /// that of an even generation.
    const Phase* identify(const Leaf& shape);

private:
    struct Hash {
        std::size_t operator()(const Leaf& shape) const { return hash(shape); }
    };

    std::optional<Species> fly(const Leaf& shape) const;
    std::optional<Phase> advance(const Phase& phase, int generations) const;
    void add(Species species);

    const Kernel& kernel_;
    const Rule& rule_;
    std::deque<Species> species_;
    std::unordered_map<Leaf, const Phase*, Hash> verdicts_;
    std::size_t rejections_ = 0;
};

}  // namespace hashlife::streams
