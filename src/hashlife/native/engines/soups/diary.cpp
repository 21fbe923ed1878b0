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

void Diary::begin_round() {
    // Once a soup has settled only its ships are astir, and this is some hundred rounds of those.
    constexpr std::size_t kMostWords = 1 << 14;
    if (old_words_.size() > kMostWords && rounds_.size() > 1) {
        rounds_.erase(rounds_.begin(), rounds_.begin() + rounds_.size() / 2);
        const Round oldest = rounds_.front();
        overwritten_.erase(overwritten_.begin(), overwritten_.begin() + oldest.first_overwritten);
        old_words_.erase(old_words_.begin(), old_words_.begin() + oldest.first_old_word);
        for (Round& round : rounds_) {
            round.first_overwritten -= oldest.first_overwritten;
            round.first_old_word -= oldest.first_old_word;
        }
    }
    rounds_.push_back({overwritten_.size(), old_words_.size(), std::nullopt});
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
