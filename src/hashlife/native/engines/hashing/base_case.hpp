// All that HashLife knows of a rule, and of what is in a leaf.
#pragma once

#include <functional>
#include <string>

#include "kernel/kernel.hpp"

namespace hashlife {

struct BaseCase {
    std::string layout;    // equal only where leaves hold their cells alike
    std::string identity;  // equal only for base cases that act alike

    /// Writes the middle leaf of each square, from 0 to kLeafStep generations later.
    std::function<void(int generations, const LeafSquare* squares, Leaf* results, int count)>
        advance;

    bool can_be_slow = false;  // whether a few squares may take milliseconds
};

/// The base case of a rule of two states. It refers to both arguments.
inline BaseCase base_case(const Kernel& kernel, const Rule& rule) {
    return {"", rule.identity, [&](auto... batch) { kernel.advance_squares(rule, batch...); }};
}

}  // namespace hashlife
