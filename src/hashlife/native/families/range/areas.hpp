// A few rectangles that cover some cells, and not too many others.
#pragma once

#include <algorithm>
#include <vector>

#include "families/range/kernel.hpp"

namespace hashlife::range {

inline int length_of(Extent extent) { return extent.end - extent.begin; }

inline std::size_t size_of(const Area& area) {
    return length_of(area.across) * length_of(area.down);
}

inline Area moved(const Area& area, int dx, int dy) {
    return {{area.across.begin + dx, area.across.end + dx},
            {area.down.begin + dy, area.down.end + dy}};
}

/// The rectangles may overlap.
class Areas {
public:
    /// Joins the area with any others where that saves work. Working on a rectangle is taken to
    /// mean working on a margin around it too.
    void add(Area area, int margin) {
        for (std::size_t index = 0; index < areas_.size();) {
            const Area other = areas_[index];
            const Area both{hull(area.across, other.across), hull(area.down, other.down)};
            if (cost(both, margin) > cost(area, margin) + cost(other, margin)) {
                ++index;
                continue;
            }
            area = both;
            areas_[index] = areas_.back();
            areas_.pop_back();
            index = 0;  // Now that it is larger, it may be worth joining with earlier ones.
        }
        areas_.push_back(area);
    }

    void clear() { areas_.clear(); }
    bool empty() const { return areas_.empty(); }
    auto begin() const { return areas_.begin(); }
    auto end() const { return areas_.end(); }

private:
    /// Starting on a rectangle takes as long as this many cells do, and so does starting on a row.
    static constexpr int kCostOfRectangle = 600, kCostOfRow = 24;

    static Extent hull(Extent one, Extent other) {
        return {std::min(one.begin, other.begin), std::max(one.end, other.end)};
    }

    static int cost(const Area& area, int margin) {
        const int row = kCostOfRow + length_of(area.across) + 2 * margin;
        return kCostOfRectangle + row * (length_of(area.down) + 2 * margin);
    }

    std::vector<Area> areas_;
};

}  // namespace hashlife::range
