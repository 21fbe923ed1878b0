#include "engines/boxes/arrangements.hpp"

#include <algorithm>
#include <bit>

namespace hashlife::boxes {
namespace {

/// The next number that has as many set bits.
std::uint64_t next_of_same_population(std::uint64_t bits) {
    const std::uint64_t carried = bits + (bits & (~bits + 1));
    return carried | (bits ^ carried) >> 2 >> std::countr_zero(bits);
}

}  // namespace

void Arrangements::Image::add(const Image& other) {
    bits |= other.bits;
    left = std::min(left, other.left);
    top = std::min(top, other.top);
    right = std::max(right, other.right);
    bottom = std::max(bottom, other.bottom);
}

Arrangements::Arrangements(int width, int height, bool keeps_population,
                           const std::vector<Symmetry>& symmetries)
    : width_(width),
      height_(height),
      keeps_population_(keeps_population),
      top_row_(~std::uint64_t{0} >> (64 - width)) {
    for (int y = 0; y < height; ++y) left_column_ |= std::uint64_t{1} << (width * y);
    for (const Symmetry& symmetry : symmetries) {
        if (symmetry.is_identity()) continue;
        auto& of_bytes = images_.emplace_back((width * height + 7) / 8);
        for (int cell = 0; cell < width * height; ++cell) {
            const auto x = std::int16_t(symmetry.x_of(cell % width, cell / width));
            const auto y = std::int16_t(symmetry.y_of(cell % width, cell / width));
            const Image image{std::rotl(std::uint64_t{1}, x + width * y), x, y, x, y};
            for (int byte = 0; byte < 256; ++byte) {
                if (byte >> (cell % 8) & 1) of_bytes[cell / 8][byte].add(image);
            }
        }
    }
}

std::vector<std::uint64_t> Arrangements::listed(std::uint64_t first, std::uint64_t count) const {
    std::vector<std::uint64_t> found;
    for (std::uint64_t arrangement = first; count > 0; --count) {
        if (is_listed(arrangement)) found.push_back(arrangement);
        arrangement = keeps_population_ ? next_of_same_population(arrangement) : arrangement + 1;
    }
    return found;
}

bool Arrangements::is_listed(std::uint64_t arrangement) const {
    if ((arrangement & top_row_) == 0 || (arrangement & left_column_) == 0) return false;
    for (const auto& of_bytes : images_) {
        Image image;
        for (std::size_t byte = 0; byte < of_bytes.size(); ++byte) {
            image.add(of_bytes[byte][arrangement >> (8 * byte) & 0xff]);
        }
        const bool fits = image.right - image.left < width_ && image.bottom - image.top < height_;
        if (fits && std::rotr(image.bits, image.left + width_ * image.top) < arrangement) {
            return false;
        }
    }
    return true;
}

}  // namespace hashlife::boxes
