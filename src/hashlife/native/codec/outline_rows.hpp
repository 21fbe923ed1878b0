// Writes a line for each stop of a run. Python would take longer over that than the run does.
#pragma once

#include <string>
#include <vector>

#include "tree/outline.hpp"

namespace hashlife {

/// Some text and then a figure, which is padded on the left to a width. Figure 0 is the generation,
/// 1 to 5 are those of an outline, and any other stands for none.
using RowPiece = std::tuple<std::string, std::size_t, std::size_t>;

struct RowLayout {
    std::vector<RowPiece> with_cells, without_cells;
    bool groups_digits;  // in threes, with commas
};

/// The first outline is of that generation, and each is `every` after the one before.
std::string encode_outlines(const Outlines& outlines, std::int64_t generation, std::int64_t every,
                            const RowLayout& layout);

}  // namespace hashlife
