#include "dense/board.hpp"

#include <algorithm>

#include "codec/bitmap.hpp"
#include "support/team.hpp"

namespace hashlife {
namespace {

/// Rows swept at a time, few enough to stay in the nearest cache from one column to the next.
constexpr std::size_t kBandRows = 32;
constexpr std::size_t kCopiesPerPart = 1024;
/// A thread needs this many words of each generation to be worth its coordination.
constexpr std::size_t kWordsPerThread = 6000;

/// Sets the masked bits of one word from another, rotated.
struct Copy {
    std::size_t to, from;
    std::uint64_t mask;
    int rotation;
};

class Bitmaps {
public:
    Bitmaps(const Board& board, const Kernel& kernel)
        : kernel_(kernel),
          height_(board.height),
          stride_(((board.width + 2 + 63) / 64 + kernel.lanes - 1) / kernel.lanes * kernel.lanes),
          first_(2 * stride_),
          on_board_(stride_) {
        for (auto& bitmap : bitmaps_) bitmap.resize((height_ + 4) * stride_);
        for (std::size_t x = 0; x < board.width; ++x) on_board_[x / 64] |= 1ull << x % 64;
        for (const Seam& seam : board.seams) add_copies(seam);
        // Each word's copies must stay together, since one thread alone may write it.
        std::ranges::stable_sort(copies_, {}, &Copy::to);
        for (std::size_t at = 0; at < copies_.size(); at += kCopiesPerPart) {
            while (at != 0 && at < copies_.size() && copies_[at].to == copies_[at - 1].to) ++at;
            parts_.push_back(at);
        }
        parts_.push_back(copies_.size());
    }

    std::size_t stride_bytes() const { return 8 * stride_; }

    /// The board's rows. Between generations their ghosts are dead.
    std::span<std::uint64_t> rows() const { return {&bitmaps_[0][first_], height_ * stride_}; }

    std::span<std::uint8_t> bytes() const {
        return {reinterpret_cast<std::uint8_t*>(rows().data()), rows().size_bytes()};
    }

    void step(const Transition& transition, Team& team) {
        team.share(parts_.size() - 1, [this](std::size_t part) { set_ghosts(part); });
        team.share((height_ + kBandRows - 1) / kBandRows, [&](std::size_t band) {
            const std::size_t top = band * kBandRows, at = first_ + top * stride_;
            kernel_.advance_rows(transition, &bitmaps_[0][at], &bitmaps_[1][at], stride_,
                                 on_board_.data(), int(std::min(kBandRows, height_ - top)));
        });
        // No sweep clears the ghost west of the first row, but if it is live a seam sets it anew.
        std::swap(bitmaps_[0], bitmaps_[1]);
    }

private:
    void add_copies(const Seam& seam) {
        for (std::int64_t i = 0; i < seam.length; ++i) {
            const auto bit = [&](const Course& course) {
                const auto [x, y, dx, dy] = course;
                return 64 * (first_ + (y + i * dy) * stride_) + x + i * dx;
            };
            const std::size_t to = bit(seam.ghosts), from = bit(seam.sources);
            const Copy copy{to / 64, from / 64, 1ull << to % 64, int((to - from) % 64)};
            Copy* last = copies_.empty() ? nullptr : &copies_.back();
            if (last && last->to == copy.to && last->from == copy.from &&
                last->rotation == copy.rotation) {
                last->mask |= copy.mask;
            } else {
                copies_.push_back(copy);
            }
        }
    }

    /// A word may hold both ghosts and cells that another thread is reading, hence the atomics.
    void set_ghosts(std::size_t part) const {
        std::uint64_t* const words = bitmaps_[0].data();
        for (const Copy& copy : std::span(copies_).first(parts_[part + 1]).subspan(parts_[part])) {
            const std::uint64_t source = std::rotl(atomic::peek(words[copy.from]), copy.rotation);
            const std::uint64_t kept = atomic::peek(words[copy.to]) & ~copy.mask;
            atomic::poke(words[copy.to], kept | (source & copy.mask));
        }
    }

    const Kernel& kernel_;
    std::size_t height_, stride_, first_;  // the last two in words
    Block<std::uint64_t> on_board_;        // a row's worth of masks
    Block<std::uint64_t> bitmaps_[2];      // this generation and the next
    std::vector<Copy> copies_;
    std::vector<std::size_t> parts_;  // where each thread's helping of copies begins
};

/// Brent's method: compares each state with one that is saved at ever longer intervals.
class CycleFinder {
public:
    /// The generations since this state was last seen, or 0.
    std::uint64_t period(std::span<const std::uint64_t> state, std::uint64_t generation) {
        if (saved_.size() != 0 && is_saved(state)) return generation - saved_at_;
        if (generation >= saved_at_ + saved_at_ / 4 + 16) {
            saved_.resize(state.size());
            std::ranges::copy(state, saved_.data());
            saved_at_ = generation;
        }
        return 0;
    }

private:
    /// Starts where the last difference was, since there is most likely one there still.
    bool is_saved(std::span<const std::uint64_t> state) {
        for (std::size_t left = state.size(); left != 0; --left) {
            if (state[at_] != saved_[at_]) return false;
            at_ = at_ + 1 == state.size() ? 0 : at_ + 1;
        }
        return true;
    }

    Block<std::uint64_t> saved_;
    std::uint64_t saved_at_ = 0;
    std::size_t at_ = 0;
};

}  // namespace

double board_bytes(double width, double height) {
    return 3 * (width / 8 + 64) * (height + 4) + 2 * (width + height) * sizeof(Copy);
}

BoardOutcome run_board(Store& store, const Tree& tree, const Board& board, const Rule& rule,
                       std::uint64_t generations, bool find_peak, Run& run) {
    const Store::Loan loan(store, board_bytes(board.width, board.height));
    Bitmaps bitmaps(board, run.kernel);
    to_bitmap(store, tree, bitmaps.bytes(), bitmaps.stride_bytes());

    const std::size_t words = bitmaps.rows().size();
    const std::uint64_t check_in_every = 1 + 1'000'000 / words;
    Team team;
    CycleFinder cycles;
    BoardOutcome outcome{};
    for (std::uint64_t& done = outcome.generations;; ++done) {
        if (find_peak) {
            const std::uint64_t population = run.kernel.count_cells(bitmaps.rows().data(), words);
            if (population > outcome.peak_population) {
                outcome.peak_population = population;
                outcome.peak_generation = done;
            }
        }
        if (done == generations) break;
        if (done % 2 == 0 && (outcome.period = cycles.period(bitmaps.rows(), done)) != 0) break;
        if ((done + 1) % check_in_every == 0) {
            run.check_in([&] { return Natural(done); });
            team.grow(unsigned(std::min<std::size_t>(run.threads, words / kWordsPerThread)));
        }
        bitmaps.step(rule.phases[done % 2], team);
    }
    outcome.tree =
        store.perform([&] { return from_bitmap(store, bitmaps.bytes(), bitmaps.stride_bytes()); });
    return outcome;
}

}  // namespace hashlife
