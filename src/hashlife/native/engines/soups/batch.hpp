// Runs a batch of soups to their ends, with no tree and no store.
//
// Several soups run side by side, so that the kernel's vectors are full although each soup has few
// rows astir (ground.hpp). Escaping ships are set aside (ships.hpp). A soup is *proved* once all
// its rows sleep and all its ships have left them for good: its cells then come back after every
// round, and nothing can ever meet anything else. Whatever does not end like that, because it
// grows, lasts too long, or has a period that does not divide a round, is left for the general
// analysis.
//
// stepper.hpp runs the rounds, ash.hpp splits what is left, and lifespan.hpp finds just when it
// settled.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engines/soups/patch.hpp"
#include "kernel/run.hpp"

namespace hashlife::soups {

/// Bitmaps of one size, one after another. Each row starts a new byte, with its west in bit 0.
struct Bitmaps {
    std::span<const std::uint8_t> bytes;
    int width, height;
};

/// A pattern in parts, each with its bounds. They may lie anywhere, but not overlap.
struct Part {
    Patch patch;
    Area bounds;
};
using Pattern = std::vector<Part>;

/// A soup is given up at this generation, or when it comes near to having this many cells.
struct Limits {
    int generations;
    std::uint64_t cells;
};

/// The exact course of a soup.
struct Life {
    int lifespan, final_population, peak_population, peak_generation;
};

/// What became of a soup that is proved.
struct End {
    int settled_by;
    /// Its islands and ships are those in this range of `BatchOutcome::left`.
    std::size_t first_left, end_left;
    std::optional<Life> life;
};

struct BatchOutcome {
    std::vector<std::optional<End>> ends;
    /// The different islands and ships, as in engines/tiles/islands.hpp. Each is back after a
    /// round.
    std::vector<std::string> shapes;
    /// Indexes into `shapes`.
    std::vector<std::uint32_t> left;

    std::span<const std::uint32_t> left_by(const End& end) const {
        return std::span(left).subspan(end.first_left, end.end_left - end.first_left);
    }
};

BatchOutcome run_soups(const Bitmaps& soups, const Rule& rule, const Limits& limits,
                       const Kernel& kernel);

/// The same, and each end has its `life`, which takes about twice as long.
BatchOutcome run_lives(std::span<const Pattern> patterns, const Rule& rule, const Limits& limits,
                       const Kernel& kernel);

}  // namespace hashlife::soups
