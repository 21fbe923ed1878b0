#include "engines/soups/canvas.hpp"

#include <functional>
#include <utility>

namespace hashlife::soups {

void Canvas::reset(const Area& area) {
    area_ = area;
    // The word that is spare at the end of one row is also the one before the next.
    const int words = (area.width() + kSpareColumns + 63) / 64;
    stride_ = (words + kernel_.lanes - 1) / kernel_.lanes * kernel_.lanes;
    const std::size_t gap = (kSpareRows + 1) * stride_, bitmap = area.height() * stride_;
    const std::size_t size = stride_ + 3 * gap + 2 * bitmap;
    if (memory_.size() < size) memory_.resize(2 * size);
    masks_ = memory_.data();
    first_ = memory_.data() + stride_ + gap;
    next_ = first_ + bitmap + gap;
    std::fill_n(memory_.data(), stride_ - 1, ~std::uint64_t{0});
    std::fill(memory_.data() + stride_ - 1, next_, 0);
    std::fill_n(next_ + bitmap, gap, 0);
}

void Canvas::copy(const Canvas& other) {
    if (area_ != other.area_) reset(other.area_);
    std::ranges::copy(other.words(), first_);
}

void Canvas::step(const Transition& transition) {
    kernel_.advance_rows(transition, first_, next_, stride_, masks_, area_.height());
    std::swap(first_, next_);
}

void Canvas::unite(const Canvas& other) {
    std::ranges::transform(words(), other.words(), first_, std::bit_or());
}

bool Canvas::operator==(const Canvas& other) const {
    return std::equal(first_, word(area_.left, area_.bottom), other.first_);
}

std::optional<Area> Canvas::first_cell(int top) const {
    const std::uint64_t* const start = word(area_.left, top);
    const std::uint64_t* const end = word(area_.left, area_.bottom);
    const auto found = std::find_if(start, end, [](std::uint64_t cells) { return cells != 0; });
    if (found == end) return std::nullopt;
    const int place = int(found - start);
    const int x = area_.left + place % stride_ * 64 + std::countr_zero(*found);
    return Area{0, 0, 1, 1}.moved(x, top + place / stride_);
}

}  // namespace hashlife::soups
