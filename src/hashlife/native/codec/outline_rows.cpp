#include "codec/outline_rows.hpp"

#include <cstdlib>

namespace hashlife {
namespace {

void append_figure(std::string& text, std::int64_t figure, std::size_t width, bool groups_digits) {
    std::array<char, 32> characters;
    char* const end = characters.data() + characters.size();
    char* first = end;
    std::int64_t left = std::abs(figure);
    for (int digits = 0; digits == 0 || left != 0; ++digits, left /= 10) {
        if (groups_digits && digits != 0 && digits % 3 == 0) *--first = ',';
        *--first = char('0' + left % 10);
    }
    if (figure < 0) *--first = '-';
    const std::size_t length = end - first;
    if (length < width) text.append(width - length, ' ');
    text.append(first, length);
}

}  // namespace

std::string encode_outlines(const Outlines& outlines, std::int64_t generation, std::int64_t every,
                            const RowLayout& layout) {
    std::string text;
    for (const auto& [population, x, y, width, height] : outlines.figures) {
        const std::array figures{generation, population, x, y, width, height};
        for (const auto& [words, index, column] :
             population != 0 ? layout.with_cells : layout.without_cells) {
            text += words;
            if (index < figures.size()) {
                append_figure(text, figures[index], column, layout.groups_digits);
            }
        }
        generation += every;
    }
    return text;
}

}  // namespace hashlife
