#include "engines/streams/survey.hpp"

#include <bit>

namespace hashlife::streams {
namespace {

class Surveyor {
public:
    Surveyor(const Store& store, Catalogue& catalogue, int stride_level, std::size_t most_looks)
        : result{{}, Core(stride_level + 1)},
          store_(store),
          catalogue_(catalogue),
          block_level_(std::max(kLeafLevel, stride_level - 3)),
          most_looks_(most_looks) {}

    void visit(const Neighbourhood& square) {
        // A ship that starts in the square may stick out of it.
        const Rectangle surroundings = square.box().grown(kLargestShip);
        if (result.looks >= most_looks_) return result.core.add(surroundings);
        if (square.level > block_level_) {
            const Quad children = store_.quads[square.middle()];
            for (int quadrant = 0; quadrant < 4; ++quadrant) {
                if (children[quadrant] != kEmpty) visit(square.part(store_, quadrant));
            }
            return;
        }
        const std::size_t ships_before = result.ships.size();
        if (has_only_ships(square)) return;
        result.ships.resize(ships_before);
        result.core.add(surroundings);
        ++result.core_blocks;
    }

    Survey result;

private:
    bool has_only_ships(const Neighbourhood& square) {
        if (square.level == kLeafLevel) {
            ticker_.tick();
            return ++result.looks < most_looks_ &&
                   find_ships(store_, square, catalogue_, result.ships);
        }
        const Quad children = store_.quads[square.middle()];
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            if (children[quadrant] == kEmpty) continue;
            if (!has_only_ships(square.part(store_, quadrant))) return false;
        }
        return true;
    }

    const Store& store_;
    Catalogue& catalogue_;
    int block_level_;
    std::size_t most_looks_;
    Ticker ticker_;
};

}  // namespace

Survey survey(const Store& store, const Tree& tree, Catalogue& catalogue, Time stride,
              std::size_t most_looks) {
    Surveyor surveyor(store, catalogue, std::bit_width(std::uint64_t(stride)) - 1, most_looks);
    if (tree.id() != kEmpty) {
        surveyor.visit(Neighbourhood::alone(tree.id(), centred_corner(tree.level), tree.level));
    }
    Survey& result = surveyor.result;
    std::erase_if(result.ships, [&](const Ship& ship) { return result.core.covers(ship.box()); });
    return std::move(result);
}

}  // namespace hashlife::streams
