#include "engines/soups/diary.hpp"

#include <utility>

namespace hashlife::soups {

void Diary::clear() {
    populations_ = {};
    rounds_.clear();
    overwritten_.clear();
    old_words_.clear();
}

void Diary::count(bool onward, std::span<const std::uint64_t> counts, std::uint64_t* old) {
    // The gains of the even and of the odd generations are summed in fields of 16 bits.
    constexpr std::uint64_t kLowBytes = 0x00ff00ff00ff00ff, kZeros = 0x8000800080008000;
    std::uint64_t gains[2] = {kZeros, kZeros};
    for (const std::uint64_t now : counts) {
        const std::uint64_t before = std::exchange(*old++, now);
        gains[0] += (now & kLowBytes) - (before & kLowBytes);
        gains[1] += (now >> 8 & kLowBytes) - (before >> 8 & kLowBytes);
    }
    for (int time = 0; time < kTileStep; ++time) {
        const auto gain = std::int16_t((gains[time % 2] ^ kZeros) >> time / 2 * 16);
        populations_[onward ? time : kTileStep + time] += gain;
    }
}

void Diary::remember(std::span<std::uint64_t> words) {
    overwritten_.push_back(words);
    old_words_.insert(old_words_.end(), words.begin(), words.end());
}

std::optional<Area> Diary::undo_round() {
    const Round round = rounds_.back();
    rounds_.pop_back();
    for (; overwritten_.size() > round.first_overwritten; overwritten_.pop_back()) {
        const std::span words = overwritten_.back();
        const auto first = old_words_.end() - words.size();
        std::copy(first, old_words_.end(), words.begin());
        old_words_.erase(first, old_words_.end());
    }
    return round.changes;
}

}  // namespace hashlife::soups
