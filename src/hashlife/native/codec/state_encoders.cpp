// Writes RLE and macrocells with more than two states. Both walk all the StateTrees side by side.
#include <array>
#include <unordered_map>

#include "codec/codecs.hpp"
#include "codec/macrocell_walk.hpp"
#include "codec/row_walk.hpp"
#include "tree/quad_map.hpp"

namespace hashlife {
namespace {

/// The state of cell x, given the same row of a leaf in each of `count` trees.
unsigned state_in(const Each<std::uint32_t>& words, std::size_t count, int x) {
    unsigned bits = 0;
    for (std::size_t index = 0; index < count; ++index) bits |= (words[index] >> x & 1) << index;
    return (bits + 1) / 2;  // the inverse of tree_bits()
}

class StateRleEncoder : public PieceEncoder {
public:
    StateRleEncoder(const StateTrees& trees, Output& output)
        : rows_(trees), output_(output), count_(trees.size()) {}

    bool write_piece(const Store& store) override {
        const bool is_last = rows_.resume(
            store, [&](const Each<Band>& leaves, std::uint64_t y, std::uint64_t& column) {
                return write_row(store, leaves, y, column);
            });
        if (!is_last) return false;
        put_run();
        put(1, "!");
        output_.put('\n');
        return true;
    }

private:
    bool write_row(const Store& store, const Each<Band>& leaves, std::uint64_t y,
                   std::uint64_t& column) {
        Each<BandReader> readers;
        for (std::size_t index = 0; index < count_; ++index)
            readers[index] = BandReader(leaves[index]);
        while (column != BandReader::kNever) {
            ticker_.tick();
            Each<std::uint32_t> words{};
            std::uint64_t end = BandReader::kNever;
            for (std::size_t index = 0; index < count_; ++index) {
                words[index] = store.leaves[readers[index].at(column)].rows[y % kLeafSide];
                end = std::min(end, readers[index].next_change(column));
            }
            column = words[0] == 0 ? end : write_words(words, column, end, y);
            if (should_pause(output_, leaves[0])) return false;
        }
        return true;
    }

    /// The words from `column` up to `end` are all the same. This writes the first, or all if they
    /// are one run, and returns the column after those.
    std::uint64_t write_words(const Each<std::uint32_t>& words, std::uint64_t column,
                              std::uint64_t end, std::uint64_t y) {
        const std::uint64_t left = column * kLeafSide;
        std::uint32_t starts = 1;  // the cells that start a run
        for (const std::uint32_t word : words) starts |= word ^ word << 1;
        if (starts == 1) {
            add_run(left, y, (end - column) * kLeafSide, state_in(words, count_, 0));
            return end;
        }
        while (starts != 0) {
            const int x = std::countr_zero(starts);
            starts &= starts - 1;
            if (const unsigned state = state_in(words, count_, x))
                add_run(left + x, y, std::countr_zero(starts) - x, state);
        }
        return column + 1;
    }

    void add_run(std::uint64_t x, std::uint64_t y, std::uint64_t length, unsigned state) {
        if (x != x_ || y != y_ || state != state_) {
            put_run();
            put(y - y_, "$");
            put(y == y_ ? x - x_ : x, ".");
        }
        x_ = x + length;
        y_ = y;
        state_ = state;
        length_ += length;
    }

    void put_run() {
        const unsigned prefix = (state_ - 1) / kStateLetters;
        const char symbol[] = {char('p' + prefix - 1), char('A' + (state_ - 1) % kStateLetters)};
        put(std::exchange(length_, 0), std::string_view(symbol, 2).substr(prefix == 0));
    }

    void put(std::uint64_t count, std::string_view symbol) {
        if (count == 0) return;
        char item[Output::kNumberRoom + 2];
        char* end = count == 1 ? item : std::to_chars(item, item + Output::kNumberRoom, count).ptr;
        for (const char c : symbol) *end++ = c;
        const std::size_t size = end - item;
        line_length_ += size;
        if (line_length_ > kRleLineLength) {
            output_.put('\n');
            line_length_ = size;
        }
        char* const to = output_.reserve(sizeof item);
        std::memcpy(to, item, sizeof item);  // a copy of a fixed size needs no call
        output_.advance_to(to + size);
    }

    RowWalk rows_;
    Output& output_;
    Ticker ticker_;
    std::size_t count_, line_length_ = 0;
    std::uint64_t x_ = 0, y_ = 0;  // the next cell
    std::uint64_t length_ = 0;     // of the run before it, which is not yet written
    unsigned state_ = 1;
};

class StateMacrocellWriter : public MacrocellWalk<StateMacrocellWriter, Each<Id>> {
public:
    StateMacrocellWriter(const Store& store, const StateTrees& trees, Output& output)
        : MacrocellWalk(roots_of(trees), trees[0].level, output),
          store_(store),
          count_(trees.size()) {}

private:
    friend MacrocellWalk;

    struct HashOfIds {
        std::size_t operator()(const Each<Id>& ids) const {
            std::uint32_t sum = 0;
            for (const Id id : ids) sum = hash_words(sum, id);
            return sum;
        }
    };

    static bool is_empty(const Each<Id>& ids) { return ids[0] == kEmpty; }

    const std::uint32_t* number_of(const Each<Id>& ids) const {
        const auto found = written_.find(ids);
        return found == written_.end() ? nullptr : &found->second;
    }

    void remember(const Each<Id>& ids, std::uint32_t number) { written_[ids] = number; }

    Each<Id> child_of(Each<Id> ids, int quadrant) const {
        for (Id& id : ids) id = store_.quads[id][quadrant];
        return ids;
    }

    /// Starts from the states of the cells, and halves that grid into the numbers of its nodes.
    std::uint32_t write_leaf(const Each<Id>& ids) {
        std::uint32_t grid[kLeafSide][kLeafSide] = {};
        for (int y = 0; y < kLeafSide; ++y) {
            Each<std::uint32_t> words;
            for (std::size_t index = 0; index < count_; ++index)
                words[index] = store_.leaves[ids[index]].rows[y];
            for (std::uint32_t rest = words[0]; rest != 0; rest &= rest - 1)
                grid[y][std::countr_zero(rest)] = state_in(words, count_, std::countr_zero(rest));
        }
        for (int level = 1; level <= kLeafLevel; ++level) {
            QuadMap& known = level == 1 ? nodes_of_states_ : small_nodes_;
            for (int y = 0; y < kLeafSide >> level; ++y) {
                const std::uint32_t *north = grid[2 * y], *south = grid[2 * y + 1];
                for (int x = 0; x < kLeafSide >> level; ++x) {
                    grid[y][x] = write_if_new(
                        known, level,
                        {north[2 * x], north[2 * x + 1], south[2 * x], south[2 * x + 1]});
                }
            }
        }
        return grid[0][0];
    }

    const Store& store_;
    std::size_t count_;
    std::unordered_map<Each<Id>, std::uint32_t, HashOfIds> written_;
    QuadMap nodes_of_states_, small_nodes_;
};

}  // namespace

std::unique_ptr<PieceEncoder> state_rle_encoder(const StateTrees& trees, Output& output) {
    return std::make_unique<StateRleEncoder>(trees, output);
}

void encode_state_macrocell(const Store& store, const StateTrees& trees, Output& output) {
    StateMacrocellWriter(store, trees, output).write_piece(store);
}

std::unique_ptr<PieceEncoder> state_macrocell_encoder(const Store& store, const StateTrees& trees,
                                                      Output& output) {
    return std::make_unique<StateMacrocellWriter>(store, trees, output);
}

}  // namespace hashlife
