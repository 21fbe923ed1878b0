// Works out one generation of a rectangle of cells, from running sums over a window around it.
//
// In general the whole window is summed into tables, as larger_than_life/sums.py explains. A large
// square neighbourhood has another way, which stays in the cache at any radius. The sum of each
// column of the square slides down the window, by adding the cell that enters and taking away the
// one that leaves. Then only a few rows of those sums at a time are summed along the row.
#pragma once

#include <memory>

#include "families/range/areas.hpp"
#include "families/range/rule.hpp"
#include "kernel/kernel.hpp"

namespace hashlife::range {

/// A rectangle and the rule's margin around it, as a grid of sources from different tiles.
struct Window {
    std::vector<Source> sources;  // in reading order
    std::vector<int> heights;     // of each row of sources
    int sources_across = 0;
};

/// The rectangle whose next states are wanted, and where they go.
struct Target {
    const std::uint8_t* now;  // Both of these are at the corner of a tile.
    std::uint8_t* next;
    Area area;
    const Rule::Conditions& conditions;
    Areas& changed;  // gains the cells whose next states replace other ones
};

/// It has tables of its own, so each thread needs one.
class Stepper {
public:
    /// The tiles are `side` cells each way.
    Stepper(const Rule& rule, int side, const hashlife::Kernel& kernel);

    static std::size_t bytes_needed(const Rule& rule, int side);

    void step(const Window& window, const Target& target);

private:
    void step_by_tables(const Window& window, const Target& target);
    void step_by_sliding(const Window& window, const Target& target);

    /// Writes some rows of the target. `totals` is the first cell's place in the first table.
    void update(const Target& target, Extent rows, const std::byte* totals);
    void note_changes(const Target& target, Extent rows);

    std::byte* entry(std::ptrdiff_t row, std::ptrdiff_t column = 0) {
        return tables_ + (row * stride_ + column) * rule_.total_bytes;
    }

    const Rule& rule_;
    const int side_;
    const Loops& loops_;
    std::unique_ptr<std::byte[]> memory_;
    std::byte* tables_;
    std::ptrdiff_t stride_ = 0;  // in entries
    std::vector<Term> terms_;
    std::vector<std::uint8_t> changed_columns_;
};

}  // namespace hashlife::range
