#include "engines/soups/grid.hpp"

#include <utility>

namespace hashlife::soups {
namespace {

constexpr std::uint64_t kWordCells = (std::uint64_t{1} << kTileWidth) - 1;

/// Bands this close are cheaper as one, since each is run with a margin.
constexpr int kLeastGap = 8;

/// A row of cells that starts at column `x` of a word, as that word holds it.
std::uint64_t placed(std::uint64_t cells, int x) {
    return (x >= 0 ? cells << x : cells >> -x) & kWordCells;
}

/// Calls `visit(top, bottom)` for each group of the set bits. Groups are at least a round apart.
template <class Visit>
void for_each_group(std::uint64_t rows, Visit visit) {
    std::uint64_t smeared = rows | rows << 1;
    smeared |= smeared << 2;
    smeared |= smeared << 4;
    smeared |= smeared << 4;
    while (smeared != 0) {
        const int top = std::countr_zero(smeared), end = top + std::countr_one(smeared >> top);
        visit(top, end - (kRound - 1));
        smeared = smeared >> end << end;
    }
}

}  // namespace

Grid::Grid(bool has_diary) : words_((has_diary ? 2 : 1) * counts_offset()), has_diary_(has_diary) {}

Area Grid::start(int width, int height) {
    // After an onward step, the cells may be further out than after any round.
    const Area used = extent_.grown(kRound);
    for (int strip = used.left / kTileWidth; extent_.width() > 0 && strip * kTileWidth < used.right;
         ++strip) {
        for (int side = 0; side < (has_diary_ ? 4 : 2); ++side) {
            std::fill_n(word(side, strip, used.top), used.height(), 0);
        }
    }
    to_wake_.clear();
    edited_.clear();
    rounds_ = 0;
    populations_ = {};
    diary_.clear();
    overwritten_.clear();
    old_words_.clear();

    // A small soup starts in the middle of a strip.
    const Area area = Area{0, 0, width, height}.moved(((kStrips + 1) * kTileWidth - width) / 2,
                                                      (kRows - height) / 2);
    has_overflowed_ = area.left < 2 * kTileWidth || area.top < 2 * kRimRows;
    extent_ = has_overflowed_ ? Area{} : area;
    return area;
}

/// Has the next step work on every row that a change in these rows can reach.
inline void Grid::wake(int strip, int top, int bottom) {
    if (strip < 2 || strip >= kStrips - 2 || top < kRimRows || bottom > kRows - kRimRows) {
        has_overflowed_ = true;
        return;
    }
    // The list is kept in order. It is short, and mostly added to in order.
    const Rows rows{strip, top - kTileStep, bottom + kTileStep};
    to_wake_.push_back(rows);
    Rows* place = &to_wake_.back();
    for (; place != to_wake_.data() &&
           std::pair(strip, rows.top) < std::pair(place[-1].strip, place[-1].top);
         --place) {
        *place = place[-1];
    }
    *place = rows;
}

std::span<BandUpdate> Grid::list_bands(bool onward) {
    stepped_.clear();
    bands_.clear();
    for (auto next = to_wake_.begin(); next != to_wake_.end();) {
        auto [strip, top, bottom] = *next;
        for (; next != to_wake_.end() && next->strip == strip && next->top < bottom + kLeastGap;
             ++next) {
            bottom = std::max(bottom, next->bottom);
        }
        const int from = !onward;
        for (; top < bottom; top += kTallestBand) {
            const int needed = (bottom - top + kHeightStep - 1) / kHeightStep * kHeightStep;
            const int height = std::min(needed, kTallestBand);
            const std::uint64_t* const west = word(from, strip - from, top);
            stepped_.push_back({strip, top, top + height});
            bands_.push_back({west, west + kRows, word(onward, strip, top), height, {}, {}});
        }
    }
    to_wake_.clear();
    if (has_diary_ && !onward) {
        diary_.push_back({overwritten_.size(), std::nullopt});
        for (const Rows& rows : stepped_) remember(rows);
    }
    return bands_;
}

void Grid::finish_step(bool onward) {
    changes_.clear();
    for (std::size_t i = 0; i < bands_.size(); ++i) {
        const int strip = stepped_[i].strip, first = stepped_[i].top;
        const BandUpdate::Changes& changed = bands_[i].changes;
        for_each_group(changed.rows, [&](int top, int bottom) {
            wake(strip, first + top, first + bottom);
            if (onward) return;
            const Area area{std::countr_zero(changed.columns), top,
                            int(std::bit_width(changed.columns)), bottom};
            changes_.push_back(area.moved(strip * kTileWidth, first));
            extent_ = extent_.united(changes_.back());
        });
        for_each_group(changed.rows_at_edge, [&](int top, int bottom) {
            wake(onward ? strip + 1 : strip - 1, first + top, first + bottom);
        });
    }
    // Edited rows are not what their sources gave, so they are worked out anew even if those sleep.
    for (const auto [strip, top, bottom] : edited_) wake(strip, top, bottom);
    edited_.clear();
    rounds_ += !onward;
    if (has_diary_) write_diary(onward);
}

void Grid::remember(const Rows& rows) {
    overwritten_.push_back(rows);
    old_words_.insert(old_words_.end(), word(0, rows.strip, rows.top),
                      word(0, rows.strip, rows.bottom));
}

void Grid::write_diary(bool onward) {
    int* const populations = &populations_[onward ? 0 : kTileStep];
    for (const BandUpdate& band : bands_) {
        for (int time = 0; time < kTileStep; ++time) populations[time] += band.gains[time];
    }
    for (const Area& change : changes_)
        diary_.back().changes = change.united(diary_.back().changes);
}

std::optional<Area> Grid::undo_round() {
    const Entry entry = diary_.back();
    diary_.pop_back();
    for (; overwritten_.size() > entry.first_overwritten; overwritten_.pop_back()) {
        const auto [strip, top, bottom] = overwritten_.back();
        const auto first = old_words_.end() - (bottom - top);
        std::copy(first, old_words_.end(), word(0, strip, top));
        old_words_.erase(first, old_words_.end());
    }
    --rounds_;
    return entry.changes;
}

bool Grid::is_clear(const Area& area) const {
    const Area part = area.within(extent_);
    for (int x = part.left; x < part.right; x += kTileWidth) {
        std::uint64_t cells = 0;
        for (int y = part.top; y < part.bottom; ++y) cells |= cells_at(x, y);
        if ((cells & low_bits(std::min(part.right - x, kTileWidth))) != 0) return false;
    }
    return true;
}

std::uint64_t Grid::population(const Kernel& kernel) const {
    const int rows = (extent_.height() + kernel.lanes - 1) / kernel.lanes * kernel.lanes;
    std::uint64_t cells = 0;
    for (int strip = extent_.left / kTileWidth; strip * kTileWidth < extent_.right; ++strip) {
        cells += kernel.count_cells(word(0, strip, extent_.top), rows);
    }
    return cells;
}

void Grid::toggle(std::span<const std::uint64_t> rows, const Area& area) {
    for (int strip = area.left / kTileWidth; strip * kTileWidth < area.right; ++strip) {
        const int x = area.left - strip * kTileWidth;
        wake(strip, area.top, area.bottom);
        if (x < kRound) wake(strip - 1, area.top, area.bottom);
        if (has_overflowed_) return;
        if (has_diary_) remember({strip, area.top, area.bottom});
        for (int y = 0; y < area.height(); ++y) *word(0, strip, area.top + y) ^= placed(rows[y], x);
        edited_.push_back({strip, area.top, area.bottom});
        extent_ = extent_.united(area);
    }
}

}  // namespace hashlife::soups
