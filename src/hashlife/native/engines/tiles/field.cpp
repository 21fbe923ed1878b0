// A Field's sites and steps. conversion.cpp has its dealings with trees.
#include "engines/tiles/field.hpp"

#include <algorithm>

#include "kernel/state_kernel.hpp"

namespace hashlife {
namespace {

/// Tiles that a thread takes at a time: some microseconds' worth, in whole vectors.
constexpr std::size_t kPart = 32;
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
    to_wake_.resize(room / 64 + 1);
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

/// Wakes the sites whose next tiles are made from the changed parts of this site's current one.
void Field::wake_neighbours(Index site, unsigned changes) {
    const int toward = 1 - side_;
    for (unsigned left = changes >> 1; left != 0; left &= left - 1) {
        const int which = std::countr_zero(left);
        const Index known = sites_[site].neighbours[toward][which];
        wake(known != 0 ? known : site_at(beside(sites_[site].place, toward, which)));
    }
}

void Field::wake_all() {
    for (Index site = 1, count = Index(sites_.size()); site < count; ++site) {
        wake(site);
        if (!has_no_cells(site, side_)) wake_neighbours(site, 0b1111);
    }
}

/// Spaceships leave empty sites behind them. Those that stay keep their order.
void Field::drop_empty_sites() {
    const std::vector<Site> old = std::exchange(sites_, std::vector<Site>(1));
    const std::vector<std::uint64_t> was_awake = to_wake_;
    std::ranges::fill(to_wake_, 0);
    index_ = {};
    const auto has_cells = [](const Counts& counts) { return counts != Counts{}; };
    for (Index from = 1; from < old.size(); ++from) {
        const bool awake = was_awake[from / 64] >> from % 64 & 1;
        // A tile that is empty between steps can still have sparks during them.
        const bool counted = count_cells_ && std::ranges::any_of(counts_[from], has_cells);
        if (!awake && !counted && has_no_cells(from, 0) && has_no_cells(from, 1)) continue;
        const Index to = site_at(old[from].place);
        if (awake) wake(to);
        if (to == from) continue;
        // The site that it moves to is empty, or has been left empty.
        for (const int side : {0, 1}) {
            std::ranges::swap_ranges(all_planes(from, side), all_planes(to, side));
        }
        if (count_cells_) counts_[to] = std::exchange(counts_[from], {});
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

    awake_.clear();
    for (std::size_t word = 0; word <= sites_.size() / 64; ++word) {
        for (std::uint64_t bits = std::exchange(to_wake_[word], 0); bits != 0; bits &= bits - 1) {
            awake_.push_back(Index(64 * word + std::countr_zero(bits)));
        }
    }
    update_tiles(generations);
    side_ = 1 - side_;
    generation_ += generations;

    for (std::size_t i = 0; i < awake_.size(); ++i) {
        const Index site = awake_[i];
        const TileUpdate& update = updates_[i];
        for (int done = 0; count_cells_ && done < generations; ++done) {
            std::uint16_t& count = counts_[site][side_][done];
            totals_[side_][done] += update.populations[done] - count;
            count = update.populations[done];
        }
        to_wake_[site / 64] |= std::uint64_t(update.changes & 1) << site % 64;
        wake_neighbours(site, update.changes);
    }
}

void Field::update_tiles(int generations) {
    const std::size_t count = awake_.size(), parts = (count + kPart - 1) / kPart;
    const std::uint64_t work_before = std::exchange(work_, work_ + count + 1);
    if (work_ / 1024 != work_before / 1024) run_.check_in([&] { return Natural(generation_); });
    if (work_ > kWorkBeforeHiring)
        team_.grow(unsigned(std::min<std::size_t>(run_.threads, parts / 2)));

    const TileStep step{rule_, int(generation_ % 2), generations, side_ == 0, count_cells_};
    updates_.resize(count);
    team_.share(parts, [&](std::size_t part) {
        const std::size_t begin = part * kPart, end = std::min(begin + kPart, count);
        for (std::size_t i = begin; i < end; ++i) {
            const Index site = awake_[i], *others = sites_[site].neighbours[side_];
            const Index block[] = {site, others[0], others[1], others[2]};
            for (int at = 0; at < 4; ++at) {
                updates_[i].quadrants[step.onward ? at : 3 - at] = &tile(block[at], side_);
            }
            updates_[i].result = &tile(site, 1 - side_);
        }
        if (state_rule_) {
            run_.kernel.states->advance_tiles(*state_rule_, step, &updates_[begin],
                                              int(end - begin));
        } else {
            run_.kernel.advance_tiles(step, &updates_[begin], int(end - begin));
        }
    });
}

}  // namespace hashlife
