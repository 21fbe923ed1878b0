// What the decoders and encoders of all formats share.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstring>
#include <string>
#include <string_view>

#include "support/block.hpp"
#include "support/errors.hpp"

namespace hashlife {

/// Numbers in a file have at most this many digits, so sums of a few cannot overflow.
inline constexpr int kMostDigits = 18;
inline constexpr std::uint64_t kNumberLimit = 1'000'000'000'000'000'000;

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_blank(char c) { return c == ' ' || c == '\t'; }

/// A position in text that is being decoded. Lines end in '\n' alone.
struct Scanner {
    std::string_view text;
    std::size_t at = 0;

    bool done() const { return at == text.size(); }
    /// The end of the text reads as the end of a line.
    char peek(std::size_t ahead = 0) const {
        return at + ahead < text.size() ? text[at + ahead] : '\n';
    }

    void skip_blanks() {
        while (is_blank(peek())) ++at;
    }

    /// Skips to the next thing on any line, and returns whether there is one.
    bool skip_space() {
        while (!done() && (is_blank(peek()) || peek() == '\n')) ++at;
        return !done();
    }

    void expect_line_end() {
        skip_blanks();
        if (peek() != '\n') unexpected("the end of the line");
    }

    std::uint64_t number(const char* expected) {
        if (!is_digit(peek())) unexpected(expected);
        const std::size_t begin = at;
        std::uint64_t value = 0;
        for (; is_digit(peek()); ++at) value = add_digit(value, begin);
        return value;
    }

    /// `value` with the next character, a digit, appended. The number began at `begin`.
    std::uint64_t add_digit(std::uint64_t value, std::size_t begin) const {
        value = 10 * value + (peek() - '0');
        if (value < kNumberLimit) return value;
        throw DecodeError(begin,
                          "a number may have at most " + std::to_string(kMostDigits) + " digits");
    }

    /// The caller replaces "{found}" with the character at the offset, which may not be ASCII.
    [[noreturn]] void unexpected(const std::string& expected) const {
        throw DecodeError(at, "expected " + expected + ", found {found}");
    }
};

/// Text that is being written, up to a limit.
class Output {
public:
    /// An encoder that can pause does so once the text is a little over `piece_size`.
    explicit Output(std::size_t limit, std::size_t piece_size = SIZE_MAX / 2)
        : limit_(limit), piece_size_(piece_size) {}

    std::size_t piece_size() const { return piece_size_; }
    void clear() { size_ = 0; }

    std::string_view text() const { return {buffer_.data(), size_}; }

    /// Where the text goes on, with room for `count` characters. Follow this with advance_to().
    char* reserve(std::size_t count) {
        if (size_ + count > buffer_.size()) grow(count);
        return buffer_.data() + size_;
    }

    void advance_to(const char* end) { size_ = end - buffer_.data(); }

    void put(char c, std::size_t times = 1) {
        std::fill_n(reserve(times), times, c);
        size_ += times;
    }

    void put_number(std::int64_t value) {
        char* const begin = reserve(kNumberRoom);
        advance_to(std::to_chars(begin, begin + kNumberRoom, value).ptr);
    }

    static constexpr std::size_t kNumberRoom = 20;

private:
    void grow(std::size_t count) {
        if (size_ + count > limit_) throw OutputTooLong();
        buffer_.resize(std::min(limit_, 2 * (size_ + count) + 4096));
    }

    Block<char> buffer_;
    std::size_t size_ = 0;
    std::size_t limit_, piece_size_;
};

}  // namespace hashlife
