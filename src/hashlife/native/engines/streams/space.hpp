// Vectors, intervals and rectangles, for the sums that say where ships can be.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <cstdlib>

namespace hashlife::streams {

using Time = std::int64_t;  // in generations
inline constexpr Time kNever = INT64_MAX;

/// Cells that are further apart than this, in x or in y, have no neighbour in common. Groups of
/// cells that keep so far apart evolve as if each were alone.
inline constexpr int kContact = 2;

/// `value` * `numerator` / `denominator`, rounded down. The denominator must be positive.
inline __int128 scale(std::int64_t value, std::int64_t numerator, std::int64_t denominator) {
    const __int128 product = __int128(value) * numerator;
    return product / denominator - (product % denominator < 0);
}

struct Vector {
    std::int64_t x = 0, y = 0;

    Vector operator+(Vector other) const { return {x + other.x, y + other.y}; }
    Vector operator-(Vector other) const { return {x - other.x, y - other.y}; }
    Vector operator*(std::int64_t factor) const { return {x * factor, y * factor}; }
    std::int64_t dot(Vector other) const { return x * other.x + y * other.y; }
    Vector perpendicular() const { return {-y, x}; }

    auto operator<=>(const Vector&) const = default;
};

/// Both ends belong to it. It starts empty.
struct Interval {
    std::int64_t low = INT64_MAX, high = INT64_MIN;

    bool empty() const { return low > high; }
    std::int64_t length() const { return high - low; }
    bool contains(Interval other) const { return low <= other.low && other.high <= high; }
    bool overlaps(Interval other) const { return low <= other.high && other.low <= high; }
    Interval grown(std::int64_t margin) const { return {low - margin, high + margin}; }
    Interval moved(std::int64_t distance) const { return {low + distance, high + distance}; }

    void include(Interval other) {
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }
};

struct Rectangle {
    Interval x, y;

    static Rectangle at(Vector corner, std::int64_t width, std::int64_t height) {
        return {{corner.x, corner.x + width - 1}, {corner.y, corner.y + height - 1}};
    }

    bool empty() const { return x.empty(); }
    bool contains(const Rectangle& other) const {
        return x.contains(other.x) && y.contains(other.y);
    }
    Rectangle grown(std::int64_t margin) const { return {x.grown(margin), y.grown(margin)}; }
    Rectangle moved(Vector by) const { return {x.moved(by.x), y.moved(by.y)}; }

    /// How far it reaches from the origin, in x or in y.
    std::int64_t radius() const { return std::max({-x.low, -y.low, x.high, y.high}); }

    void include(const Rectangle& other) {
        x.include(other.x);
        y.include(other.y);
    }
};

/// The corner of a square of this level whose centre is the origin.
inline Vector centred_corner(int level) {
    return Vector{-1, -1} * (std::int64_t{1} << (level - 1));
}

/// The corner of one quadrant of a square.
inline Vector quadrant_corner(Vector corner, int level, int quadrant) {
    return corner + Vector{quadrant % 2, quadrant / 2} * (std::int64_t{1} << (level - 1));
}

}  // namespace hashlife::streams
