// Trees to and from lists of live cells.
#pragma once

#include <compare>
#include <vector>

#include "codec/text.hpp"
#include "store/store.hpp"

namespace hashlife {

struct Point {
    std::int64_t y, x;  // in this order, so that sorting gives reading order

    auto operator<=>(const Point&) const = default;
};

/// A tree, and where its north-west corner is.
struct PlacedTree {
    Tree tree;
    Point corner;
};

/// The points may come in any order and repeat. No coordinate may reach kNumberLimit in size.
PlacedTree from_points(Store& store, std::vector<Point> points);

/// The live cells in reading order.
std::vector<Point> to_points(const Store& store, const Tree& tree);

/// Decodes lines of "x y".
std::vector<Point> decode_points(std::string_view text);
void encode_points(const Store& store, const Tree& tree, Point corner, Output& output);

}  // namespace hashlife
