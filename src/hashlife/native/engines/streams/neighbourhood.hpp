// Finds the ships in one leaf of a tree.
//
// A *cluster* is a group of cells that are linked by contact. It may cross the edges of leaves, so
// a walk down the tree takes the eight neighbours of each square along.
#pragma once

#include <vector>

#include "engines/streams/catalogue.hpp"
#include "store/store.hpp"

namespace hashlife::streams {

/// A square in the middle of eight others of its level.
struct Neighbourhood {
    Id squares[3][3];  // by row and column
    Vector corner;     // of the middle one
    int level;

    /// A square with nothing around it.
    static Neighbourhood alone(Id square, Vector corner, int level) {
        return {{{}, {kEmpty, square, kEmpty}, {}}, corner, level};
    }

    /// One quadrant of such a square.
    static Neighbourhood within(const Quad& square, Vector corner, int level, int quadrant);

    Id middle() const { return squares[1][1]; }
    Rectangle box() const {
        return Rectangle::at(corner, std::int64_t{1} << level, std::int64_t{1} << level);
    }

    /// The neighbourhood of one quadrant of the middle square.
    Neighbourhood part(const Store& store, int quadrant) const;
};

/// Returns whether every cluster with a cell in the middle leaf is a ship. On the way, it appends
/// the ships whose first cell in reading order is there, so each ship of a tree is found once.
bool find_ships(const Store& store, const Neighbourhood& leaves, Catalogue& catalogue,
                std::vector<Ship>& ships);

}  // namespace hashlife::streams
