// The dense engine's sweep, in which a vector is a piece of one row. See engines/dense/board.hpp.
#pragma once

#include <cstddef>

#include "kernel/sweep.hpp"

namespace hashlife {
namespace {

/// A vector's width of a bitmap, whose neighbours on either side are in the words beside it.
struct BitmapColumn {
    const std::uint64_t* from;
    std::uint64_t* to;
    std::ptrdiff_t stride;
    const std::uint64_t* mask;

    Line line(int y) const {
        const std::uint64_t* words = from + y * stride;
        const Row cells = load(words);
        return {cells << 1 | load(words - 1) >> 63, cells, cells >> 1 | load(words + 1) << 63};
    }
    void put(int y, Row row) const { store(to + y * stride, row & load(mask)); }
};

void advance_rows(const Transition& transition, const std::uint64_t* from, std::uint64_t* to,
                  std::size_t stride, const std::uint64_t* masks, int height) {
    const Sweep<BitmapColumn> sweep = sweep_for<BitmapColumn>(transition);
    for (std::size_t at = 0; at < stride; at += kLanes) {
        sweep(transition, {from + at, to + at, std::ptrdiff_t(stride), masks + at}, height);
    }
}

std::uint64_t count_cells(const std::uint64_t* words, std::size_t count) {
    Row sums{};
    for (std::size_t at = 0; at < count; at += kLanes) {
        sums += add_bytes(count_in_bytes(load(words + at)));
    }
    std::uint64_t total = 0;
    for (int lane = 0; lane < kLanes; ++lane) total += sums[lane];
    return total;
}

}  // namespace
}  // namespace hashlife
