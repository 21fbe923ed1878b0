// Small patterns without their positions: a list of them that can be advanced, the keys by which
// they are compared whatever their orientations, and a table of such keys.
#pragma once

#include <algorithm>
#include <span>

#include "engines/boxes/arrangements.hpp"
#include "kernel/kernel.hpp"
#include "support/block.hpp"

namespace hashlife::boxes {

/// Cells in their bounding box, of up to 64x64. Bit x of rows[y] is the cell (x, y).
struct Shape {
    std::span<const std::uint64_t> rows;
    int width;

    int height() const { return int(rows.size()); }

    /// Whether it is sure to stay within a word's width, with a cell to spare on every side.
    bool can_advance(int generations) const {
        return std::max(width, height()) + 2 * (generations + 1) <= 64;
    }
};

class ShapeList {
public:
    std::size_t size() const { return places_.size(); }
    Shape operator[](std::size_t index) const {
        const Place& place = places_[index];
        return {{rows_.data() + place.first_row, place.height}, place.width};
    }

    /// Adds the cells of some rows that lie `stride` words apart, without their empty margins.
    void add(const std::uint64_t* rows, int height, int stride);

    /// The chosen shapes at generation `to`, if they are now at `from`. Each must be able to get
    /// there.
    ShapeList advanced(std::span<const std::uint32_t> chosen, int from, int to, const Rule& rule,
                       const Kernel& kernel) const;

private:
    struct Place {
        std::uint32_t first_row;
        std::uint8_t width, height;
    };

    std::vector<Place> places_;
    std::vector<std::uint64_t> rows_;
};

/// A shape in one of its orientations. Its rows follow each other bit by bit, from `first_word` on
/// in a list of words.
struct Key {
    std::uint32_t hash, first_word;
    std::uint8_t width, height;

    int words() const { return (width * height + 63) / 64; }
};

/// Makes keys that are equal only for shapes that are images of each other.
///
/// Each orientation has a hash, which is a sum over the cells, and the least wins. In the rare case
/// of a tie, two images may get different keys. That loses a merge, and does no other harm.
class KeyMaker {
public:
    /// Only the symmetries of the square grid are used.
    explicit KeyMaker(const std::vector<Symmetry>& symmetries);

    /// The key's bits are added to `words`.
    Key key_of(const Shape& shape, std::vector<std::uint64_t>& words) const;

private:
    static constexpr int kOrientations = 8;
    /// Cells are placed in half-cells from the middle of their shape, so within this of it.
    static constexpr int kReach = 64;
    using Hashes = std::array<std::uint32_t, kOrientations>;

    static int place_of(int x, int y) { return (y + kReach) * 2 * kReach + x + kReach; }

    std::vector<Symmetry> orientations_;  // some are repeated, if the rule has fewer
    std::vector<Hashes> hashes_;          // for a cell at each place
};

/// Where a pattern's history leads.
struct Destiny {
    std::uint32_t future;
    /// From this generation on, the pattern is an image of the one that stands for its future.
    std::uint16_t merged_by;
};

/// A destiny for each key. Whole keys are kept, so two shapes are never taken for each other.
class ShapeTable {
public:
    using Entry = std::uint32_t;
    struct Found {
        Entry entry;
        bool is_new;
    };

    void prefetch(const Key& key) const;
    Found find_or_add(const Key& key, const std::vector<std::uint64_t>& words);
    Destiny destiny(Entry entry) const;
    void set_destiny(Entry entry, Destiny destiny);

    std::size_t bytes() const { return slots_.size() * sizeof(Slot) + used_ * sizeof(words_[0]); }

private:
    struct Slot {
        std::uint32_t hash;
        Entry entry;  // 0 if the slot is free
    };

    std::size_t home_of(std::uint32_t hash) const { return hash * slots_.size() >> 32; }
    void grow_slots();

    Block<Slot> slots_{1024};
    std::size_t count_ = 0;
    /// An entry is the place of a word with its size and its destiny, which its cells follow.
    Block<std::uint64_t> words_{1024};
    std::size_t used_ = 1;
};

}  // namespace hashlife::boxes
