#include "codec/codecs.hpp"
#include "tree/builder.hpp"
#include "tree/rows.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kLineLength = 70;

/// Takes runs of 'b' and 'o' with a count of one digit or none, which is nearly all of a large
/// file. Whether a count is there cannot be predicted, so that is settled by arithmetic, not a
/// branch.
void take_plain_runs(Scanner& scanner, Builder& builder) {
    const char* const text = scanner.text.data();
    std::size_t at = scanner.at;
    while (at + 1 < scanner.text.size()) {
        const unsigned extra = unsigned(text[at] - '1');
        const bool counted = extra < 9;
        const char symbol = text[at + counted];
        const bool live = symbol == 'o';
        if (symbol - live * ('o' - 'b') != 'b') break;
        builder.run(live, 1 + (extra & -unsigned(counted)));
        at += 1 + counted;
    }
    scanner.at = at;
}

/// A line may break anywhere in a count, but "3 4o" is more likely a slip than 34 cells.
std::uint64_t take_count(Scanner& scanner) {
    if (!is_digit(scanner.peek())) return 1;
    const std::size_t begin = scanner.at;
    std::uint64_t count = 0;
    while (is_digit(scanner.peek())) {
        count = scanner.add_digit(count, begin);
        ++scanner.at;
        if (is_digit(scanner.peek())) continue;
        scanner.skip_blanks();
        if (scanner.peek() != '\n') break;
        scanner.skip_space();
    }
    if (count == 0) throw DecodeError(begin, "a run cannot have a count of 0");
    return count;
}

unsigned take_state(Scanner& scanner) {
    const auto is_capital = [](char c) { return c >= 'A' && c <= 'X'; };
    const char symbol = scanner.peek();
    unsigned state = 0;
    if (is_capital(symbol)) {
        state = symbol - 'A' + 1;
    } else if (symbol >= 'p' && symbol <= 'y' && is_capital(scanner.peek(1))) {
        ++scanner.at;
        state = 24 * (symbol - 'p' + 1) + (scanner.peek() - 'A' + 1);
    } else if (symbol >= 'o' && symbol <= 'y') {
        state = 1;
    } else if (symbol != 'b' && symbol != '.') {
        scanner.unexpected("'b', 'o', '$' or '!'");
    }
    ++scanner.at;
    return state;
}

/// Writes items, and breaks lines between them.
class RleWriter {
public:
    explicit RleWriter(Output& output) : output_(output) {}

    void put(std::uint64_t count, char symbol) {
        char* const begin = output_.reserve(Output::kNumberRoom + 2);
        char* end = begin;
        if (count < 10) {
            *end = char('0' + count);
            end += count > 1;
        } else {
            end = std::to_chars(begin, begin + Output::kNumberRoom, count).ptr;
        }
        *end++ = symbol;
        line_ += end - begin;
        if (line_ > kLineLength) {
            line_ = end - begin;
            std::copy_backward(begin, end, end + 1);
            *begin = '\n';
            ++end;
        }
        output_.advance_to(end);
    }

private:
    Output& output_;
    std::size_t line_ = 0;
};

}  // namespace

Tree decode_rle(Store& store, std::string_view text, bool history) {
    Builder builder(store);
    Scanner scanner{text};
    for (Ticker ticker;; ticker.tick()) {
        take_plain_runs(scanner, builder);
        if (!scanner.skip_space()) break;
        const std::size_t begin = scanner.at;
        const std::uint64_t count = take_count(scanner);
        if (scanner.done()) break;
        if (scanner.peek() == '$') {
            ++scanner.at;
            builder.down(count);
        } else {
            const std::size_t symbol = scanner.at;
            builder.run(is_live_state(take_state(scanner), history, symbol), count);
        }
        if (std::max(builder.x(), builder.y()) >= kNumberLimit) {
            throw DecodeError(begin, "an RLE pattern must be under 10^18 cells wide and high");
        }
    }
    return builder.finish();
}

void encode_rle(const Store& store, const Tree& tree, Output& output) {
    RleWriter writer(output);
    std::uint64_t cursor_x = 0, cursor_y = 0;
    for_each_run(store, tree, [&](std::uint64_t x, std::uint64_t y, std::uint64_t length) {
        if (y != cursor_y) {
            writer.put(y - cursor_y, '$');
            cursor_x = 0;
            cursor_y = y;
        }
        if (x != cursor_x) writer.put(x - cursor_x, 'b');
        writer.put(length, 'o');
        cursor_x = x + length;
    });
    writer.put(1, '!');
    output.put('\n');
}

}  // namespace hashlife
