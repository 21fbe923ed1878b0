// The quadtree's vocabulary.
//
// A square of *level* k is 2^k cells a side. A level-5 square is a Leaf, a plain bitmap. Any larger
// square is a Quad of four squares one level down. Each distinct square is stored once and named
// by an Id, so equal squares have equal ids and a repetitive pattern is a small graph. Id 0 is the
// empty square of every level; any other id belongs to one level only, which is why nodes need not
// record theirs. x grows east and y south.
#pragma once

#include <cstdint>
#include <cstring>

#include "support/natural.hpp"

namespace hashlife {

using Id = std::uint32_t;

inline constexpr Id kEmpty = 0;
inline constexpr Id kLeafFlag = Id{1} << 29;  // ids take 30 bits: the result cache uses the rest
inline constexpr Id kIndexMask = kLeafFlag - 1;

inline constexpr int kLeafLevel = 5;
inline constexpr int kLeafSide = 32;

/// Bit x of rows[y] is the cell (x, y).
struct alignas(64) Leaf {
    std::uint32_t rows[kLeafSide];

    bool empty() const {
        std::uint32_t any = 0;
        for (const std::uint32_t row : rows) any |= row;
        return any == 0;
    }

    bool operator==(const Leaf& other) const {
        std::uint32_t difference = 0;
        for (int y = 0; y < kLeafSide; ++y) difference |= rows[y] ^ other.rows[y];
        return difference == 0;
    }
};

/// Two squares side by side, as one word.
inline std::uint64_t pair(Id west, Id east) { return west | std::uint64_t{east} << 32; }

struct alignas(16) Quad {
    Id nw, ne, sw, se;

    bool empty() const { return (nw | ne | sw | se) == kEmpty; }

    std::uint64_t north() const { return pair(nw, ne); }
    std::uint64_t south() const { return pair(sw, se); }

    /// Quadrants are numbered nw, ne, sw, se: bit 0 means east and bit 1 south.
    Id operator[](int quadrant) const {
        const Id children[] = {nw, ne, sw, se};
        return children[quadrant];
    }

    bool operator==(const Quad& other) const {
        return std::memcmp(this, &other, sizeof(Quad)) == 0;
    }
};

/// The 4x4 grandchildren of a square, from which its nine overlapping half-size squares are cut.
struct Grandchildren {
    Quad nw, ne, sw, se;

    /// The half-size square whose corner is (x, y) quarters in; x and y are 0, 1 or 2.
    Quad square(int x, int y) const {
        const Id grid[4][4] = {{nw.nw, nw.ne, ne.nw, ne.ne},
                               {nw.sw, nw.se, ne.sw, ne.se},
                               {sw.nw, sw.ne, se.nw, se.ne},
                               {sw.sw, sw.se, se.sw, se.se}};
        return {grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]};
    }
};

/// Folds the halves of a 128-bit product together.
inline std::uint64_t mix(std::uint64_t a, std::uint64_t b) {
    const Wide product = Wide(a) * b;
    return std::uint64_t(product) ^ std::uint64_t(product >> 64);
}

inline constexpr std::uint64_t kOddConstants[] = {0x9e3779b97f4a7c15, 0xd1b54a32d192ed03,
                                                  0x8cb92ba72f3d8dd7};

inline std::uint32_t hash_words(std::uint64_t a, std::uint64_t b) {
    return mix(a ^ kOddConstants[0], b ^ kOddConstants[1]) * kOddConstants[2] >> 32;
}

inline std::uint32_t hash(const Quad& quad) { return hash_words(quad.north(), quad.south()); }

inline std::uint32_t hash(const Leaf& leaf) {
    std::uint64_t words[16];
    std::memcpy(words, &leaf, sizeof words);
    std::uint64_t sum = 0;
    for (std::uint64_t i = 0; i < 16; i += 2) {
        sum +=
            mix(words[i] ^ kOddConstants[0] * (i + 1), words[i + 1] ^ kOddConstants[1] * (i + 1));
    }
    return sum * kOddConstants[2] >> 32;
}

/// The place of a hash in a table of any size. It keeps hashes in order, so copying a table into
/// one of another size reads and writes memory from front to back.
inline std::size_t home(std::uint32_t hash, std::size_t size) {
    return std::uint64_t(hash) * size >> 32;
}

}  // namespace hashlife
