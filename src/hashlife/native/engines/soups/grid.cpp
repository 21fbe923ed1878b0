#include "engines/soups/grid.hpp"

#include <functional>
#include <numeric>

namespace hashlife::soups {
namespace {

/// A row of cells that starts at column `x` of a word, as that word holds it.
std::uint64_t placed(std::uint64_t cells, int x) {
    return (x >= 0 ? cells << x : cells >> -x) & low_bits(kTileWidth);
}

bool is_at_rim(int x, int y) {
    return Place{unsigned(x) / kTileWidth, 0, unsigned(y) / kBlockRows}.is_at_rim();
}

bool is_within_rim(const Area& area) {
    return !is_at_rim(area.left, area.top) && !is_at_rim(area.right, area.bottom);
}

}  // namespace

Grid::Grid(Ground& ground, unsigned number, bool has_diary)
    : ground_(ground), number_(number), words_(ground.words({0, number, 0})) {
    if (has_diary) diary.emplace();
}

Area Grid::start(int width, int height) {
    // A small soup starts in the middle of a strip, and of a word of the agenda.
    const int x = ((kStrips + 1) * kTileWidth - width) / 2;
    const int y = (kBlocks * kBlockRows - height) / 2;
    const Area area = Area{0, 0, width, height}.moved(x, y);
    has_overflowed_ = !is_within_rim(area);
    extent_ = has_overflowed_ ? Area{} : area;
    most_cells_ = 0;
    rounds_ = 0;
    return area;
}

void Grid::clear() {
    if (!is_asleep_) {
        const auto is_mine = [&](unsigned place) { return Place::of(place).grid == number_; };
        for (const bool onward : {false, true}) ground_.agenda(onward).drop_if(is_mine);
    }
    if (diary) diary->clear();
    if (extent_ == Area{}) return;
    // The second side may have cells further out than the first has ever had.
    const Area used = extent_.grown(kRound);
    for (int strip = used.left / kTileWidth; strip * kTileWidth < used.right; ++strip) {
        std::fill_n(word(strip, used.top), used.height(), 0);
        std::fill_n(word(strip, used.top) + Ground::kSideStride, used.height(), 0);
        if (!diary) continue;
        for (const bool onward : {false, true}) {
            const Place top{unsigned(strip), number_, unsigned(used.top) / kBlockRows};
            std::fill_n(ground_.counts(onward, top), used.height() / kBlockRows + 2, 0);
        }
    }
}

bool Grid::is_clear(const Area& area) const {
    const Area part = area.within(extent_);
    if (part.is_empty()) return true;
    for (int strip = part.left / kTileWidth; strip * kTileWidth < part.right; ++strip) {
        const std::uint64_t* const words = word(strip, part.top);
        const std::uint64_t cells =
            std::reduce(words, words + part.height(), std::uint64_t{0}, std::bit_or());
        const int left = std::max(part.left - strip * kTileWidth, 0);
        const int right = std::min(part.right - strip * kTileWidth, kTileWidth);
        if ((cells & low_bits(right)) >> left != 0) return false;
    }
    return true;
}

bool Grid::has_more_cells_than(std::uint64_t limit, const Kernel& kernel) {
    if (most_cells_ <= limit) return false;
    const int rows = (extent_.height() + kernel.lanes - 1) / kernel.lanes * kernel.lanes;
    most_cells_ = 0;
    for (int strip = extent_.left / kTileWidth; strip * kTileWidth < extent_.right; ++strip) {
        most_cells_ += kernel.count_cells(word(strip, extent_.top), rows);
    }
    return most_cells_ > limit;
}

void Grid::toggle(std::span<const std::uint64_t> rows, const Area& area) {
    has_overflowed_ |= !is_within_rim(area);
    if (has_overflowed_) return;
    note_change(area);
    for (int strip = area.left / kTileWidth; strip * kTileWidth < area.right; ++strip) {
        const int x = area.left - strip * kTileWidth;
        const std::span words(word(strip, area.top), area.height());
        if (diary) diary->remember(words);
        for (int y = 0; y < area.height(); ++y) words[y] ^= placed(rows[y], x);
        for (int block = area.top / kBlockRows; block * kBlockRows < area.bottom; ++block) {
            const unsigned place = Place{unsigned(strip), number_, unsigned(block)}.number();
            ground_.wake(true, place, 1, x < kRound);
            // The block is no longer what its sources gave, so it needs work even if those sleep.
            ground_.agenda(false).mark(place, 1);
        }
    }
}

}  // namespace hashlife::soups
