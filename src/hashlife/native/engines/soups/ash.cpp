#include "engines/soups/ash.hpp"

#include <utility>

#include "engines/tiles/islands.hpp"
#include "kernel/word_column.hpp"

namespace hashlife::soups {
namespace {

/// An island is looked for in the 64 columns around one of its cells, and so many rows either way.
constexpr int kIslandWest = 32, kIslandRows = 64;

/// A speck is looked for in the square that starts this far west of its first cell. It must keep
/// off the rim, or it might go on outside.
constexpr int kSpeckWest = 3;
constexpr std::uint64_t kSquareRim = 0xff81'8181'8181'8181;

std::uint64_t row_of(std::uint64_t square, int y) { return square >> kSquareSide * y & 0xff; }

std::uint64_t with_neighbours(std::uint64_t square) {
    square |= square << 1 | square >> 1;
    return square | square << kSquareSide | square >> kSquareSide;
}

/// The cells of a square that are joined to `part` by a chain of neighbours.
std::uint64_t joined_to(std::uint64_t part, std::uint64_t square) {
    // Nearly every speck is whole after one turn, so the branch is predicted.
    do {
        for (int i = 0; i < 4; ++i) part = with_neighbours(part) & square;
    } while ((with_neighbours(part) & square) != part);
    return part;
}

Patch patch_of(const std::uint64_t* rows, int height) {
    Patch patch;
    patch.assign(rows, bounds_of(rows, height));
    return patch;
}

Patch patch_of(std::uint64_t square) {
    std::uint64_t rows[kSquareSide];
    for (int y = 0; y < kSquareSide; ++y) rows[y] = row_of(square, y);
    return patch_of(rows, kSquareSide);
}

}  // namespace

std::uint32_t Shapes::number_of(const Patch& shape) {
    const auto [place, is_new] = numbers_.try_emplace(shape, texts.size());
    if (!is_new) return place->second;
    std::vector<Point> cells;
    for (std::size_t y = 0; y < shape.rows.size(); ++y) {
        for (std::uint64_t row = shape.rows[y]; row != 0; row &= row - 1) {
            cells.push_back({std::int64_t(y), std::countr_zero(row)});
        }
    }
    texts.push_back(gather(cells, 1, [](std::size_t) { return 0; }).front().shape);
    return place->second;
}

bool AshSplitter::split(const Grid& grid, std::vector<std::uint32_t>& left) {
    // Cells that are back after a round cannot have strayed by more than its length.
    cells_.reset(grid.extent().grown(kRound));
    cells_.draw(grid, grid.extent());
    const bool may_have_specks = find_envelope() == 2;
    unsplit_.copy(envelope_);
    specks_.clear();
    islands_.clear();
    for (int y = cells_.extent().top; const std::optional<Area> first = unsplit_.first_cell(y);) {
        y = first->top;
        if (may_have_specks && take_speck(first->left, y)) continue;
        if (!take_island(first->left, y)) return false;
    }

    for (const Patch& island : islands_) left.push_back(shapes_.number_of(island));
    for (const auto [x, y, known] : specks_) {
        const bool is_in_an_island = (envelope_.cells_at(x, y) & 1) == 0;
        if (is_in_an_island) continue;
        auto& [cells, kind] = *known;
        if (!kind.number) kind.number = shapes_.number_of(patch_of(cells));
        left.push_back(*kind.number);
    }
    return true;
}

int AshSplitter::find_envelope() {
    envelope_.copy(cells_);
    later_.copy(cells_);
    // Nearly all ash is back after two generations, and all of it after a round.
    for (int period = 2; period <= kRound; period += 2) {
        later_.step(rule_.phases[0]);
        envelope_.unite(later_);
        later_.step(rule_.phases[1]);
        if (later_ == cells_) return period;
        envelope_.unite(later_);
    }
    return kRound;
}

bool AshSplitter::take_speck(int x, int y) {
    const int left = x - kSpeckWest;
    const Square envelope = joined_to(1 << kSpeckWest, unsplit_.square_at(left, y));
    if ((envelope & kSquareRim) != 0) return false;
    const Square cells = cells_.square_at(left, y) & envelope;
    const auto [known, is_new] = known_specks_.try_emplace(cells);
    if (is_new) known->second.envelope = speck_envelope(cells);
    if (known->second.envelope != envelope) return false;
    unsplit_.erase_square(left, y, envelope);
    specks_.push_back({x, y, &*known});
    return true;
}

/// A speck is back after two generations alone, so it holds back no birth with another's help. Its
/// lasting cells are joined and all others touch them, so engines/tiles/objects.hpp makes it one.
Square AshSplitter::speck_envelope(Square cells) const {
    constexpr int kMargin = 2;
    WordColumn column(kernel_);
    for (int y = 0; y < kSquareSide; ++y) column[kMargin + y] = row_of(cells, y) << kMargin;
    Square later[2] = {};
    for (const int time : {0, 1}) {
        column.step(rule_.phases[time], ~std::uint64_t{0}, 0, kSquareSide + 2 * kMargin);
        for (int y = -kMargin; y < kSquareSide + kMargin; ++y) {
            const std::uint64_t row = column[kMargin + y];
            if (row == 0) continue;
            if (y < 0 || y >= kSquareSide || (row & ~(0xffull << kMargin)) != 0) return 0;
            later[time] |= row >> kMargin << kSquareSide * y;
        }
    }
    const Square envelope = cells | later[0], lasting = cells & later[0];
    const Square core = joined_to(lasting & -lasting, lasting);
    return later[1] == cells && (envelope & ~with_neighbours(core)) == 0 ? envelope : 0;
}

bool AshSplitter::take_island(int x, int y) {
    const int left = x - kIslandWest;
    std::uint64_t rows[2 * kIslandRows + 1]{};
    std::uint64_t* const island = rows + kIslandRows;
    island[0] = std::uint64_t{1} << kIslandWest;
    int top = 0, bottom = 1;
    std::uint64_t columns = 0;
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (int i = top - 2; i < bottom + 2; ++i) {
            if (std::abs(i) > kIslandRows - 2) return false;
            std::uint64_t near =
                island[i - 2] | island[i - 1] | island[i] | island[i + 1] | island[i + 2];
            near |= near << 1 | near >> 1;
            near |= near << 1 | near >> 1;
            const std::uint64_t found = near & envelope_.cells_at(left, y + i);
            if (found == island[i]) continue;
            has_grown = true;
            columns |= island[i] = found;
            top = std::min(top, i);
            bottom = std::max(bottom, i + 1);
        }
    }
    const bool may_go_on_outside = columns << 62 != 0 || columns >> 62 != 0;
    if (may_go_on_outside) return false;

    for (int i = top; i < bottom; ++i) {
        envelope_.erase(left, y + i, island[i]);
        unsplit_.erase(left, y + i, island[i]);
        island[i] &= cells_.cells_at(left, y + i);
    }
    islands_.push_back(patch_of(island + top, bottom - top));
    return true;
}

}  // namespace hashlife::soups
