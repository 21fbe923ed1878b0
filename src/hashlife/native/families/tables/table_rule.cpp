#include "families/tables/table_rule.hpp"

namespace hashlife {
namespace {

constexpr int kHalf = packed_side(Packing::kBytes), kSide = 2 * kHalf, kArea = kSide * kSide;
static_assert(kSide == CellSet::kSide);

constexpr int kMostStatesInBlocks = 16;
constexpr std::uint64_t kLowNibbles = 0x0f0f0f0f0f0f0f0f, kThreeCells = 0xffffff;

/// A packed leaf, a word to a row.
struct Rows {
    std::uint64_t states[kHalf], walls[kHalf];
};

template <class Word>
Word read(const void* from) {
    Word word;
    std::memcpy(&word, from, sizeof word);
    return word;
}

template <class Word>
void write(void* to, Word word) {
    std::memcpy(to, &word, sizeof word);
}

bool has_walls(const LeafSquare& square) {
    std::uint64_t any = 0;
    for (const Leaf* leaf : square.quadrants) {
        for (const std::uint64_t row : read<Rows>(leaf).walls) any |= row;
    }
    return any != 0;
}

/// Lays out the states or the walls of four leaves as one square, a byte to a cell.
template <auto part>
void spread(const LeafSquare& square, State* cells) {
    using TwoWords = std::uint64_t __attribute__((vector_size(kSide)));
    for (int south = 0; south < 2; ++south) {
        const auto west = read<Rows>(square.quadrants[2 * south]);
        const auto east = read<Rows>(square.quadrants[2 * south + 1]);
        for (int y = 0; y < kHalf; ++y) {
            write(&cells[(south * kHalf + y) * kSide], TwoWords{(west.*part)[y], (east.*part)[y]});
        }
    }
}

}  // namespace

TableRule::TableRule(std::string identity, std::unique_ptr<const NextState> next_state)
    : PackedRule(Packing::kBytes, "table" + identity), next_state_(std::move(next_state)) {
    for (const int place : next_state_->places) {
        (place < 8 ? heeded_.first_eight : heeded_.last) |= 0xffull << place % 8 * 8;
    }
    for (const State state : next_state_->quiet_states()) quiet_.push_back(CellSet::Row{} + state);
}

void TableRule::advance(int generations, const LeafSquare* squares, Leaf* results,
                        int count) const {
    const bool has_few_states = next_state_->states <= kMostStatesInBlocks;
    for (int index = 0; index < count; ++index) {
        const LeafSquare& square = squares[index];
        const bool is_walled = has_walls(square);
        results[index] = has_few_states && !is_walled ? by_blocks(square, generations)
                                                      : by_cells(square, generations, is_walled);
    }
}

inline State TableRule::next_cell(std::uint64_t above, std::uint64_t level,
                                  std::uint64_t below) const {
    const Surroundings cells{(above | level << 24 | below << 48) & heeded_.first_eight,
                             below >> 16 & heeded_.last};
    return cells_.get(cells.first_eight, cells.last, [&] { return search(cells); });
}

State TableRule::search(Surroundings cells) const {
    State inputs[9];
    std::size_t count = 0;
    for (const int place : next_state_->places) {
        const State state = place < 8 ? cells.first_eight >> 8 * place : cells.last;
        inputs[count++] = state < next_state_->states ? state : 0;
    }
    return next_state_->of({inputs, count});
}

// A cell can change only if one of the nine around it has just done so, and in most patterns few
// have. At the start, any cell that is not in a quiet state counts as changed.
Leaf TableRule::by_cells(const LeafSquare& square, int generations, bool is_walled) const {
    alignas(CellSet::Row) State now[kArea + 1], walls[kArea];
    now[kArea] = 0;  // One more byte is read, and dropped.
    spread<&Rows::states>(square, now);
    CellSet walled;
    if (is_walled) {
        spread<&Rows::walls>(square, walls);
        walled = CellSet::where_not(walls, std::span(quiet_).first(1));
    }
    CellSet changed = CellSet::where_not(now, quiet_);
    for (int done = 0; done < generations && !changed.is_empty(); ++done) {
        struct {
            std::uint8_t at;
            State state;
        } changes[kArea], *end = changes;
        // Cells that can no longer affect the middle are left out.
        const int margin = kHalf / 2 - (generations - done - 1);
        const CellSet astir = changed.with_neighbours().inside(margin).without(walled);
        changed = astir.filter([&](int at) {
            const auto row = [&](int dy) {
                return read<std::uint32_t>(&now[at + dy * kSide - 1]) & kThreeCells;
            };
            const State next = next_cell(row(-1), row(0), row(1));
            const bool is_new = next != now[at];
            *end = {std::uint8_t(at), next};
            end += is_new;
            return is_new;
        });
        for (const auto [at, state] : std::span(changes, end)) now[at] = state;
    }
    Rows middle;
    for (int y = 0; y < kHalf; ++y) {
        const int at = (kHalf / 2 + y) * kSide + kHalf / 2;
        middle.states[y] = read<std::uint64_t>(&now[at]);
        middle.walls[y] = is_walled ? read<std::uint64_t>(&walls[at]) : 0;
    }
    return read<Leaf>(&middle);
}

// A block is 2x2 cells in two bytes, one for each column, with the upper cell in the low half. Four
// blocks give the one in their middle, so the grid of blocks moves a cell south-east at each step.
Leaf TableRule::by_blocks(const LeafSquare& square, int generations) const {
    std::uint16_t blocks[kHalf][kHalf];
    // The step starts this many cells in, so that it ends on the middle.
    const int margin = kHalf / 2 - generations;
    std::uint64_t rows[kSide][2];
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
        const auto leaf = read<Rows>(square.quadrants[quadrant]);
        for (int y = 0; y < kHalf; ++y)
            rows[quadrant / 2 * kHalf + y][quadrant % 2] = leaf.states[y];
    }
    for (int y = 0; y < kHalf - margin; ++y) {
        const auto *upper = rows[margin + 2 * y], *lower = rows[margin + 2 * y + 1];
        write(blocks[y], (read<Wide>(upper) | read<Wide>(lower) << 4) >> 8 * margin);
    }
    for (int side = kHalf - margin - 1; side >= kHalf / 2; --side) {
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const auto north = read<std::uint32_t>(&blocks[y][x]);
                const auto south = read<std::uint32_t>(&blocks[y + 1][x]);
                blocks[y][x] =
                    blocks_.get(pair(north, south), 0, [&] { return next_block(north, south); });
            }
        }
    }
    Rows middle{};
    for (int y = 0; y < kHalf; ++y) {
        middle.states[y] = read<std::uint64_t>(blocks[y / 2]) >> y % 2 * 4 & kLowNibbles;
    }
    return read<Leaf>(&middle);
}

[[gnu::noinline]] std::uint16_t TableRule::next_block(std::uint32_t north,
                                                      std::uint32_t south) const {
    const std::uint64_t rows[] = {north & kLowNibbles, north >> 4 & kLowNibbles,
                                  south & kLowNibbles, south >> 4 & kLowNibbles};
    std::uint16_t block = 0;
    for (int x = 0; x < 2; ++x) {
        const auto row = [&](int y) { return rows[y] >> 8 * x & kThreeCells; };
        for (int y = 0; y < 2; ++y) {
            block |= next_cell(row(y), row(y + 1), row(y + 2)) << (8 * x + 4 * y);
        }
    }
    return block;
}

}  // namespace hashlife
