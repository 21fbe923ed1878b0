#include "tree/builder.hpp"

#include <algorithm>

namespace hashlife {

void Builder::long_run(bool live, std::uint64_t length) {
    const std::uint32_t full = live ? ~0u : 0u;
    word(full);
    length -= kLeafSide;
    if (const std::uint64_t words = length / kLeafSide) {
        // The cells already in `word_` belong to this run too, so whole words can go before them.
        extend(rows_[y_ % kLeafSide], column_, column_ + words, full);
        column_ += words;
    }
    run(live, length % kLeafSide);
}

void Builder::down(std::uint64_t rows) {
    word(0);
    word_ = column_ = filled_ = 0;
    if ((y_ + rows) / kLeafSide != y_ / kLeafSide) flush_rows();
    y_ += rows;
}

void Builder::flush_rows() {
    BandReader readers[kLeafSide];
    for (int y = 0; y < kLeafSide; ++y) readers[y] = BandReader(rows_[y]);
    PlacedBand leaves{y_ / kLeafSide, {}};
    for (std::uint64_t column = 0, end; column != BandReader::kNever; column = end) {
        ticker_.tick();
        Leaf leaf;
        end = BandReader::kNever;
        for (int y = 0; y < kLeafSide; ++y) {
            leaf.rows[y] = readers[y].at(column);
            end = std::min(end, readers[y].next_change(column));
        }
        extend(leaves.band, column, end, store_.leaf(leaf));
    }
    for (Band& row : rows_) row.clear();
    add_band(0, std::move(leaves));
}

void Builder::add_band(std::size_t height, PlacedBand placed) {
    if (placed.band.empty()) return;
    if (waiting_.size() == height) waiting_.emplace_back();
    if (!waiting_[height].band.empty()) {
        if (waiting_[height].y / 2 == placed.y / 2) return promote(height, placed.band);
        promote(height, {});
    }
    waiting_[height] = std::move(placed);
}

/// Merges the band that waits at `height` with the one south of it, into a band one level up.
void Builder::promote(std::size_t height, const Band& south) {
    const PlacedBand waiting = std::exchange(waiting_[height], {});
    BandReader upper(waiting.band), lower(south);
    if (waiting.y % 2 == 1) std::swap(upper, lower);
    PlacedBand parents{waiting.y / 2, {}};
    for (std::uint64_t column = 0;;) {
        ticker_.tick();
        Quad square{upper.at(column), kEmpty, lower.at(column), kEmpty};
        const std::uint64_t change = std::min(upper.next_change(column), lower.next_change(column));
        if (change == BandReader::kNever) break;
        square.ne = upper.at(column + 1);
        square.se = lower.at(column + 1);
        const std::uint64_t end = std::max(column / 2 + 1, change / 2);
        extend(parents.band, column / 2, end, store_.quad(square));
        column = 2 * end;
    }
    add_band(height + 1, std::move(parents));
}

Tree Builder::finish() {
    down(kLeafSide);
    for (std::size_t height = 0; height < waiting_.size(); ++height) {
        const PlacedBand& waiting = waiting_[height];
        if (waiting.band.empty()) continue;
        const bool is_top = height > 0 && height + 1 == waiting_.size();
        if (is_top && waiting.y == 0 && waiting.band.back().end == 1) {
            return store_.keep(waiting.band[0].value, kLeafLevel + int(height));
        }
        promote(height, {});
    }
    return store_.keep(kEmpty, kLowestRoot);
}

}  // namespace hashlife
