#include "view/densities.hpp"

#include <algorithm>

namespace hashlife {
namespace {

constexpr float kLeastDensity = 1e-30f;

float leaf_density(const Leaf& leaf) {
    // Counts within each row at once, in a way that compilers turn into vector code.
    std::uint32_t cells = 0;
    for (std::uint32_t row : leaf.rows) {
        row -= row >> 1 & 0x55555555;
        row = (row & 0x33333333) + (row >> 2 & 0x33333333);
        row = (row + (row >> 4)) & 0x0f0f0f0f;
        cells += (row + (row >> 8)) & 0x00ff00ff;
    }
    return float((cells & 0xffff) + (cells >> 16)) / (kLeafSide * kLeafSide);
}

}  // namespace

void Densities::catch_up(const Store& store) {
    if (collections_ != store.statistics.collections) {
        collections_ = store.statistics.collections;
        leaves_ = std::vector<float>();
        quads_ = std::vector<float>();
    }
    leaves_.resize(store.leaves.size() + 1);
    quads_.resize(store.quads.size() + 1);
}

float Densities::work_out(const Store& store, Id square) {
    for (pending_.assign(1, square); !pending_.empty(); ticker_.tick()) {
        const Id id = pending_.back();
        if (id & kLeafFlag) {
            slot(id) = leaf_density(store.leaves[id]);
            pending_.pop_back();
            continue;
        }
        float sum = 0;
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            const Id child = store.quads[id][quadrant];
            if (child != kEmpty && slot(child) == 0) pending_.push_back(child);
            sum += slot(child);
        }
        if (pending_.back() == id) {
            slot(id) = std::max(sum / 4, kLeastDensity);
            pending_.pop_back();
        }
    }
    return slot(square);
}

}  // namespace hashlife
