// Brings the cells of each engine to the logic of state_logic.hpp, and takes them back.
#pragma once

#include "kernel/state_logic.hpp"
#include "kernel/tiles.hpp"

namespace hashlife {
namespace {

static_assert(kLanes <= kMostStateLanes);

void advance_strips(const StateRule& rule, Strips& strips, int height, int generations,
                    bool walled) {
    Plane* const planes = reinterpret_cast<Plane*>(strips.words);
    advance_planes({rule, planes, 0, height, generations, walled ? planes[rule.planes] : nullptr});
}

void advance_state_tiles(const StateRule& rule, const TileStep& step, TileUpdate* updates,
                         int count) {
    for (; count > 0; count -= kLanes, updates += kLanes) {
        TileGroup group;
        group.take(updates, count, step.onward);
        Plane planes[kMostPlanes];
        const auto gather = step.onward ? gather_tiles<true> : gather_tiles<false>;
        for (int i = 0; i < rule.planes; ++i) gather(group, i, planes[i]);
        const int top = kTileStep, margin = step.generations;
        Prefetcher next{updates + (count < kLanes ? count : kLanes),
                        updates + (count < 2 * kLanes ? count : 2 * kLanes), rule.planes};
        advance_planes(
            {rule, planes, top - margin, top + group.height() + margin, margin, nullptr, &next});
        const auto scatter = step.onward ? scatter_tiles<true> : scatter_tiles<false>;
        Row changes{};
        for (int i = 0; i < rule.planes; ++i) changes |= scatter(group, i, planes[i] + top);
        group.note(changes);
    }
}

/// A strip spoils the cells at its sides, so each word is worked out in two halves, which are moved
/// to the middle of a strip.
void advance_state_rows(const StateRule& rule, const StateRows& rows) {
    constexpr int kShift = 16;
    constexpr std::uint64_t kWesternHalf = 0xffffffff;
    const auto stride = std::ptrdiff_t(rows.stride);
    for (std::ptrdiff_t at = 0; at < stride; at += kLanes) {
        Plane west[kMostPlanes], east[kMostPlanes];
        for (int i = 0; i < rule.planes; ++i) {
            for (int y = -1; y <= rows.height; ++y) {
                const std::uint64_t* const words = rows.from[i] + y * stride + at;
                west[i][y + 1] = load(words) << kShift | load(words - 1) >> (64 - kShift);
                east[i][y + 1] = load(words) >> kShift | load(words + 1) << (64 - kShift);
            }
        }
        advance_planes({rule, west, 0, rows.height + 2, 1, nullptr});
        advance_planes({rule, east, 0, rows.height + 2, 1, nullptr});
        const Row mask = load(rows.masks + at);
        for (int i = 0; i < rule.planes; ++i) {
            for (int y = 0; y < rows.height; ++y) {
                const Row cells = (west[i][y + 1] >> kShift & kWesternHalf) |
                                  (east[i][y + 1] << kShift & ~kWesternHalf);
                store(rows.to[i] + y * stride + at, cells & mask);
            }
        }
    }
}

constexpr StateKernel kStateKernel{advance_strips, advance_state_tiles, advance_state_rows};

}  // namespace
}  // namespace hashlife
