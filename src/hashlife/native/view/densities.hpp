// The share of each square's cells that are live.
//
// Working that out visits every distinct square below, so the answers are kept, by id, until the
// store is next collected. Each square is then paid for once, as it was when it was made, and a
// moving picture pays only for what is new in it.
#pragma once

#include <vector>

#include "store/store.hpp"

namespace hashlife {

class Densities {
public:
    /// To be called before of(), whenever the store may have changed.
    void catch_up(const Store& store);

    /// Never 0 for a square that has a live cell, however vast it is.
    float of(const Store& store, Id square) {
        const float known = slot(square);
        return known > 0 || square == kEmpty ? known : work_out(store, square);
    }

private:
    float& slot(Id square) { return (square & kLeafFlag ? leaves_ : quads_)[square & kIndexMask]; }
    float work_out(const Store& store, Id square);

    std::vector<float> leaves_, quads_;  // 0 if not known yet
    std::vector<Id> pending_;            // an explicit stack, since trees can be very deep
    std::uint64_t collections_ = 0;
    Ticker ticker_;
};

}  // namespace hashlife
