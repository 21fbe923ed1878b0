// Splits the cells of a sleeping grid into shapes, each of which is some whole objects.
//
// An *island* is a connected part of the *envelope*, which is every cell that is live at some time.
// Cells up to two apart connect, as in engines/tiles/islands.hpp. Islands come in endless variety,
// and each new one has to be split into objects. But most are only a few *specks*: small objects
// that do not touch, and that plainly need nothing from each other. Such an island is given as its
// specks, of which there are few kinds.
#pragma once

#include <string>
#include <unordered_map>

#include "engines/soups/canvas.hpp"
#include "engines/soups/grid.hpp"

namespace hashlife::soups {

/// Numbers the different shapes, in the order in which they are met.
class Shapes {
public:
    std::uint32_t number_of(const Patch& shape);

    /// Each as in engines/tiles/islands.hpp.
    std::vector<std::string> texts;

private:
    std::unordered_map<Patch, std::uint32_t, Patch::Hash> numbers_;
};

class AshSplitter {
public:
    AshSplitter(const Rule& rule, const Kernel& kernel, Shapes& shapes)
        : rule_(rule), kernel_(kernel), shapes_(shapes) {}

    /// Adds the number of each shape to `left`, unless an island is too large to split off.
    bool split(const Grid& grid, std::vector<std::uint32_t>& left);

    /// All the cells that were last split.
    const Canvas& cells() const { return cells_; }

private:
    struct SpeckKind {
        Square envelope;  // when it is run alone, or 0 if it is no speck
        std::optional<std::uint32_t> number;
    };
    using KnownSpeck = std::pair<const Square, SpeckKind>;

    struct Speck {
        int x, y;  // the first cell of its envelope
        KnownSpeck* kind;
    };

    /// Returns the period, or a multiple of it.
    int find_envelope();

    /// These take out of `unsplit_` what its first cell, (x, y), belongs to, if they can.
    bool take_speck(int x, int y);
    bool take_island(int x, int y);

    Square speck_envelope(Square cells) const;

    const Rule& rule_;
    const Kernel& kernel_;
    Shapes& shapes_;
    Canvas cells_{kernel_}, later_{kernel_};
    /// The envelope without the islands that are taken, and without the specks too.
    Canvas envelope_{kernel_}, unsplit_{kernel_};
    std::vector<Speck> specks_;
    std::vector<Patch> islands_;
    std::unordered_map<Square, SpeckKind> known_specks_;
};

}  // namespace hashlife::soups
