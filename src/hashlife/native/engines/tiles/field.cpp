// A Field's sites and steps. conversion.cpp has its dealings with trees.
#include "engines/tiles/field.hpp"

#include <algorithm>
#include <cstring>

#include "kernel/state_kernel.hpp"
#include "support/atomic.hpp"

namespace hashlife {
namespace {

/// Tiles that a thread takes at a time: some microseconds' worth, in whole vectors. The more there
/// are, the better they can be sorted by height, but the longer other threads wait for the last.
constexpr std::size_t kLeastPart = 32, kLargestSharedPart = 128, kLargestPart = 256;
constexpr std::size_t kPartsForAThread = 4;
/// The awake tiles that fit, with their neighbours, in the cache of one core.
constexpr std::size_t kMostTilesInCache = 768;
/// Tiles worked out before it is worth starting threads.
constexpr std::uint64_t kWorkBeforeHiring = 20'000;

/// The last small field's tiles, all empty. Mapping new pages costs as much as running a soup.
thread_local Block<Tile> spare_tiles;
constexpr std::size_t kMostSpareTiles = 1024;

/// Where neighbour `which` of the south-eastern or north-western three is.
Point beside(Point place, int north_west, int which) {
    const int step = north_west ? -1 : 1;
    return {place.y + (which != 0) * step, place.x + (which != 1) * step};
}

/// The slices that will read those that have changed: in the same site, and then across, up or
/// down, and diagonally. They are in the north-western neighbours if the next step is onward.
std::array<std::uint16_t, 4> readers(std::uint32_t changes, bool onward) {
    constexpr int kReach = 2 * kTileStep / kSliceRows;
    static_assert(kReach == 3 && kTileSlices + kReach <= kEdgeBits);
    constexpr std::uint32_t kWithinTile = ((1 << kTileSlices) - 1) * (1 + (1 << kEdgeBits));
    constexpr std::uint32_t kFirstFew = ((1 << kReach) - 1) * (1 + (1 << kEdgeBits));
    std::uint32_t spread = changes | changes << 1;
    spread |= spread << 2;
    const std::uint32_t level = (onward ? spread >> kReach : spread) & kWithinTile;
    const std::uint32_t beyond =
        onward ? (spread & kFirstFew) << (kTileSlices - kReach) : spread >> kTileSlices & kFirstFew;
    return {std::uint16_t(level), std::uint16_t(level >> kEdgeBits), std::uint16_t(beyond),
            std::uint16_t(beyond >> kEdgeBits)};
}

}  // namespace

Field::~Field() {
    if (tiles_.size() == 0 || tiles_.size() > kMostSpareTiles) return;
    std::fill_n(tiles_.data(), 2 * planes_ * room_, Tile{});
    spare_tiles = std::move(tiles_);
}

void Field::make_room() {
    const std::size_t room = std::max<std::size_t>(64, sites_.size() + sites_.size() / 4);
    loan_.resize(room * site_bytes());
    if (room_ == 0) tiles_ = std::exchange(spare_tiles, {});
    if (tiles_.size() < 2 * planes_ * room) tiles_.resize(2 * planes_ * room);
    stirred_.resize(room / kSitesInGroup / 8 * 8 + 8);
    calls_.resize(room + kSitesInGroup);
    if (count_cells_) counts_.resize(room);
    room_ = room;
}

Field::Index Field::site_at(Point place) {
    const auto fresh = Index(sites_.size()), site = index_.find_or_add(key_of(place), fresh);
    if (site != fresh) return site;
    if (sites_.size() >= room_) make_room();
    sites_.push_back({place, {}});
    link(site);
    return site;
}

void Field::link(Index site) {
    for (const int side : {0, 1}) {
        for (const int which : {0, 1, 2}) {
            if (const Index* other = index_.find(key_of(beside(sites_[site].place, side, which)))) {
                sites_[site].neighbours[side][which] = *other;
                sites_[*other].neighbours[1 - side][which] = site;
            }
        }
    }
}

bool Field::has_room() const {
    // Sites appear only at the rim, so a step never comes near to doubling them.
    return 2 * sites_.size() * site_bytes() < store_.limit / 2 && sites_.size() < 1u << 30;
}

bool Field::has_no_cells(Index site, int side) const {
    return std::ranges::all_of(all_planes(site, side), is_empty);
}

void Field::wake(Index site, Slices slices) {
    calls_[site].own |= slices;
    stirred_[site / kSitesInGroup] = true;
}

/// Wakes what is next made from the changed slices of this site's current tile. Returns false if
/// some of that is in a site that does not exist. Threads may do this for different sites at once.
inline bool Field::wake_around(Index site, std::uint32_t changes) {
    const auto slices = readers(changes, side_ == 0);
    const Index* const neighbours = sites_[site].neighbours[1 - side_];
    Calls* const calls = calls_.data();
    std::uint8_t* const stirred = stirred_.data();
    const auto stir = [&](Index one) {
        atomic::poke(stirred[one / kSitesInGroup], std::uint8_t{true});
    };
    calls[site].own = slices[0];
    stir(site);
    bool is_heard = true;
#pragma GCC unroll 3
    for (int which = 0; which < 3; ++which) {
        const Index other = neighbours[which];
        if (other == 0) [[unlikely]] {
            is_heard &= slices[1 + which] == 0;
            continue;
        }
        // Chaos cannot be predicted, so a neighbour is told even if nothing is to wake.
        calls[other].of_neighbours[which] = slices[1 + which];
        stir(other);
    }
    return is_heard;
}

/// The same for one thread, which makes the sites that are missing.
void Field::settle_around(Pioneer pioneer) {
    const auto slices = readers(pioneer.changes, side_ == 0);
    for (int which = 0; which < 3; ++which) {
        if (slices[1 + which] == 0 || sites_[pioneer.site].neighbours[1 - side_][which] != 0)
            continue;
        site_at(beside(sites_[pioneer.site].place, 1 - side_, which));
    }
    wake_around(pioneer.site, pioneer.changes);
}

void Field::wake_all() {
    for (Index site = 1, count = Index(sites_.size()); site < count; ++site) {
        wake(site, kAllSlices);
        if (!has_no_cells(site, side_)) settle_around({site, kAllSlices | kAllSlices << kEdgeBits});
    }
}

/// Spaceships leave empty sites behind them. Those that stay keep their order.
void Field::drop_empty_sites() {
    const std::vector<Site> old = std::exchange(sites_, std::vector<Site>(1));
    index_ = {};
    const auto has_cells = [](const Counts& counts) { return counts != Counts{}; };
    for (Index from = 1; from < old.size(); ++from) {
        const Slices awake = std::exchange(calls_[from], {}).all();
        // A tile that is empty between steps can still have sparks during them.
        const bool counted = count_cells_ && std::ranges::any_of(counts_[from], has_cells);
        if (!awake && !counted && has_no_cells(from, 0) && has_no_cells(from, 1)) continue;
        const Index to = site_at(old[from].place);
        wake(to, awake);
        if (to == from) continue;
        // The site that it moves to is empty, or has been left empty.
        for (const int side : {0, 1}) {
            std::ranges::swap_ranges(all_planes(from, side), all_planes(to, side));
        }
        if (count_cells_) counts_[to] = std::exchange(counts_[from], {});
    }
}

void Field::list_awake_sites() {
    awake_.clear();
    for (std::size_t first = 0; first < stirred_.size(); first += 8) {
        std::uint64_t flags;
        std::memcpy(&flags, &stirred_[first], sizeof flags);
        std::memset(&stirred_[first], 0, sizeof flags);
        for (; flags != 0; flags &= flags - 1) {
            const auto begin = Index((first + std::countr_zero(flags) / 8) * kSitesInGroup);
            Awake found[kSitesInGroup], *end = found;
            Calls* const calls = &calls_[begin];
#pragma GCC unroll 16
            for (Index i = 0; i < kSitesInGroup; ++i) {
                const Slices slices = calls[i].all();
                *end = {begin + i, slices};
                end += slices != 0;
            }
            std::fill_n(calls, kSitesInGroup, Calls{});
            awake_.insert(awake_.end(), found, end);
        }
    }
}

void Field::step(int generations) {
    if (generations != step_length_) steady_steps_ = 0;
    step_length_ = generations;
    if (steady_steps_ < 2) {
        wake_all();
        ++steady_steps_;
    } else if (sites_.size() >= drop_at_) {
        if (drop_at_ != 0) drop_empty_sites();
        drop_at_ = sites_.size() + sites_.size() / 2 + 16;
    }

    list_awake_sites();
    update_tiles(generations);
    generation_ += generations;

    // The order of the sites does not depend on the threads.
    std::ranges::sort(pioneers_, {}, &Pioneer::site);
    for (const Pioneer pioneer : pioneers_) settle_around(pioneer);
    pioneers_.clear();
}

void Field::update_tiles(int generations) {
    const std::size_t count = awake_.size();
    const std::uint64_t work_before = std::exchange(work_, work_ + count + 1);
    if (work_ / 1024 != work_before / 1024) run_.check_in([&] { return Natural(generation_); });
    // A step that is one part takes less time than moving its tiles to another core.
    const bool is_worth_sharing = count > kLargestPart;
    if (is_worth_sharing && work_ > kWorkBeforeHiring) {
        team_.grow(unsigned(std::min<std::size_t>(run_.threads, count / kLeastPart / 2)));
    }
    const std::size_t fair = count / (kPartsForAThread * team_.size()) / kLeastPart * kLeastPart;
    const std::size_t length = is_worth_sharing && team_.size() > 1
                                   ? std::clamp(fair, kLeastPart, kLargestSharedPart)
                                   : kLargestPart;

    const bool prefetches = count > kMostTilesInCache;
    const TileStep step{rule_,      int(generation_ % 2), generations,
                        side_ == 0, count_cells_,         prefetches};
    side_ = 1 - side_;
    team_.share((count + length - 1) / length, [&](std::size_t part) {
        const std::size_t begin = part * length;
        update_part(step, std::span(awake_).subspan(begin, std::min(length, count - begin)));
    });
}

/// Makes these sites' tiles for the grid's new position, and wakes what will be made from them.
void Field::update_part(const TileStep& step, std::span<const Awake> part) {
    // A counting sort puts the tallest first.
    std::uint8_t firsts[kLargestPart], heights[kLargestPart], ranks[kLargestPart];
    unsigned places[kTileSlices + 1] = {};
    for (std::size_t i = 0; i < part.size(); ++i) {
        const unsigned slices = step.count_cells ? kAllSlices : part[i].slices;
        firsts[i] = std::countr_zero(slices);
        heights[i] = std::bit_width(slices) - firsts[i];
        ranks[i] = places[heights[i]]++;
    }
    for (unsigned height = kTileSlices, next = 0; height > 0; --height) {
        next += std::exchange(places[height], next);
    }

    Index sites[kLargestPart];
    TileUpdate updates[kLargestPart];
    const int from = 1 - side_, own = step.onward ? 0 : 3;
    Tile *const sources = &tile(0, from), *const results = &tile(0, side_);
    const std::size_t stride = 2 * planes_;
    for (std::size_t i = 0; i < part.size(); ++i) {
        const unsigned place = places[heights[i]] + ranks[i];
        const Index site = sites[place] = part[i].site;
        const Index* const neighbours = sites_[site].neighbours[from];
        TileUpdate& update = updates[place];
        update.quadrants[own] = sources + site * stride;
        for (int which = 0; which < 3; ++which) {
            update.quadrants[own ^ (which + 1)] = sources + neighbours[which] * stride;
        }
        update.result = results + site * stride;
        update.first = firsts[i];
        update.slices = heights[i];
    }

    if (state_rule_) {
        run_.kernel.states->advance_tiles(*state_rule_, step, updates, int(part.size()));
    } else {
        run_.kernel.advance_tiles(step, updates, int(part.size()));
    }

    if (step.count_cells) count_changes({sites, part.size()}, updates, step.generations);
    for (std::size_t i = 0; i < part.size(); ++i) {
        if (wake_around(sites[i], updates[i].changes)) [[likely]]
            continue;
        const std::lock_guard lock(mutex_);
        pioneers_.push_back({sites[i], updates[i].changes});
    }
}

/// Brings the totals up to date with these sites' new populations.
void Field::count_changes(std::span<const Index> sites, const TileUpdate* updates,
                          int generations) {
    int gains[kTileStep] = {};
    for (std::size_t i = 0; i < sites.size(); ++i) {
        Counts& counts = counts_[sites[i]][side_];
        for (int done = 0; done < generations; ++done) {
            gains[done] += updates[i].populations[done] - counts[done];
            counts[done] = updates[i].populations[done];
        }
    }
    const std::lock_guard lock(mutex_);
    for (int done = 0; done < generations; ++done) totals_[side_][done] += gains[done];
}

}  // namespace hashlife
