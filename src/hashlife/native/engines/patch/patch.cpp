#include "engines/patch/patch.hpp"

#include <algorithm>

#include "support/interrupt.hpp"

namespace hashlife {
namespace {

constexpr int kWindowSide = 64;
/// Cells need a free row or column on every side, to grow into.
constexpr int kLargestSide = kWindowSide - 2;

/// Cells in their bounding box, whose corner is at (x, y). Bit i of rows[j] is (x + i, y + j).
struct Patch {
    std::int64_t x = 0, y = 0;
    int width = 0, height = 0;
    std::array<std::uint64_t, kWindowSide> rows{};
};

std::optional<Patch> patch_of(const Store& store, const Tree& tree) {
    const std::optional<FewLeaves> leaves = FewLeaves::of(store, tree);
    if (!leaves) return std::nullopt;
    if (leaves->size() == 0) return Patch{};
    const auto [left, top, right, bottom] = leaves->extent(store);
    if (std::max(right - left, bottom - top) >= kLargestSide) return std::nullopt;
    Patch patch{left, top, int(right - left + 1), int(bottom - top + 1)};
    for (const auto& [id, x, y] : *leaves) {
        for (int row = 0; row < kLeafSide; ++row) {
            const std::uint64_t cells = store.leaves[id].rows[row];
            if (cells == 0) continue;
            patch.rows[y + row - top] |= x < left ? cells >> (left - x) : cells << (x - left);
        }
    }
    return patch;
}

MovedTree tree_of(Store& store, const Patch& patch) {
    const auto leaf = [&](int left, int top) {
        if (left >= patch.width || top >= patch.height) return kEmpty;
        Leaf cells;
        for (int y = 0; y < kLeafSide; ++y) {
            cells.rows[y] = std::uint32_t(patch.rows[top + y] >> left);
        }
        return store.leaf(cells);
    };
    const Id root = store.quad(
        {leaf(0, 0), leaf(kLeafSide, 0), leaf(0, kLeafSide), leaf(kLeafSide, kLeafSide)});
    return {store.keep(root, kLowestRoot), patch.x, patch.y};
}

/// A square of 64x64 cells in which a patch is run. The kernel works on whole vectors, so each row
/// is the first word of one, and the other words stay empty.
class Window {
public:
    Window(const Patch& patch, const Rule& rule, const Kernel& kernel)
        : rule_(rule), kernel_(kernel), stride_(kernel.lanes) {
        centre_on(patch);
    }

    std::uint64_t generation() const { return generation_; }
    int width() const { return int(std::bit_width(columns_)) - first_column(); }
    int height() const { return bottom_ - top_; }

    /// Advances by one generation. Returns false, and does nothing, if the cells are too large.
    bool step() {
        const bool at_side = (columns_ & 1) != 0 || columns_ >> (kWindowSide - 1) != 0;
        if (at_side || top_ == 0 || bottom_ == kWindowSide) {
            if (std::max(width(), height()) > kLargestSide) return false;
            centre_on(patch());
        }
        const Transition& transition = rule_.phases[generation_ % 2];
        const std::uint64_t* const from = &row(top_ - 1);
        ++generation_;
        if (columns_ == 0) return true;
        --top_;
        ++bottom_;
        kernel_.advance_rows(transition, from, &row(top_), stride_, kFirstWordOnly, height());
        // The next step may read this far out, where the generation before last is still lying.
        for (const int y : {top_ - 2, top_ - 1, bottom_, bottom_ + 1}) row(y) = 0;
        find_cells();
        return true;
    }

    Patch patch() const {
        if (columns_ == 0) return {};
        Patch patch{x_ + first_column(), y_ + top_, width(), height()};
        for (int y = 0; y < patch.height; ++y) patch.rows[y] = row(top_ + y) >> first_column();
        return patch;
    }

private:
    static constexpr int kMostLanes = 8;
    /// Rows that are read or cleared above and below the window.
    static constexpr int kMargin = 2;
    static constexpr int kRows = kWindowSide + 2 * kMargin;
    alignas(64) static constexpr std::uint64_t kFirstWordOnly[kMostLanes] = {~std::uint64_t{0}};

    int first_column() const { return columns_ == 0 ? 0 : std::countr_zero(columns_); }

    /// Even and odd generations take turns in two halves of the words.
    int index_of(int y) const { return (int(generation_ % 2) * kRows + kMargin + y) * stride_; }
    std::uint64_t& row(int y) { return words_[index_of(y)]; }
    std::uint64_t row(int y) const { return words_[index_of(y)]; }

    void centre_on(const Patch& patch) {
        const int left = (kWindowSide - patch.width) / 2;
        top_ = (kWindowSide - patch.height) / 2;
        bottom_ = top_ + patch.height;
        x_ = patch.x - left;
        y_ = patch.y - top_;
        std::fill_n(words_, 2 * kRows * stride_, 0);
        for (int y = 0; y < patch.height; ++y) row(top_ + y) = patch.rows[y] << left;
        find_cells();
    }

    /// Narrows the rows down to those with cells, and notes which columns have any.
    void find_cells() {
        while (top_ < bottom_ && row(top_) == 0) ++top_;
        while (top_ < bottom_ && row(bottom_ - 1) == 0) --bottom_;
        std::uint64_t columns = 0;
        for (int y = top_; y < bottom_; ++y) columns |= row(y);
        columns_ = columns;
    }

    const Rule& rule_;
    const Kernel& kernel_;
    const int stride_;
    std::uint64_t generation_ = 0;
    std::int64_t x_, y_;     // the window's corner
    int top_, bottom_;       // the first row with cells, and the one after the last
    std::uint64_t columns_;  // a bit for each that has cells
    alignas(64) std::uint64_t words_[2 * kRows * kMostLanes];
};

}  // namespace

std::optional<PatchOutcome> run_patch(Store& store, const Tree& tree, const Rule& rule,
                                      std::uint64_t generations, const Kernel& kernel) {
    const std::optional<Patch> start = patch_of(store, tree);
    if (!start) return std::nullopt;
    Window window(*start, rule, kernel);
    Ticker ticker;
    while (window.generation() < generations && window.step()) ticker.tick();
    const Patch end = window.patch();
    return PatchOutcome{store.perform([&] { return tree_of(store, end); }), window.generation()};
}

std::optional<PatchCycle> patch_cycle(const Store& store, const Tree& tree, const Rule& rule,
                                      std::uint64_t longest, const Kernel& kernel) {
    const std::optional<Patch> start = patch_of(store, tree);
    if (!start) return std::nullopt;
    Window window(*start, rule, kernel);
    for (Ticker ticker; window.generation() < longest; ticker.tick()) {
        if (!window.step()) return std::nullopt;
        if (rule.alternates && window.generation() % 2 == 1) continue;
        if (window.width() != start->width || window.height() != start->height) continue;
        const Patch now = window.patch();
        if (now.rows == start->rows) {
            return PatchCycle{window.generation(), now.x - start->x, now.y - start->y};
        }
    }
    return PatchCycle{0, 0, 0};
}

}  // namespace hashlife
