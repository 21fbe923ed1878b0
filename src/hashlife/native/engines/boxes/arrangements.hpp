// Lists the patterns of a small box, each once up to position and symmetry.
//
// An *arrangement* of the box's cells is a number, in which bit x + width * y is the cell (x, y).
// A pattern is listed as the least of all the arrangements that show it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace hashlife::boxes {

/// The map that takes the cells (1, 0) and (0, 1) to these two.
struct Symmetry {
    int east_x, east_y, south_x, south_y;

    int x_of(int x, int y) const { return x * east_x + y * south_x; }
    int y_of(int x, int y) const { return x * east_y + y * south_y; }
    bool is_identity() const { return east_x == 1 && east_y == 0 && south_x == 0 && south_y == 1; }
    /// Whether it is a symmetry of the square grid, and not only of the sheared hexagonal one.
    bool is_square() const { return east_x * east_y == 0 && south_x * south_y == 0; }
};

class Arrangements {
public:
    /// The box has at most 64 cells. With `keeps_population`, an arrangement is followed by the
    /// next that has as many cells.
    Arrangements(int width, int height, bool keeps_population,
                 const std::vector<Symmetry>& symmetries);

    int width() const { return width_; }
    int height() const { return height_; }

    std::uint64_t row(std::uint64_t arrangement, int y) const {
        return arrangement >> (width_ * y) & top_row_;
    }

    /// Those that are listed, among `count` arrangements from `first` on.
    std::vector<std::uint64_t> listed(std::uint64_t first, std::uint64_t count) const;

private:
    /// Where a symmetry takes some cells. Their bits wrap round the word, so that one rotation
    /// brings them into the box if they fit it.
    struct Image {
        std::uint64_t bits = 0;
        std::int16_t left = INT16_MAX, top = INT16_MAX, right = INT16_MIN, bottom = INT16_MIN;

        void add(const Image& other);
    };
    using ImagesOfByte = std::array<Image, 256>;

    bool is_listed(std::uint64_t arrangement) const;

    int width_, height_;
    bool keeps_population_;
    std::uint64_t top_row_, left_column_ = 0;
    /// For each symmetry but the identity, and for each byte of an arrangement.
    std::vector<std::vector<ImagesOfByte>> images_;
};

}  // namespace hashlife::boxes
