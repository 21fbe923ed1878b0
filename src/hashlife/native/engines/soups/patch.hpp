// Small pieces of a soup: rectangles, and the cells within them.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

namespace hashlife::soups {

/// A word with its first `count` bits set, which must be under 64.
constexpr std::uint64_t low_bits(int count) { return (std::uint64_t{1} << count) - 1; }

/// The cells with left <= x < right and top <= y < bottom.
struct Area {
    int left, top, right, bottom;

    Area grown(int by) const { return {left - by, top - by, right + by, bottom + by}; }
    Area moved(int dx, int dy) const { return {left + dx, top + dy, right + dx, bottom + dy}; }
    Area united(const Area& other) const {
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
    Area united(const std::optional<Area>& other) const { return other ? united(*other) : *this; }
    /// The part that is in both. If there is none, it `is_empty`.
    Area within(const Area& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
    int width() const { return right - left; }
    int height() const { return bottom - top; }
    bool is_empty() const { return std::min(width(), height()) <= 0; }
    bool operator==(const Area&) const = default;
};

/// The bounds of the cells in some rows, where bit x of rows[y] is (x, y). There must be some.
inline Area bounds_of(const std::uint64_t* rows, int height) {
    std::uint64_t columns = 0;
    for (int y = 0; y < height; ++y) columns |= rows[y];
    int top = 0, bottom = height;
    while (rows[top] == 0) ++top;
    while (rows[bottom - 1] == 0) --bottom;
    return {std::countr_zero(columns), top, int(std::bit_width(columns)), bottom};
}

/// A shape of up to 64 columns, with no empty margin. Bit x of rows[y] is the cell (x, y).
struct Patch {
    std::vector<std::uint64_t> rows;

    /// Becomes the cells of `from` within their bounds. This reuses its memory.
    void assign(const std::uint64_t* from, const Area& bounds) {
        rows.resize(bounds.height());
        for (int y = 0; y < bounds.height(); ++y) rows[y] = from[bounds.top + y] >> bounds.left;
    }

    bool operator==(const Patch&) const = default;

    struct Hash {
        std::size_t operator()(const Patch& patch) const {
            std::uint64_t hash = 0;
            for (const std::uint64_t row : patch.rows) hash = (hash ^ row) * 0x9e3779b97f4a7c15;
            return hash ^ hash >> 32;
        }
    };
};

}  // namespace hashlife::soups
