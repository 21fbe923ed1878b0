#include "engines/streams/neighbourhood.hpp"

#include <bit>

namespace hashlife::streams {
namespace {

/// The cluster around one cell of the middle leaf, in a 64x64 window with that cell at its centre.
class Cluster {
public:
    Cluster(const Store& store, const Neighbourhood& leaves, int x, int y)
        : store_(store), leaves_(leaves), seed_x_(x), seed_y_(y) {
        rows_[kCentre] = columns_ = std::uint64_t{1} << kCentre;
        for (bool has_grown = true; has_grown && !too_large();) has_grown = spread();
    }

    /// If so, it has not been followed to its end, and nothing else may be asked.
    bool too_large() const {
        const int width = std::bit_width(columns_) - std::countr_zero(columns_);
        return std::max(width, bottom_ - top_ + 1) > kLargestShip;
    }

    bool starts_at_seed() const {
        return top_ == kCentre && std::countr_zero(rows_[kCentre]) == kCentre;
    }

    /// Measured from the corner of the middle leaf.
    Vector corner() const {
        return {seed_x_ + std::countr_zero(columns_) - kCentre, seed_y_ + top_ - kCentre};
    }

    Leaf shape() const {
        Leaf shape{};
        for (int y = top_; y <= bottom_; ++y) {
            shape.rows[y - top_] = std::uint32_t(rows_[y] >> std::countr_zero(columns_));
        }
        return shape;
    }

    void erase_from(Leaf& middle) const {
        for (int y = top_; y <= bottom_; ++y) {
            const int row = seed_y_ + y - kCentre;
            if (row < 0 || row >= kLeafSide) continue;
            middle.rows[row] &= ~std::uint32_t(rows_[y] >> (kCentre - seed_x_));
        }
    }

private:
    static constexpr int kCentre = kLeafSide;

    /// All the live cells in a row of the window.
    std::uint64_t live_cells(int y) const {
        const Id* const across = leaves_.squares[(seed_y_ + y) / kLeafSide];
        Wide row = 0;
        for (int column = 0; column < 3; ++column) {
            const Leaf& leaf = store_.leaves[across[column]];
            row |= Wide(leaf.rows[(seed_y_ + y) % kLeafSide]) << column * kLeafSide;
        }
        return std::uint64_t(row >> seed_x_);
    }

    /// Takes in the cells that are in contact, and returns whether there were any.
    bool spread() {
        static_assert(kContact == 2);
        bool has_grown = false;
        for (int y = top_ - kContact; y <= bottom_ + kContact && !too_large(); ++y) {
            std::uint64_t near =
                rows_[y - 2] | rows_[y - 1] | rows_[y] | rows_[y + 1] | rows_[y + 2];
            near |= near << 1 | near >> 1;
            near |= near << 1 | near >> 1;
            const std::uint64_t reached = near & live_cells(y);
            if (reached == rows_[y]) continue;
            rows_[y] = reached;
            columns_ |= reached;
            top_ = std::min(top_, y);
            bottom_ = std::max(bottom_, y);
            has_grown = true;
        }
        return has_grown;
    }

    const Store& store_;
    const Neighbourhood& leaves_;
    int seed_x_, seed_y_;
    std::uint64_t rows_[2 * kCentre] = {}, columns_;
    int top_ = kCentre, bottom_ = kCentre;
};

}  // namespace

Neighbourhood Neighbourhood::within(const Quad& square, Vector corner, int level, int quadrant) {
    Neighbourhood part{{}, quadrant_corner(corner, level, quadrant), level - 1};
    for (int other = 0; other < 4; ++other) {
        part.squares[1 + other / 2 - quadrant / 2][1 + other % 2 - quadrant % 2] = square[other];
    }
    return part;
}

Neighbourhood Neighbourhood::part(const Store& store, int quadrant) const {
    Neighbourhood part{{}, quadrant_corner(corner, level, quadrant), level - 1};
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            // Its place among the 6x6 quadrants of all nine squares.
            const int x = 1 + quadrant % 2 + column, y = 1 + quadrant / 2 + row;
            part.squares[row][column] = store.quads[squares[y / 2][x / 2]][y % 2 * 2 + x % 2];
        }
    }
    return part;
}

bool find_ships(const Store& store, const Neighbourhood& leaves, Catalogue& catalogue,
                std::vector<Ship>& ships) {
    Leaf unseen = store.leaves[leaves.middle()];
    for (int y = 0; y < kLeafSide; ++y) {
        while (unseen.rows[y] != 0) {
            const Cluster cluster(store, leaves, std::countr_zero(unseen.rows[y]), y);
            if (cluster.too_large()) return false;
            const Phase* const phase = catalogue.identify(cluster.shape());
            if (phase == nullptr) return false;
            if (cluster.starts_at_seed())
                ships.push_back({leaves.corner + cluster.corner(), phase});
            cluster.erase_from(unseen);
        }
    }
    return true;
}

}  // namespace hashlife::streams
