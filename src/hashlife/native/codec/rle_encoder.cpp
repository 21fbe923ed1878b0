// A row is written eight cells at a time. The runs that lie wholly among the eight come ready
// spelled from a table, so only the one that reaches into them from the west has to be counted.
#include <array>

#include "codec/codecs.hpp"
#include "codec/row_walk.hpp"

namespace hashlife {
namespace {

/// Writes one item, such as "12o", and returns its end.
constexpr char* spell(char* to, std::uint64_t count, char symbol) {
    if (count < 10) {
        *to = char('0' + count);
        to += count > 1;
    } else {
        to = std::to_chars(to, to + Output::kNumberRoom, count).ptr;
    }
    *to = symbol;
    return to + 1;
}

constexpr char symbol_of(bool live) { return "bo"[live]; }

/// Eight cells that follow a run: those that finish it, whole runs, and the start of another.
struct Octet {
    char text[8];  // of the whole runs
    std::uint8_t text_length, first_cells, last_cells;
};

/// By the cells, the first in bit 1, and in bit 0 the state of the run before them.
constexpr auto kOctets = [] {
    std::array<Octet, 512> octets{};
    for (unsigned cells = 0; cells < octets.size(); ++cells) {
        Octet& octet = octets[cells];
        unsigned edges = (cells ^ cells >> 1) & 0xff;
        if (edges == 0) continue;
        int begin = octet.first_cells = std::countr_zero(edges);
        char* end = octet.text;
        while ((edges &= edges - 1) != 0) {
            const int next = std::countr_zero(edges);
            end = spell(end, next - begin, symbol_of(cells >> next & 1));
            begin = next;
        }
        octet.text_length = end - octet.text;
        octet.last_cells = 8 - begin;
    }
    return octets;
}();

/// Gathers items as one long line, and now and then breaks that up into the output.
class RleWriter {
public:
    explicit RleWriter(Output& output) : output_(output) {}

    /// Moves to a cell that is not before the last one added.
    void skip_to(std::uint64_t x, std::uint64_t y) {
        if (y != y_) {
            end_row();
            put(y - std::exchange(y_, y), '$');
        }
        if (x != x_) add_run(false, x - x_);
    }

    void add_run(bool live, std::uint64_t length) {
        if (live != live_ && length_ != 0) put(std::exchange(length_, 0), symbol_of(live_));
        live_ = live;
        length_ += length;
        x_ += length;
    }

    void add_word(std::uint32_t word) {
        if (length_ == 0) live_ = word & 1;
        std::uint64_t cells = std::uint64_t(word) << 1 | live_, length = length_;
        char* end = end_;
        for (int part = 0; part < 4; ++part, cells >>= 8) {
            const Octet& octet = kOctets[cells % kOctets.size()];
            if (octet.last_cells == 0) {
                length += 8;
                continue;
            }
            end = spell(end, length + octet.first_cells, symbol_of(cells & 1));
            std::memcpy(end, octet.text, sizeof octet.text);
            end += octet.text_length;
            length = octet.last_cells;
        }
        live_ = cells & 1;
        length_ = length;
        x_ += kLeafSide;
        advance_to(end);
    }

    void finish() {
        end_row();
        put(1, '!');
        break_lines();
        put_line(items_, end_);
    }

private:
    static constexpr std::size_t kGathered = 4096, kMostAtOnce = 128;

    void end_row() {
        if (live_) put(length_, 'o');
        live_ = false;
        length_ = x_ = 0;
    }

    void put(std::uint64_t count, char symbol) { advance_to(spell(end_, count, symbol)); }

    void advance_to(char* end) {
        end_ = end;
        if (end_ > items_ + kGathered) break_lines();
    }

    /// Leaves the last line, which may have room for more.
    void break_lines() {
        char* begin = items_;
        while (std::size_t(end_ - begin) > kRleLineLength) {
            char* end = begin + kRleLineLength;
            while (is_digit(end[-1])) --end;
            put_line(std::exchange(begin, end), end);
        }
        std::memmove(items_, begin, end_ - begin);
        end_ -= begin - items_;
    }

    void put_line(const char* begin, const char* end) {
        output_.advance_to(std::copy(begin, end, output_.reserve(end - begin)));
        output_.put('\n');
    }

    Output& output_;
    char items_[kGathered + kMostAtOnce];
    char* end_ = items_;
    std::uint64_t x_ = 0, y_ = 0;  // the next cell
    std::uint64_t length_ = 0;     // of the run before it, which is not yet written
    bool live_ = false;
};

class TwoStateRleEncoder : public PieceEncoder {
public:
    TwoStateRleEncoder(const Tree& tree, Output& output)
        : rows_({tree}), output_(output), writer_(output) {}

    bool write_piece(const Store& store) override {
        const bool is_last = rows_.resume(
            store, [&](const Each<Band>& leaves, std::uint64_t y, std::uint64_t& column) {
                return write_row(store, leaves[0], y, column);
            });
        if (is_last) writer_.finish();
        return is_last;
    }

private:
    bool write_row(const Store& store, const Band& band, std::uint64_t y, std::uint64_t& next) {
        const std::uint64_t first = next;
        for (const Stretch& leaves : band) {
            const std::uint32_t word = store.leaves[leaves.value].rows[y % kLeafSide];
            if (word == 0 || leaves.end <= first) continue;
            std::uint64_t column = std::max(leaves.begin, first);
            writer_.skip_to(column * kLeafSide, y);
            while (column < leaves.end) {
                ticker_.tick();
                if (word == ~0u) {
                    writer_.add_run(true, (leaves.end - column) * kLeafSide);
                    column = leaves.end;
                } else {
                    writer_.add_word(word);
                    ++column;
                }
                if (should_pause(output_, band)) {
                    next = column;
                    return false;
                }
            }
        }
        return true;
    }

    RowWalk rows_;
    Output& output_;
    RleWriter writer_;
    Ticker ticker_;
};

}  // namespace

std::unique_ptr<PieceEncoder> two_state_rle_encoder(const Tree& tree, Output& output) {
    return std::make_unique<TwoStateRleEncoder>(tree, output);
}

}  // namespace hashlife
