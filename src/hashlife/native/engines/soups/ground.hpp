// The memory in which several soups run side by side.
//
// As in engines/tiles/field.hpp, a word holds 52 cells of a row, a step is six generations, and
// steps move the words six cells south-east and back again in turn, between two *sides*. But a
// soup's activity is much smaller than a tile, so here the words form tall *strips*, and the work
// is done on *bands*: any run of blocks in a strip, where a block is four rows. A block needs work
// only if one of those that it is made from differs from two steps ago.
#pragma once

#include "engines/soups/agenda.hpp"
#include "support/block.hpp"

namespace hashlife::soups {

/// The generations in two steps, after which the words are back on the first side. Cells are read
/// and changed only then.
inline constexpr int kRound = 2 * kTileStep;

/// How many soups there is room for, and the size of each one's grid.
inline constexpr int kGrids = 32, kStrips = 32, kBlocks = 7 * 64;

/// Where a block is. In an agenda, it is one number.
struct Place {
    unsigned strip, grid, block;

    static constexpr unsigned kPerColumn = 512, kPerStrip = kGrids * kPerColumn;
    static Place of(unsigned number) {
        return {number / kPerStrip, number / kPerColumn % kGrids, number % kPerColumn};
    }
    unsigned number() const { return strip * kPerStrip + grid * kPerColumn + block; }

    /// Whether a band from here is so near the rim that the kernel might work beyond it.
    bool is_at_rim() const {
        constexpr unsigned kRim = kTallestBand + 2 * kBlockReach;
        return strip < 2 || strip >= kStrips - 2 || block < kRim || block >= kBlocks - kRim;
    }
};

class Ground {
public:
    /// The distances in words from one side to the other, and from a strip to the next. They are
    /// far from powers of two, or the middles of a grid would share cache sets.
    static constexpr std::ptrdiff_t kSideStride = kBlocks * kBlockRows + 40;
    static constexpr std::ptrdiff_t kStripStride = 2 * kSideStride;

    /// A grid has memory of its own, too small for huge pages, since most of it is never touched.
    Ground() {
        for (auto& memory : memories_) memory.resize(kCountsStart + 2 * kStrips * kBlocks);
    }

    /// The first row of a block, on the first side.
    std::uint64_t* words(const Place& place) const {
        return &memories_[place.grid][place.grid * kStagger + place.strip * kStripStride +
                                      place.block * kBlockRows];
    }

    /// Where a block's word of BandCounts is kept, if cells are counted.
    std::uint64_t* counts(bool onward, const Place& place) const {
        const unsigned column = 2 * place.strip + onward;
        return &memories_[place.grid][kCountsStart + column * kBlocks + place.block];
    }

    Agenda& agenda(bool onward) { return agendas_[onward]; }

    /// Has a step work on all that is made from these blocks of the other side, which start at
    /// `place`. The second mask has those of them that also matter to the next strip.
    void wake(bool onward, unsigned place, std::uint64_t blocks, std::uint64_t at_edge) {
        const unsigned first = onward ? place - kBlockReach : place;
        agenda(onward).mark(first, spread(blocks));
        agenda(onward).mark(onward ? first - Place::kPerStrip : first + Place::kPerStrip,
                            spread(at_edge));
    }

private:
    /// The grids start at different places in a page, to spread them over the cache.
    static constexpr std::ptrdiff_t kStagger = 16;
    static constexpr std::ptrdiff_t kCountsStart = kGrids * kStagger + kStrips * kStripStride;
    static constexpr int kPlaces = kStrips * Place::kPerStrip;

    static std::uint64_t spread(std::uint64_t blocks) {
        static_assert(kBlockReach == 3);
        blocks |= blocks << 1;
        return blocks | blocks << 2;
    }

    Block<std::uint64_t> memories_[kGrids];
    Agenda agendas_[2]{Agenda(kPlaces), Agenda(kPlaces)};
};

}  // namespace hashlife::soups
