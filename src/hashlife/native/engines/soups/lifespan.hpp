// Finds just when a proved soup settled: one generation after the last in which it is not its ash,
// with each piece of that run backwards on its own.
//
// The grid is taken back a round at a time. In each, the soup and its ash can differ only near the
// cells that changed and near the ships, so there the two are run side by side.
#pragma once

#include "engines/soups/canvas.hpp"
#include "engines/soups/ships.hpp"

namespace hashlife::soups {

class LifespanFinder {
public:
    LifespanFinder(const Rule& rule, const Kernel& kernel)
        : rule_(rule), soup_(kernel), ash_(kernel), expected_(kernel) {}

    /// The grid must be asleep, with the cells `ash`, and have a diary. It is of no use afterwards.
    /// There is no answer if the diary does not go back far enough.
    std::optional<int> find(Grid& grid, const Fleet& fleet, const Canvas& ash);

private:
    /// The last generation of the round in which the soup is not its ash, if there is one.
    std::optional<int> last_difference(int round);

    const Rule& rule_;
    Canvas soup_, ash_, expected_;
    /// The ships that are aside in this round but come back, and those that are yet to escape.
    std::vector<Ship> returning_, escaping_;
};

}  // namespace hashlife::soups
