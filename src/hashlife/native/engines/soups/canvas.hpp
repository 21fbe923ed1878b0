// A rectangle of a soup as a plain bitmap, in which every cell is worked out at each generation.
#pragma once

#include <cstring>
#include <optional>
#include <span>

#include "engines/soups/patch.hpp"
#include "kernel/kernel.hpp"
#include "support/block.hpp"

namespace hashlife::soups {

/// Eight rows of eight cells, a byte to a row.
using Square = std::uint64_t;
inline constexpr int kSquareSide = 8;

class Canvas {
public:
    /// So many rows above and below the area can be read, and so many columns beside it.
    static constexpr int kSpareRows = 3, kSpareColumns = 64;

    explicit Canvas(const Kernel& kernel) : kernel_(kernel) {}

    /// Becomes blank, with room for at least that area.
    void reset(const Area& area);
    void copy(const Canvas& other);
    const Area& extent() const { return area_; }

    /// The 64 cells of row y from column x on.
    std::uint64_t cells_at(int x, int y) const {
        const std::uint64_t* const west = word(x, y);
        const int skipped = (x - area_.left) & 63;
        return west[0] >> skipped | west[1] << 1 << (63 - skipped);
    }

    /// Makes live those of the 64 cells from (x, y) on whose bits are set.
    void draw(int x, int y, std::uint64_t cells) {
        std::uint64_t* const west = word(x, y);
        const int skipped = (x - area_.left) & 63;
        west[0] |= cells << skipped;
        west[1] |= cells >> 1 >> (63 - skipped);
    }

    /// Draws the cells that a grid or another canvas has in an area.
    template <class Source>
    void draw(const Source& source, const Area& area) {
        const Area part = area.within(source.extent());
        for (int x = part.left; x < part.right; x += kTileWidth) {
            const std::uint64_t columns = low_bits(std::min(part.right - x, kTileWidth));
            for (int y = part.top; y < part.bottom; ++y)
                draw(x, y, source.cells_at(x, y) & columns);
        }
    }

    /// The opposite of `draw`.
    void erase(int x, int y, std::uint64_t cells) {
        std::uint64_t* const west = word(x, y);
        const int skipped = (x - area_.left) & 63;
        west[0] &= ~(cells << skipped);
        west[1] &= ~(cells >> 1 >> (63 - skipped));
    }

    /// The square whose corner is (x, y).
    Square square_at(int x, int y) const {
        const auto [first, stride, skipped] = bytes_at(x, y);
        Square square = 0;
        for (int row = 0; row < kSquareSide; ++row) {
            std::uint16_t cells;
            std::memcpy(&cells, first + row * stride, sizeof cells);
            square |= Square(cells >> skipped & 0xff) << kSquareSide * row;
        }
        return square;
    }

    void erase_square(int x, int y, Square square) {
        const auto [first, stride, skipped] = bytes_at(x, y);
        for (int row = 0; row < kSquareSide; ++row) {
            std::uint16_t cells;
            std::memcpy(&cells, first + row * stride, sizeof cells);
            cells &= ~((square >> kSquareSide * row & 0xff) << skipped);
            std::memcpy(first + row * stride, &cells, sizeof cells);
        }
    }

    /// Advances by a generation. Within one cell of the area's edge, the result may be wrong.
    void step(const Transition& transition);

    /// These take a canvas of the same area.
    void unite(const Canvas& other);
    bool operator==(const Canvas& other) const;

    /// The first live cell in reading order from row `top` on, as an area of one cell.
    std::optional<Area> first_cell(int top) const;

private:
    std::uint64_t* word(int x, int y) const {
        return first_ + (y - area_.top) * stride_ + ((x - area_.left) >> 6);
    }

    /// Where a cell is, in bytes. Eight cells lie in two of those, which are quicker to read.
    struct Bytes {
        std::byte* first;
        std::ptrdiff_t stride;
        int skipped;  // bits
    };
    Bytes bytes_at(int x, int y) const {
        static_assert(std::endian::native == std::endian::little);
        const int column = x - area_.left;
        auto* const row = reinterpret_cast<std::byte*>(word(area_.left, y));
        return {row + (column >> 3), 8 * stride_, column & 7};
    }

    std::span<std::uint64_t> words() const { return {first_, first_ + area_.height() * stride_}; }

    const Kernel& kernel_;
    Block<std::uint64_t> memory_;
    std::uint64_t *first_ = nullptr, *next_ = nullptr;  // of this generation, and of the next
    const std::uint64_t* masks_ = nullptr;
    Area area_{};
    int stride_ = 0;  // in words
};

}  // namespace hashlife::soups
