// Tells whether a run of HashLife is spending its time on ships that pass each other.
//
// That is the very work that the streams engine saves, and a pattern may only come to it late in a
// run. So the lookout is shown a square that HashLife is working on every few milliseconds. It
// looks at some of the leaves, and counts the squares that have only ships, some of which meet or
// overtake others. This is a guess, on which nothing but speed depends.
#pragma once

#include <random>

#include "engines/hashing/hashlife.hpp"
#include "engines/streams/neighbourhood.hpp"

namespace hashlife::streams {

class Lookout : public Inspector {
public:
    /// It stops a run once that has made `patience` lookups, and `share` of its recent work has
    /// been on passing ships.
    Lookout(const Rule& rule, const Kernel& kernel, double patience, double share)
        : rule_(rule), catalogue_(kernel, rule_), patience_(patience), share_(share) {}

    bool stops(const Store& store, std::span<const Square> chain, std::uint64_t lookups) override;

    bool has_stopped() const { return has_stopped_; }

private:
    enum class Contents { kCore, kShips, kPassingShips };

    bool is_on_passing_ships(const Store& store, std::span<const Square> chain);
    Contents contents_of(const Store& store, const Square& square);
    std::optional<Neighbourhood> random_leaf(const Store& store, const Square& square);

    Rule rule_;
    Catalogue catalogue_;
    double patience_, share_;
    std::minstd_rand random_;
    double squares_seen_ = 0, recent_share_ = 0;
    bool has_stopped_ = false;
};

}  // namespace hashlife::streams
