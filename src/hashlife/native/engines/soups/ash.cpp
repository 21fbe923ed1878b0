#include "engines/soups/ash.hpp"

#include <cstring>
#include <utility>

namespace hashlife::soups {
namespace {

/// Empty rows above and below each bitmap, which the kernel and the search for islands read.
constexpr int kSpareRows = 3;
/// An island is looked for in the 64 columns that start this far west of its first cell.
constexpr int kWestOfFirst = 32;
/// Empty columns at the start of each row.
constexpr int kSpareColumns = kWestOfFirst + kRound;

/// The 64 cells of a row that start at column x.
std::uint64_t cells_at(const std::uint64_t* row, int x) {
    return std::uint64_t((row[x / 64] | Wide(row[x / 64 + 1]) << 64) >> x % 64);
}

void toggle_at(std::uint64_t* row, int x, std::uint64_t cells) {
    const Wide shifted = Wide(cells) << x % 64;
    row[x / 64] ^= std::uint64_t(shifted);
    row[x / 64 + 1] ^= std::uint64_t(shifted >> 64);
}

}  // namespace

inline std::uint64_t* AshSplitter::row(Bitmap bitmap, int y) const {
    return &words_[(bitmap * (height_ + kSpareRows) + kSpareRows + y) * stride_];
}

bool AshSplitter::split(const Grid& grid, const std::function<void(const Patch&)>& visit) {
    copy_cells(grid);
    find_envelope();
    const std::uint64_t* const envelope = row(kEnvelope, 0);
    const std::uint64_t* const end = row(kEnvelope, height_);
    const auto has_cells = [](std::uint64_t word) { return word != 0; };
    for (const std::uint64_t* word = envelope;
         (word = std::find_if(word, end, has_cells)) != end;) {
        const int place = int(word - envelope);
        if (!take_island(place % stride_ * 64 + std::countr_zero(*word), place / stride_)) {
            return false;
        }
        visit(island_);
    }
    return true;
}

/// Lays out the bitmaps with room for the cells to stir in.
void AshSplitter::copy_cells(const Grid& grid) {
    const Area used = grid.extent();
    // Cells that are back after a round cannot have strayed by more than its length.
    const int words = (kSpareColumns + used.width() + kRound + 63) / 64;
    stride_ = (words + kernel_.lanes - 1) / kernel_.lanes * kernel_.lanes;
    height_ = used.height() + 2 * kRound;
    const std::size_t size = (kBitmaps * (height_ + kSpareRows) + kSpareRows) * stride_;
    if (words_.size() < size) words_.resize(2 * size);
    if (masks_.size() < std::size_t(stride_)) {
        masks_.resize(stride_);
        std::fill_n(masks_.data(), stride_, ~std::uint64_t{0});
    }
    // The kernel writes all of the other two bitmaps but their spare rows.
    std::fill(words_.data(), row(kOdd, 0), 0);
    std::fill(row(kOdd, height_), row(kEven, 0), 0);
    std::fill(row(kEven, height_), words_.data() + size, 0);

    for (int x = used.left; x < used.right; x += kTileWidth) {
        for (int y = used.top; y < used.bottom; ++y) {
            const std::uint64_t cells = grid.cells_at(x, y, kTileWidth);
            toggle_at(row(kCells, kRound + y - used.top), kSpareColumns + x - used.left, cells);
        }
    }
}

void AshSplitter::find_envelope() {
    const std::size_t words = height_ * stride_;
    std::uint64_t* const envelope = row(kEnvelope, 0);
    const std::uint64_t *const cells = row(kCells, 0), *even = cells;
    // Nearly all ash is back after two generations, and all of it after a round.
    for (int done = 0; done < kRound; done += 2) {
        std::uint64_t* const odd = row(kOdd, 0);
        kernel_.advance_rows(rule_.phases[0], even, odd, stride_, masks_.data(), height_);
        for (std::size_t at = 0; at < words; ++at) envelope[at] |= even[at] | odd[at];
        kernel_.advance_rows(rule_.phases[1], odd, row(kEven, 0), stride_, masks_.data(), height_);
        even = row(kEven, 0);
        if (std::memcmp(even, cells, words * sizeof *cells) == 0) return;
    }
}

/// Removes from the envelope the island whose first cell is (x, y), and keeps its present cells.
bool AshSplitter::take_island(int x, int y) {
    const int left = x - kWestOfFirst;
    std::uint64_t padded[2 + kIslandSide + 2]{};
    std::uint64_t* const island = padded + 2;
    island[0] = std::uint64_t{1} << kWestOfFirst;
    int height = 1;
    std::uint64_t columns = 0;
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (int i = 0; i < height + 2; ++i) {
            if (i == kIslandSide) return false;
            std::uint64_t near =
                island[i - 2] | island[i - 1] | island[i] | island[i + 1] | island[i + 2];
            near |= near << 1 | near >> 1;
            near |= near << 1 | near >> 1;
            const std::uint64_t found = near & cells_at(row(kEnvelope, y + i), left);
            has_grown |= found != island[i];
            island[i] = found;
            columns |= found;
            if (found != 0) height = std::max(height, i + 1);
        }
    }
    const bool may_go_on_outside = columns << 62 != 0 || columns >> 62 != 0;
    if (may_go_on_outside) return false;

    for (int i = 0; i < height; ++i) {
        toggle_at(row(kEnvelope, y + i), left, island[i]);
        island[i] &= cells_at(row(kCells, y + i), left);
    }
    island_.assign(island, bounds_of(island, height));
    return true;
}

}  // namespace hashlife::soups
