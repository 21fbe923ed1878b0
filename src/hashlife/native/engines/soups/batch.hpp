// Runs a batch of soups to their ends, with no tree and no store.
//
// Several soups run side by side, so that the kernel's vectors are full although each soup has few
// rows astir. Escaping ships are set aside (ships.hpp). A soup is *proved* once all its rows
// sleep and all its ships have left them for good: its cells then come back after every round, and
// nothing can ever meet anything else. Whatever does not end like that, because it grows, lasts too
// long, or has a period that does not divide a round, is left for the general analysis.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kernel/run.hpp"

namespace hashlife::soups {

/// Bitmaps of one size, one after another. Each row starts a new byte, with its west in bit 0.
struct Bitmaps {
    std::span<const std::uint8_t> bytes;
    int width, height;
};

/// A soup is given up at this generation, or when it comes near to having this many cells.
struct Limits {
    int generations;
    std::uint64_t cells;
};

struct ShapeCount {
    std::string shape;  // as in engines/tiles/islands.hpp
    std::size_t count, first_soup;
};

struct BatchOutcome {
    /// For each soup that is proved, a generation by which it had settled.
    std::vector<std::optional<int>> settled_by;
    /// The islands and ships that the proved soups leave. Each comes back after a round.
    std::vector<ShapeCount> shapes;
    /// How many of the proved soups leave nothing.
    std::size_t died = 0;
};

BatchOutcome run_batch(const Bitmaps& soups, const Rule& rule, const Limits& limits,
                       const Kernel& kernel);

}  // namespace hashlife::soups
