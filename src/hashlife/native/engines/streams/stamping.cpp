#include "engines/streams/stamping.hpp"

#include <bit>
#include <span>

#include "tree/geometry.hpp"

namespace hashlife::streams {
namespace {

constexpr std::size_t kPiecesAtATime = 4096;

/// The part of a ship that lies in one leaf.
struct Piece {
    Vector leaf;  // its corner
    const Phase* phase;
    int x, y;  // of the ship's corner, measured from the leaf's

    void flip(Leaf& cells) const {
        for (int row = std::max(y, 0); row < std::min(y + phase->height, kLeafSide); ++row) {
            const std::uint32_t bits = phase->shape.rows[row - y];
            cells.rows[row] ^= x < 0 ? bits >> -x : bits << x;
        }
    }
};

void cut_into_pieces(const Ship& ship, std::vector<Piece>& pieces) {
    const Rectangle box = ship.box();
    for (std::int64_t y = box.y.low & -kLeafSide; y <= box.y.high; y += kLeafSide) {
        for (std::int64_t x = box.x.low & -kLeafSide; x <= box.x.high; x += kLeafSide) {
            pieces.push_back({{x, y}, ship.phase, int(box.x.low - x), int(box.y.low - y)});
        }
    }
}

/// Puts the pieces that are `before` first, and returns them and the others.
template <class Predicate>
std::pair<std::span<Piece>, std::span<Piece>> split(std::span<Piece> pieces, Predicate before) {
    const auto middle = std::partition(pieces.begin(), pieces.end(), before);
    return {{pieces.begin(), middle}, {middle, pieces.end()}};
}

Id flip(Store& store, Id square, Vector corner, int level, std::span<Piece> pieces,
        Ticker& ticker) {
    if (pieces.empty()) return square;
    ticker.tick();
    if (level == kLeafLevel) {
        Leaf cells = store.leaves[square];
        for (const Piece& piece : pieces) piece.flip(cells);
        return store.leaf(cells);
    }
    const Vector centre = quadrant_corner(corner, level, 3);
    const auto is_west = [&](const Piece& piece) { return piece.leaf.x < centre.x; };
    const auto is_north = [&](const Piece& piece) { return piece.leaf.y < centre.y; };
    const auto [north, south] = split(pieces, is_north);
    const auto [nw, ne] = split(north, is_west);
    const auto [sw, se] = split(south, is_west);

    const Quad children = store.quads[square];
    const auto part = [&](int quadrant, std::span<Piece> its_pieces) {
        return flip(store, children[quadrant], quadrant_corner(corner, level, quadrant), level - 1,
                    its_pieces, ticker);
    };
    return store.quad({part(0, nw), part(1, ne), part(2, sw), part(3, se)});
}

}  // namespace

int level_around(std::int64_t radius) { return std::bit_width(std::uint64_t(radius)) + 1; }

Tree stamp(Store& store, const Tree& tree, const std::vector<Ship>& ships, Time time) {
    int level = tree.level;
    for (const Ship& ship : ships) {
        level = std::max(level, level_around(ship.after(time).box().radius()));
    }
    Id root = pad(store, tree, level).id();
    std::vector<Piece> pieces;
    Ticker ticker;
    for (const Ship& ship : ships) {
        cut_into_pieces(ship.after(time), pieces);
        if (pieces.size() < kPiecesAtATime && &ship != &ships.back()) continue;
        root = flip(store, root, centred_corner(level), level, pieces, ticker);
        pieces.clear();
    }
    return store.keep(root, level);
}

}  // namespace hashlife::streams
