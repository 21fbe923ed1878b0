// A square of packed leaves is 32 or 16 cells wide, so two or four lie side by side in each word of
// the strips. They spoil each other only at their edges, which are lost in any case.
#include "families/planes/base_case.hpp"

#include <algorithm>
#include <bit>

namespace hashlife {
namespace {

static_assert(std::endian::native == std::endian::little, "rows are cut up as bytes");

Packing packing_for(int planes) {
    const bool are_few = planes <= most_planes(Packing::kFourPlanes);
    return are_few ? Packing::kFourPlanes : Packing::kSixteenPlanes;
}

std::string identity_of(const StateRule& rule, bool walled) {
    std::string identity = "planes";
    for (const int number : {int(rule.family), rule.states, int(rule.neighbours), int(walled)}) {
        identity.append(" ").append(std::to_string(number));
    }
    return identity + rule.live.identity;
}

}  // namespace

PackedStateRule::PackedStateRule(const StateRule& rule, bool walled, const Kernel& kernel)
    : PackedRule(packing_for(rule.planes + walled), identity_of(rule, walled)),
      rule_(rule),
      walled_(walled),
      kernel_(kernel) {}

void PackedStateRule::advance(int generations, const LeafSquare* squares, Leaf* results,
                              int count) const {
    if (packing == Packing::kFourPlanes) {
        advance_rows_of<std::uint16_t>(generations, squares, results, count);
    } else {
        advance_rows_of<std::uint8_t>(generations, squares, results, count);
    }
}

template <class LeafRow>
void PackedStateRule::advance_rows_of(int generations, const LeafSquare* squares, Leaf* results,
                                      int count) const {
    constexpr int kSide = 8 * sizeof(LeafRow), kRowBytes = sizeof(LeafRow);
    const int planes = rule_.planes + walled_, vector_bytes = 8 * kernel_.lanes;
    const int squares_per_vector = vector_bytes / (2 * kRowBytes);
    // Only the rows that can affect the middle are worked on.
    const int top = kSide / 2 - generations, height = kSide + 2 * generations;

    Strips strips;
    const auto in_strips = [&](int square, int plane, int y) {
        const int row = plane * kStripRows + y - top;
        return reinterpret_cast<char*>(strips.words) + row * vector_bytes + square * 2 * kRowBytes;
    };
    const auto in_leaf = [](int plane, int y) { return (plane * kSide + y) * kRowBytes; };

    const auto gather = [&](int square, const LeafSquare& source, int plane) {
        for (const int south : {0, 1}) {
            const auto* west = reinterpret_cast<const char*>(source.quadrants[2 * south]);
            const auto* east = reinterpret_cast<const char*>(source.quadrants[2 * south + 1]);
            const int begin = south ? 0 : top, end = south ? kSide - top : kSide;
            for (int y = begin; y < end; ++y) {
                char* const row = in_strips(square, plane, south * kSide + y);
                std::memcpy(row, west + in_leaf(plane, y), kRowBytes);
                std::memcpy(row + kRowBytes, east + in_leaf(plane, y), kRowBytes);
            }
        }
    };
    const auto scatter = [&](int square, Leaf& result, int plane) {
        for (int y = 0; y < kSide; ++y) {
            std::uint32_t row = 0;
            std::memcpy(&row, in_strips(square, plane, kSide / 2 + y), 2 * kRowBytes);
            const auto middle = LeafRow(row >> kSide / 2);
            std::memcpy(reinterpret_cast<char*>(&result) + in_leaf(plane, y), &middle, kRowBytes);
        }
    };

    for (int first = 0; first < count; first += squares_per_vector) {
        const int taken = std::min(squares_per_vector, count - first);
        for (int plane = 0; plane < planes; ++plane) {
            std::memset(in_strips(0, plane, top), 0, height * vector_bytes);
            for (int i = 0; i < taken; ++i) gather(i, squares[first + i], plane);
        }
        kernel_.states->advance_strips(rule_, strips, height, generations, walled_);
        for (int i = 0; i < taken; ++i) {
            results[first + i] = {};
            for (int plane = 0; plane < planes; ++plane) scatter(i, results[first + i], plane);
        }
    }
}

}  // namespace hashlife
