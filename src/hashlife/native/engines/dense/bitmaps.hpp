// The dense engine's bitmap with its ghosts, and its watch for cycles. See board.hpp.
#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "engines/dense/board.hpp"
#include "support/team.hpp"

namespace hashlife {

/// Rows swept at a time, few enough to stay in the nearest cache from one column to the next.
inline constexpr std::size_t kBandRows = 32;
inline constexpr std::size_t kCopiesPerPart = 1024;
/// A thread needs this many words of each generation to be worth its coordination.
inline constexpr std::size_t kWordsPerThread = 6000;

/// Sets the masked bits of one word from another, rotated.
struct GhostCopy {
    std::size_t to, from;
    std::uint64_t mask;
    int rotation;
};

class BoardBitmap {
public:
    BoardBitmap(const Board& board, const Kernel& kernel)
        : kernel_(kernel),
          height_(board.height),
          stride_(((board.width + 2 + 63) / 64 + kernel.lanes - 1) / kernel.lanes * kernel.lanes),
          first_(2 * stride_),
          on_board_(stride_) {
        for (auto& bitmap : bitmaps_) bitmap.resize((height_ + 4) * stride_);
        for (std::size_t x = 0; x < board.width; ++x) on_board_[x / 64] |= 1ull << x % 64;
        for (const Seam& seam : board.seams) add_copies(seam);
        // Each word's copies must stay together, since one thread alone may write it.
        std::ranges::stable_sort(copies_, {}, &GhostCopy::to);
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
        set_ghosts(team);
        for_each_band(team, [&](std::size_t top, int height) {
            kernel_.advance_rows(transition, row(top), next_row(top), stride_, masks(), height);
        });
        finish_step();
    }

    // The parts of a step, for a rule that has a bitmap for each of several planes.

    void set_ghosts(Team& team) const {
        team.share(parts_.size() - 1, [this](std::size_t part) { set_ghosts(part); });
    }

    template <class Sweep>
    void for_each_band(Team& team, Sweep sweep) const {
        team.share((height_ + kBandRows - 1) / kBandRows, [&](std::size_t band) {
            const std::size_t top = band * kBandRows;
            sweep(top, int(std::min(kBandRows, height_ - top)));
        });
    }

    const std::uint64_t* row(std::size_t y) const { return &bitmaps_[0][first_ + y * stride_]; }
    std::uint64_t* next_row(std::size_t y) const { return &bitmaps_[1][first_ + y * stride_]; }
    const std::uint64_t* masks() const { return on_board_.data(); }

    /// No sweep clears the ghost west of the first row, but if it is live a seam sets it anew.
    void finish_step() { std::swap(bitmaps_[0], bitmaps_[1]); }

private:
    void add_copies(const Seam& seam) {
        for (std::int64_t i = 0; i < seam.length; ++i) {
            const auto bit = [&](const Course& course) {
                const auto [x, y, dx, dy] = course;
                return 64 * (first_ + (y + i * dy) * stride_) + x + i * dx;
            };
            const std::size_t to = bit(seam.ghosts), from = bit(seam.sources);
            const GhostCopy copy{to / 64, from / 64, 1ull << to % 64, int((to - from) % 64)};
            GhostCopy* last = copies_.empty() ? nullptr : &copies_.back();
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
        for (const GhostCopy& copy :
             std::span(copies_).first(parts_[part + 1]).subspan(parts_[part])) {
            const std::uint64_t source = std::rotl(atomic::peek(words[copy.from]), copy.rotation);
            const std::uint64_t kept = atomic::peek(words[copy.to]) & ~copy.mask;
            atomic::poke(words[copy.to], kept | (source & copy.mask));
        }
    }

    const Kernel& kernel_;
    std::size_t height_, stride_, first_;  // the last two in words
    Block<std::uint64_t> on_board_;        // a row's worth of masks
    Block<std::uint64_t> bitmaps_[2];      // this generation and the next
    std::vector<GhostCopy> copies_;
    std::vector<std::size_t> parts_;  // where each thread's helping of copies begins
};

/// Brent's method: compares each state with one that is saved at ever longer intervals.
class CycleFinder {
public:
    /// The generations since the planes were last as they are now, or 0.
    std::uint64_t period(std::span<const BoardBitmap> planes, std::uint64_t generation) {
        const auto is_saved = [&](const BoardBitmap& plane) {
            return saved_[&plane - planes.data()].is(plane.rows());
        };
        if (!saved_.empty() && std::ranges::all_of(planes, is_saved)) return generation - saved_at_;
        if (generation >= saved_at_ + saved_at_ / 4 + 16) {
            saved_.resize(planes.size());
            for (std::size_t i = 0; i < planes.size(); ++i) saved_[i].save(planes[i].rows());
            saved_at_ = generation;
        }
        return 0;
    }

private:
    class SavedPlane {
    public:
        void save(std::span<const std::uint64_t> words) {
            words_.resize(words.size());
            std::ranges::copy(words, words_.data());
        }

        /// Starts where the last difference was, since there is most likely one there still.
        bool is(std::span<const std::uint64_t> words) {
            for (std::size_t left = words.size(); left != 0; --left) {
                if (words[at_] != words_[at_]) return false;
                at_ = at_ + 1 == words.size() ? 0 : at_ + 1;
            }
            return true;
        }

    private:
        Block<std::uint64_t> words_;
        std::size_t at_ = 0;
    };

    std::vector<SavedPlane> saved_;
    std::uint64_t saved_at_ = 0;
};

}  // namespace hashlife
