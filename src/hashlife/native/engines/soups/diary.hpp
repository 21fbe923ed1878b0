// What is written down as a soup runs, if its exact life is wanted: the population at every
// generation, and enough to take the cells back through the latest rounds.
#pragma once

#include <array>
#include <span>

#include "engines/soups/ground.hpp"

namespace hashlife::soups {

class Diary {
public:
    void clear();

    /// Notes the new counts of a band's blocks, which replace `old`.
    void count(bool onward, std::span<const std::uint64_t> counts, std::uint64_t* old);

    /// The grid's population after each generation of the last round.
    const std::array<int, kRound>& populations() const { return populations_; }

    /// If the diary has grown long, this first forgets the earlier half of its rounds.
    void begin_round();
    void note_changes(const Area& area) {
        rounds_.back().changes = area.united(rounds_.back().changes);
    }

    /// Keeps some words of the first side that are about to be overwritten.
    void remember(std::span<std::uint64_t> words);

    bool can_undo() const { return !rounds_.empty(); }

    /// Puts the first side back as it was at the start of the last round, and returns an area that
    /// holds that round's changes, if it had any. The grid can then be read, but not run.
    std::optional<Area> undo_round();

private:
    struct Round {
        std::size_t first_overwritten, first_old_word;
        std::optional<Area> changes;
    };

    std::array<int, kRound> populations_{};
    std::vector<Round> rounds_;
    std::vector<std::span<std::uint64_t>> overwritten_;
    std::vector<std::uint64_t> old_words_;  // of those, one after another
};

}  // namespace hashlife::soups
