// The tile engine: plain simulation that skips whatever has settled. It suits chaos, where nothing
// repeats and HashLife's tables are only a cost.
//
// The plane is cut into tiles of 52x48 cells, and only those near live cells exist. A word holds a
// tile's row and twelve cells of its neighbour's, which is enough to know the middle 52 cells six
// generations later. So each step makes a tile from four others, and moves the whole grid six cells
// diagonally: *onward*, to the south-east, in one step and back in the next.
//
// A *site* keeps its tile for both positions of the grid. If none of the cells that a tile is made
// from differ from two steps ago, the tile from two steps ago is still right, and the site sleeps.
// With steps of six generations, that covers all ash of periods 1, 2, 3, 4, 6 and 12.
//
// The same goes for each *slice* of four rows. A site wakes only from the first to the last slice
// that is within reach of a change, and sites that wake as many are worked out together.
//
// Under a rule with more states, a site has such tiles for each plane: see kernel/state_kernel.hpp.
#pragma once

#include <array>
#include <bit>
#include <mutex>
#include <span>

#include "codec/points.hpp"
#include "kernel/run.hpp"
#include "support/team.hpp"
#include "tree/quad_map.hpp"

namespace hashlife {

/// A place as the key of a QuadMap.
inline Quad key_of(Point place) {
    const std::uint64_t x = place.x, y = place.y ^ INT64_MIN;  // never all zero
    return {Id(x), Id(x >> 32), Id(y), Id(y >> 32)};
}

inline bool is_empty(const Tile& tile) {
    std::uint64_t any = 0;
    for (const std::uint64_t row : tile.rows) any |= row;
    return any == 0;
}

struct StateRule;

class Field {
public:
    /// The cell (0, 0) is the corner of `tree`, which may be of level kHighestFlatLevel at most.
    /// Throws OutOfMemory if the tiles would take over half of the store's limit.
    Field(Store& store, const Tree& tree, const Rule& rule, bool count_cells, Run& run);
    /// The same for the planes of a rule with more states, which have one corner.
    Field(Store& store, std::span<const Tree> planes, const StateRule& rule, Run& run);
    ~Field();

    /// Advances by up to kTileStep generations. Changing their number wakes every site.
    void step(int generations = kTileStep);

    /// Whether the next step is sure to have the memory that it needs.
    bool has_room() const;

    std::uint64_t generation() const { return generation_; }
    /// The tiles worked out so far.
    std::uint64_t work() const { return work_; }
    /// The tiles worked out in the last step.
    std::size_t awake() const { return awake_.size(); }

    /// If cells are counted, the population after each generation of the last step.
    const std::array<std::uint64_t, kTileStep>& populations() const { return totals_[side_]; }

    /// Calls `visit(corner, tile)` for each tile that has cells, in no order.
    template <class Visit>
    void for_each_tile(Visit visit, int plane = 0) const {
        for (Index site = 1; site < sites_.size(); ++site) {
            const Tile& cells = tile(site, side_, plane);
            if (!is_empty(cells)) visit(corner(site), cells);
        }
    }

    /// The same, but it may leave out those that are as they were two steps ago.
    template <class Visit>
    void for_each_new_tile(Visit visit) const {
        if (generation_ == 0) return for_each_tile(visit);
        for (const Awake& awake : awake_) {
            const Index site = awake.site;
            if (calls_[site].own != 0) visit(corner(site), tile(site, side_));
        }
    }

    PlacedTree to_tree(int plane = 0) const;

private:
    using Index =
        std::uint32_t;  // of a site; 0 is always empty, and stands for any that is missing

    struct Site {
        Point place;  // in tiles
        /// Those across, up or down, and diagonal: first to the south-east, then the north-west.
        Index neighbours[2][3];
    };
    using Slices = std::uint16_t;  // a bit for each in a tile
    static constexpr Slices kAllSlices = (1 << kTileSlices) - 1;

    /// What a site must work out in the next step, because of changes in each tile that it reads.
    /// Each has one writer, so threads need no lock.
    struct alignas(8) Calls {
        Slices own, of_neighbours[3];

        Slices all() const {
            auto bits = std::bit_cast<std::uint64_t>(*this);
            bits |= bits >> 32;
            return Slices(bits | bits >> 16);
        }
    };
    struct Awake {
        Index site;
        Slices slices;
    };
    /// A site that has changed within reach of a neighbour that does not exist yet.
    struct Pioneer {
        Index site;
        std::uint32_t changes;
    };
    using Counts = std::array<std::uint16_t, kTileStep>;

    std::size_t site_bytes() const { return 2 * planes_ * sizeof(Tile) + 256; }
    Tile& tile(Index site, int side, int plane = 0) const {
        return tiles_[(2 * std::size_t{site} + side) * planes_ + plane];
    }
    std::span<Tile> all_planes(Index site, int side) const { return {&tile(site, side), planes_}; }
    bool has_no_cells(Index site, int side) const;
    Point corner(Index site) const;
    void make_room();
    Index site_at(Point place);
    void link(Index site);
    void add_tree(const Tree& tree, int plane);
    void add_leaf(Point corner, const Leaf& leaf, int plane);
    void wake(Index site, Slices slices);
    bool wake_around(Index site, std::uint32_t changes);
    void settle_around(Pioneer pioneer);
    void wake_all();
    void drop_empty_sites();
    void list_awake_sites();
    void update_tiles(int generations);
    void update_part(const TileStep& step, std::span<const Awake> part);
    void count_changes(std::span<const Index> sites, const TileUpdate* updates, int generations);

    Store& store_;
    Store::Loan loan_;
    const Rule& rule_;
    const StateRule* state_rule_ = nullptr;
    std::size_t planes_ = 1;
    bool count_cells_;
    Run& run_;
    Team team_;

    std::vector<Site> sites_{1};
    std::size_t room_ = 0;  // for sites
    Block<Tile> tiles_;
    QuadMap index_;  // by place
    std::size_t drop_at_ = 0;

    int side_ = 0;                 // the grid's position: 1 after an onward step
    int steady_steps_ = 0;         // the latest steps of equal length,
    int step_length_ = kTileStep;  // which is this
    std::uint64_t generation_ = 0, work_ = 0;

    static constexpr Index kSitesInGroup = 16;
    std::vector<Calls> calls_;           // by site
    std::vector<std::uint8_t> stirred_;  // for each group of sites: whether any may have calls
    std::vector<Awake> awake_;
    std::vector<Pioneer> pioneers_;
    std::mutex mutex_;  // for `pioneers_` and `totals_`

    std::vector<std::array<Counts, 2>> counts_;  // by site and side
    std::array<std::uint64_t, kTileStep> totals_[2]{};
};

}  // namespace hashlife
