#include "engines/stacks/stack.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <deque>
#include <vector>

#include "support/errors.hpp"
#include "support/team.hpp"

namespace hashlife {
namespace {

using Word = std::uint64_t;

/// The words in the widest vector, and so the narrow boards on one shelf.
constexpr std::size_t kVectorWords = 8;
/// A wide bitmap is swept this many rows at a time, which stay in the cache.
constexpr std::size_t kRowsInSweep = 64;
/// Boards are compared with their past at multiples of this. Most ash has a period that divides it.
constexpr std::uint64_t kGenerationsBetweenLooks = 12;
/// The words that a thread works out between polls: a few milliseconds' worth.
constexpr std::size_t kWordsInTurn = 1 << 21;

/// A bit for each of eight bytes, which is set unless the byte is 0.
Word bits_of(Word bytes) {
    constexpr Word kLowSeven = 0x7f7f7f7f7f7f7f7f, kGatherer = 0x0002040810204081;
    const Word high_bits = (((bytes & kLowSeven) + kLowSeven) | bytes) & ~kLowSeven;
    return high_bits * kGatherer >> 56;
}

/// The reverse: for each eight bits, eight bytes of 0 or 1.
constexpr std::array<Word, 256> kBytesOf = [] {
    std::array<Word, 256> table{};
    for (Word bits = 0; bits < 256; ++bits) {
        for (int bit = 0; bit < 8; ++bit) table[bits] |= (bits >> bit & 1) << 8 * bit;
    }
    return table;
}();

/// Up to 64 cells, from bytes to bits.
Word packed(const std::uint8_t* cells, std::size_t count) {
    Word bits = 0;
    if (count < 8) {
        for (std::size_t x = 0; x < count; ++x) bits |= Word{cells[x] != 0} << x;
        return bits;
    }
    const auto add_eight = [&](std::size_t x) {
        Word bytes;
        std::memcpy(&bytes, cells + x, 8);
        bits |= bits_of(bytes) << x;
    };
    for (std::size_t x = 0; x + 8 < count; x += 8) add_eight(x);
    add_eight(count - 8);
    return bits;
}

/// Up to 64 cells, from bits to bytes.
void unpack(Word bits, std::uint8_t* cells, std::size_t count) {
    if (count < 8) {
        for (std::size_t x = 0; x < count; ++x) cells[x] = bits >> x & 1;
        return;
    }
    const auto put_eight = [&](std::size_t x) {
        std::memcpy(cells + x, &kBytesOf[bits >> x & 0xff], 8);
    };
    for (std::size_t x = 0; x + 8 < count; x += 8) put_eight(x);
    put_eight(count - 8);
}

/// Unlike std::popcount, this is vectorised on any processor.
Word set_bits(Word bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    bits = (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f;
    bits += bits >> 8;
    bits += bits >> 16;
    return (bits + (bits >> 32)) & 0x7f;
}

std::uint64_t modulo(const Natural& number, std::uint64_t divisor) {
    std::uint64_t rest = 0;
    for (std::size_t i = number.limbs.size(); i-- > 0;) {
        rest = std::uint64_t((Wide(rest) << 64 | number.limbs[i]) % divisor);
    }
    return rest;
}

/// What the shelves of one run have in common.
struct StackJob {
    const Stack& stack;
    const StackRule& rule;
    const Natural& generations;
    const StackResults& results;
    const Kernel& kernel;

    /// Cell x is bit x + 1 of a board's row, which is this many words long with its rim.
    const std::size_t words = (stack.width + 2 + 63) / 64;
    const std::size_t boards_on_shelf =
        std::min(stack.boards, words < kVectorWords ? kVectorWords : 1);
    const std::size_t stride =
        (boards_on_shelf * words + kVectorWords - 1) / kVectorWords * kVectorWords;
    /// The kernel reads a word beyond the rim, so a bitmap has a vector to spare.
    const std::size_t bitmap_words = (stack.height + 2) * stride + kVectorWords;
    /// The masks, a spare vector and three bitmaps.
    const std::size_t shelf_words = stride + kVectorWords + 3 * bitmap_words;
    /// The last generation, or one that is never reached if that is too large to hold.
    const std::uint64_t end = generations.bit_width() < 64 ? generations.low_bits(63) : UINT64_MAX;

    std::atomic<std::size_t> next_board{0};
};

class alignas(64) Shelf {
public:
    explicit Shelf(StackJob& job)
        : job_(job),
          height_(job.stack.height),
          width_(job.stack.width),
          words_(job.words),
          stride_(job.stride),
          memory_(job.shelf_words / kVectorWords),
          masks_(memory_.data()->words),
          now_(masks_ + 2 * stride_ + kVectorWords),
          next_(now_ + job.bitmap_words),
          past_(next_ + job.bitmap_words),
          counts_(stride_) {
        const std::vector<std::uint8_t> full_row(width_, 1);
        for (std::size_t place = 0; place < job.boards_on_shelf; ++place) {
            read_row(full_row.data(), masks_ + place * words_);
        }
    }

    bool is_idle() const { return running_ == 0; }
    std::uint64_t generation() const { return generation_; }

    /// Goes on for a while, with more boards from the stack whenever these are done.
    void take_turn() {
        for (std::size_t work = 0; work < kWordsInTurn; work += job_.bitmap_words) {
            if (!is_idle()) {
                step();
            } else if (!load()) {
                return;
            }
            if (job_.results.populations) record_populations();
            if (generation_ % kGenerationsBetweenLooks == 0) look_for_periods();
            hand_over_finished();
        }
    }

private:
    struct alignas(64) Vector {
        Word words[kVectorWords];
    };

    struct Place {
        std::uint64_t end;     // the generation at which the board's result is known
        std::uint64_t period;  // a multiple of its least, or 0 until one is found
    };

    bool load() {
        first_board_ = job_.next_board.fetch_add(job_.boards_on_shelf);
        if (first_board_ >= job_.stack.boards) return false;
        running_ = std::min(job_.boards_on_shelf, job_.stack.boards - first_board_);
        places_.assign(running_, {job_.end, 0});
        generation_ = past_generation_ = 0;
        const std::uint8_t* cells = job_.stack.cells + first_board_ * height_ * width_;
        for (std::size_t place = 0; place < running_; ++place) {
            for (std::size_t y = 0; y < height_; ++y, cells += width_) {
                read_row(cells, now_ + y * stride_ + place * words_);
            }
        }
        return true;
    }

    void read_row(const std::uint8_t* cells, Word* row) const {
        Word carry = 0;
        for (std::size_t word = 0, x = 0; word < words_; ++word, x += 64) {
            const Word bits =
                x < width_ ? packed(cells + x, std::min<std::size_t>(64, width_ - x)) : 0;
            row[word] = bits << 1 | carry;
            carry = bits >> 63;
        }
    }

    void write_row(const Word* row, std::uint8_t* cells) const {
        for (std::size_t word = 0, x = 0; x < width_; ++word, x += 64) {
            unpack(row[word] >> 1 | row[word + 1] << 63, cells + x,
                   std::min<std::size_t>(64, width_ - x));
        }
    }

    void step() {
        if (job_.stack.wraps) fill_rims();
        for (std::size_t top = 0; top < height_; top += kRowsInSweep) {
            job_.kernel.advance_rows(job_.rule.transition, now_ + top * stride_,
                                     next_ + top * stride_, stride_, masks_,
                                     int(std::min(kRowsInSweep, height_ - top)));
        }
        if (job_.rule.is_negated) {
            for_each_word([&](std::size_t at, std::size_t column) { next_[at] ^= masks_[column]; });
        }
        std::swap(now_, next_);
        ++generation_;
    }

    void fill_rims() {
        const std::size_t width = width_, size = height_ * stride_;
        Word* const cells = now_;
        if (words_ == 1) {
            for (std::size_t at = 0; at < size; ++at) {
                cells[at] |= cells[at] >> width | (cells[at] & 2) << width;
            }
        } else {
            for (Word* line = cells; line != cells + size; line += stride_) {
                for (Word* row = line; row != line + places_.size() * words_; row += words_) {
                    row[0] |= row[width / 64] >> width % 64 & 1;
                    row[words_ - 1] |= (row[0] >> 1 & 1) << (width + 1) % 64;
                }
            }
        }
        std::copy_n(cells + size - stride_, stride_, cells - stride_);
        std::copy_n(cells, stride_, cells + size);
    }

    /// Calls `visit(index in a bitmap, index in its row)`.
    template <class Visit>
    void for_each_word(Visit visit) const {
        const std::size_t stride = stride_, size = height_ * stride;
        for (std::size_t row = 0; row < size; row += stride) {
            for (std::size_t column = 0; column < stride; ++column) visit(row + column, column);
        }
    }

    /// Adds up `measure(index)` over the words of each board, for `total` to give.
    template <class Measure>
    void add_up(Measure measure) {
        std::ranges::fill(counts_, 0);
        for_each_word([&](std::size_t at, std::size_t column) { counts_[column] += measure(at); });
    }

    Word total(std::size_t place) const {
        Word sum = 0;
        for (std::size_t word = 0; word < words_; ++word) sum += counts_[place * words_ + word];
        return sum;
    }

    std::int64_t* curve(std::size_t place) const {
        return job_.results.populations + (first_board_ + place) * (job_.end + 1);
    }

    void record_populations() {
        add_up([&](std::size_t at) { return set_bits(now_[at]); });
        for (std::size_t place = 0; place < places_.size(); ++place) {
            curve(place)[generation_] = std::int64_t(total(place));
        }
    }

    /// Compares each board with a past generation, which is renewed whenever the time has doubled.
    void look_for_periods() {
        if (past_generation_ != 0) {
            add_up([&](std::size_t at) {
                const Word changes = now_[at] ^ past_[at];
                return (changes | -changes) >> 63;
            });
            for (std::size_t place = 0; place < places_.size(); ++place) {
                if (places_[place].period == 0 && total(place) == 0) cut_short(places_[place]);
            }
        }
        if (generation_ != 0 && generation_ >= 2 * past_generation_) {
            std::copy_n(now_, height_ * stride_, past_);
            past_generation_ = generation_;
        }
    }

    void cut_short(Place& place) const {
        const std::uint64_t period = generation_ - past_generation_;
        const std::uint64_t left =
            (modulo(job_.generations, period) + period - generation_ % period) % period;
        place = {job_.results.populations ? generation_ : generation_ + left, period};
    }

    void hand_over_finished() {
        for (std::size_t place = 0; place < places_.size(); ++place) {
            if (places_[place].end != generation_) continue;
            --running_;
            job_.results.populations ? finish_curve(place) : write_board(place);
        }
    }

    void finish_curve(std::size_t place) const {
        std::int64_t* const populations = curve(place);
        for (std::uint64_t later = generation_ + 1; later <= job_.end; ++later) {
            populations[later] = populations[later - places_[place].period];
        }
    }

    void write_board(std::size_t place) const {
        std::uint8_t* cells = job_.results.cells + (first_board_ + place) * height_ * width_;
        for (std::size_t y = 0; y < height_; ++y, cells += width_) {
            write_row(now_ + y * stride_ + place * words_, cells);
        }
    }

    StackJob& job_;
    const std::size_t height_, width_, words_, stride_;
    std::vector<Vector> memory_;
    Word *masks_, *now_, *next_, *past_;  // The bitmaps are given by their first rows of cells.
    std::vector<Word> counts_;            // for each column of words

    std::size_t first_board_ = 0, running_ = 0;
    std::vector<Place> places_;
    std::uint64_t generation_ = 0, past_generation_ = 0;
};

}  // namespace

void run_stack(const Stack& stack, const StackRule& rule, const Natural& generations,
               const StackResults& results, std::size_t memory, Run& run) {
    StackJob job{stack, rule, generations, results, run.kernel};
    const std::size_t affordable = memory / (job.shelf_words * sizeof(Word));
    if (affordable == 0) throw OutOfMemory();
    const std::size_t most_shelves = std::min<std::size_t>(affordable, run.threads);

    // The first turn is taken alone, so that a small job starts no threads.
    std::deque<Shelf> shelves;
    shelves.emplace_back(job);
    Team team;
    for (;;) {
        team.share(shelves.size(), [&](std::size_t index) { shelves[index].take_turn(); });
        const bool has_more = job.next_board < stack.boards;
        if (!has_more && std::ranges::all_of(shelves, &Shelf::is_idle)) return;
        run.check_in([&] { return Natural(shelves.front().generation()); });
        if (!has_more) continue;
        const std::size_t loads = (stack.boards - job.next_board - 1) / job.boards_on_shelf + 1;
        while (shelves.size() < std::min(most_shelves, loads + 1)) shelves.emplace_back(job);
        team.grow(unsigned(shelves.size()));
    }
}

}  // namespace hashlife
