#include "tree/rows.hpp"

#include <optional>

#include "codec/codecs.hpp"
#include "tree/builder.hpp"

namespace hashlife {

Tree decode_rows(Store& store, std::string_view text) {
    Builder builder(store);
    Ticker ticker;
    std::optional<std::size_t> indent;
    for (Scanner scanner{text}; scanner.at < text.size(); ++scanner.at, ticker.tick()) {
        const std::size_t row_begin = scanner.at;
        scanner.skip_blanks();
        if (scanner.peek() != '\n') {
            if (!indent) indent = scanner.at - row_begin;
            if (indent != scanner.at - row_begin) {
                throw DecodeError(row_begin,
                                  "this row is not indented like the first; write '.' for a dead "
                                  "cell, not a space");
            }
        }
        for (;; ++scanner.at) {
            const char cell = scanner.peek();
            const bool live = (cell == 'O') | (cell == 'o') | (cell == '*');
            if (live + (cell == '.') == 0) break;
            builder.run(live, 1);
        }
        const std::size_t row_end = scanner.at;
        scanner.skip_blanks();
        if (scanner.peek() != '\n')
            Scanner{text, row_end}.unexpected("'.' for a dead cell or 'O' for a live one");
        builder.down(1);
    }
    return builder.finish();
}

void encode_rows(const Store& store, const Tree& tree, char live, std::uint64_t width,
                 Output& output) {
    std::uint64_t cursor_x = 0, cursor_y = 0;
    const auto end_row = [&] {
        output.put('.', std::max(width, cursor_x) - cursor_x);
        output.put('\n');
        cursor_x = 0;
        ++cursor_y;
    };
    Ticker ticker;
    for_each_run(store, tree, [&](std::uint64_t x, std::uint64_t y, std::uint64_t length) {
        for (; cursor_y < y; ticker.tick()) end_row();
        output.put('.', x - cursor_x);
        output.put(live, length);
        cursor_x = x + length;
    });
    if (cursor_x != 0) end_row();
}

}  // namespace hashlife
