// Reads a tree in reading order, at a cost that follows the number of runs and not their length.
#pragma once

#include <stdexcept>

#include "store/store.hpp"
#include "tree/stretch.hpp"

namespace hashlife {

/// Flat formats use 64-bit coordinates.
inline constexpr int kHighestFlatLevel = 62;

namespace detail {

/// One half, north or south, of a band of squares, as a band of their children.
inline Band half_of(const Store& store, const Band& band, int half) {
    Band children;
    for (const Stretch& stretch : band) {
        const Id west = store.quads[stretch.value][2 * half];
        const Id east = store.quads[stretch.value][2 * half + 1];
        if (west == east) {
            extend(children, 2 * stretch.begin, 2 * stretch.end, west);
            continue;
        }
        for (std::uint64_t column = 2 * stretch.begin; column < 2 * stretch.end; column += 2) {
            extend(children, column, column + 1, west);
            extend(children, column + 1, column + 2, east);
        }
    }
    return children;
}

template <class Visit>
void for_each_band(const Store& store, const Band& band, std::uint64_t y, int level, Visit& visit) {
    if (band.empty()) return;
    if (level == kLeafLevel) return visit(y * kLeafSide, band);
    for (const int half : {0, 1}) {
        for_each_band(store, half_of(store, band, half), 2 * y + half, level - 1, visit);
    }
}

}  // namespace detail

/// Calls `visit(y, band)` for each band of leaves that has any, from north to south.
template <class Visit>
void for_each_band(const Store& store, const Tree& tree, Visit visit) {
    if (tree.level > kHighestFlatLevel)
        throw std::invalid_argument("the tree is too large to flatten");
    Band root;
    extend(root, 0, 1, tree.id());
    detail::for_each_band(store, root, 0, tree.level, visit);
}

/// Calls `visit(y, words)` for each stretch of equal words of cells that are not all dead.
template <class Visit>
void for_each_word(const Store& store, const Tree& tree, Visit visit) {
    for_each_band(store, tree, [&](std::uint64_t top, const Band& band) {
        for (int row = 0; row < kLeafSide; ++row) {
            for (const Stretch& leaves : band) {
                const std::uint32_t word = store.leaves[leaves.value].rows[row];
                if (word != 0) visit(top + row, Stretch{leaves.begin, leaves.end, word});
            }
        }
    });
}

/// Calls `visit(x, y, length)` for each longest run of live cells.
template <class Visit>
void for_each_run(const Store& store, const Tree& tree, Visit visit) {
    Ticker ticker;
    std::uint64_t row = 0, begin = 0, end = 0;  // the latest run, which may go on in the next word
    for_each_word(store, tree, [&](std::uint64_t y, const Stretch& words) {
        const auto add = [&](std::uint64_t from, std::uint64_t to) {
            if (from != end || y != row) {
                if (begin != end) visit(begin, row, end - begin);
                row = y;
                begin = from;
            }
            end = to;
        };
        if (words.value == ~0u) return add(words.begin * kLeafSide, words.end * kLeafSide);
        for (std::uint64_t column = words.begin; column < words.end; ++column) {
            ticker.tick();
            // The set bits of `edges` mark, in turn, where runs begin and end.
            for (std::uint64_t edges = words.value ^ std::uint64_t(words.value) << 1; edges != 0;) {
                const int from = std::countr_zero(edges);
                edges &= edges - 1;
                add(column * kLeafSide + from, column * kLeafSide + std::countr_zero(edges));
                edges &= edges - 1;
            }
        }
    });
    if (begin != end) visit(begin, row, end - begin);
}

}  // namespace hashlife
