// Splits periodic cells into objects that need nothing from each other.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "engines/tiles/islands.hpp"

namespace hashlife {

/// A cell's next state, by the arrangement of its neighbours + 256 * its own state: from the first
/// generation, and from the second.
using Transitions = std::array<std::string_view, 2>;

/// A live cell belongs with all that were around it a generation before. Beyond that, groups belong
/// together only where one of them alone would bring to life a cell that stays dead.
///
/// The cells must have the same shape again after `period` generations.
std::vector<Island> objects(const Store& store, const Tree& tree, Transitions transitions,
                            std::uint64_t period);

/// The cells `window` generations later, grouped in the same way by what they have needed in that
/// time. They need not be periodic. If there is a `shift`, a cell also belongs with the one that
/// was that far back at the start, if there was one.
std::vector<Island> lineages(const Store& store, const Tree& tree, Transitions transitions,
                             std::uint64_t window, std::optional<Point> shift);

}  // namespace hashlife
