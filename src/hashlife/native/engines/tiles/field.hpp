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
// Under a rule with more states, a site has such tiles for each plane: see kernel/state_kernel.hpp.
#pragma once

#include <array>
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
    std::size_t awake() const { return updates_.size(); }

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
        for (std::size_t i = 0; i < awake_.size(); ++i) {
            if (updates_[i].changes != 0) visit(corner(awake_[i]), tile(awake_[i], side_));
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
    using Counts = std::array<std::uint16_t, kTileStep>;

    std::size_t site_bytes() const { return 2 * planes_ * sizeof(Tile) + sizeof(TileUpdate) + 200; }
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
    void wake(Index site) { to_wake_[site / 64] |= std::uint64_t{1} << site % 64; }
    void wake_neighbours(Index site, unsigned changes);
    void wake_all();
    void drop_empty_sites();
    void update_tiles(int generations);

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

    std::vector<std::uint64_t> to_wake_;  // a bit for each site
    std::vector<Index> awake_;
    std::vector<TileUpdate> updates_;  // one for each of `awake_`

    std::vector<std::array<Counts, 2>> counts_;  // by site and side
    std::array<std::uint64_t, kTileStep> totals_[2]{};
};

}  // namespace hashlife
