#include "families/range/field.hpp"

#include <algorithm>
#include <bit>

#include "tree/rows.hpp"

namespace hashlife::range {
namespace {

constexpr int kUsualTile = 256;
/// Tiles are this many times as wide as the reach, so that margins are a small part of the work.
constexpr int kReachesPerTile = 6;
/// But a tile is worked out with no poll, so it is made smaller if it would hold up Ctrl-C.
constexpr std::size_t kMostEntriesPerTile = 1 << 28;

constexpr double kShareOfMemory = 0.7;
constexpr std::size_t kFewestTilesToTidy = 8;

/// A thread needs this many cells of each generation to be worth its coordination.
constexpr std::size_t kCellsPerThread = 25'000;
/// About as many entries of the tables are added up between polls.
constexpr std::size_t kEntriesPerPoll = 1 << 26;

int tile_side(const Rule& rule) {
    const int wanted = int(std::bit_ceil(unsigned(kReachesPerTile * rule.reach)));
    int side = std::clamp(wanted, kUsualTile, kLargestTile);
    while (side > kLeafSide && rule.entries.size() * side * side > kMostEntriesPerTile) side /= 2;
    return side;
}

}  // namespace

Field::Field(Store& store, const std::vector<Tree>& trees, const Rule& rule, Axis across, Axis down,
             Run& run)
    : store_(store),
      loan_(store, 0),
      rule_(rule),
      across_(across),
      down_(down),
      run_(run),
      side_(tile_side(rule)),
      empty_row_(side_ + kOverrun) {
    if (!borrow(0, 1)) throw OutOfMemory();
    workers_.push_back({Stepper(rule, side_, run.kernel)});
    Ticker ticker;
    for (std::size_t plane = 0; plane < trees.size(); ++plane) {
        for_each_band(store, trees[plane], [&](std::int64_t y, const Band& band) {
            for (const Stretch& stretch : band) {
                for (std::uint64_t column = stretch.begin; column < stretch.end; ++column) {
                    ticker.tick();
                    add_leaf({y, std::int64_t(column * kLeafSide)}, store.leaves[stretch.value],
                             plane == 0 ? 1 : 1 << (plane - 1));
                }
            }
        });
    }
}

/// Adds `amount` to the state of each of the leaf's cells.
void Field::add_leaf(Point corner, const Leaf& leaf, int amount) {
    Tile& tile = tile_at({corner.y & -side_, corner.x & -side_});
    const int left = corner.x % side_, top = corner.y % side_;
    for (int y = 0; y < kLeafSide; ++y) {
        std::uint8_t* const row = &tile.states[0][(top + y) * side_ + left];
        for (std::uint32_t cells = leaf.rows[y]; cells != 0; cells &= cells - 1) {
            row[std::countr_zero(cells)] += amount;
        }
    }
    if (tile.changed.empty()) changed_.push_back(&tile);
    tile.changed.add(moved({{0, kLeafSide}, {0, kLeafSide}}, left, top),
                     rule_.reach + rule_.margin);
}

Field::Tile& Field::tile_at(Point corner) {
    if (const auto found = tiles_.find(corner); found != tiles_.end()) return found->second;
    if (tiles_.size() >= tiles_to_tidy_at_ || !borrow(tiles_.size() + 1, workers_.size())) {
        drop_empty_tiles();
        // With next to no room, every new tile would mean looking through all the others.
        const std::size_t spare = tiles_.size() / 16 + 1;
        if (!borrow(tiles_.size() + spare, workers_.size())) throw OutOfMemory();
    }
    Tile& tile = tiles_[corner];
    tile.corner = corner;
    for (auto& states : tile.states) states.resize(side_ * side_ + kOverrun);
    return tile;
}

/// Takes the memory for that many tiles and workers out of the store's limit, if there is enough.
bool Field::borrow(std::size_t tiles, std::size_t workers) {
    const std::size_t bytes = tiles * (sizeof(Tile) + 2 * (side_ * side_ + kOverrun)) +
                              workers * Stepper::bytes_needed(rule_, side_);
    if (bytes > kShareOfMemory * store_.limit) return false;
    loan_.resize(bytes);
    return true;
}

void Field::drop_empty_tiles() {
    const auto is_dead = [&](const std::vector<std::uint8_t>& states) {
        // All are equal if they are the same when moved along by one.
        return states[0] == 0 && std::equal(states.begin() + 1, states.end(), states.begin());
    };
    std::erase_if(tiles_, [&](const auto& item) {
        const Tile& tile = item.second;
        const bool is_idle = tile.changed.empty() && tile.due.empty();
        return is_idle && std::ranges::all_of(tile.states, is_dead);
    });
    tiles_to_tidy_at_ = std::max(2 * tiles_.size(), kFewestTilesToTidy);
}

/// Cuts an extent of a tile, with a margin at each end, wherever it meets a tile's edge or the
/// board's.
void Field::cut(const Axis& axis, std::int64_t tile_begin, Extent extent, int margin,
                std::vector<Piece>& pieces) const {
    pieces.clear();
    const std::int64_t board_end = axis.begin + axis.length;
    std::int64_t place = tile_begin + extent.begin - margin;
    for (std::int64_t remaining = length_of(extent) + 2 * margin; remaining > 0;) {
        if (axis.wraps && (place < axis.begin || place >= board_end)) {
            place += place < axis.begin ? axis.length : -axis.length;
            continue;
        }
        const int offset = place & (side_ - 1);
        std::int64_t length = std::min<std::int64_t>(remaining, side_ - offset);
        bool is_on_board = true;
        if (axis.length != 0) {
            is_on_board = axis.begin <= place && place < board_end;
            if (place < axis.begin) length = std::min(length, axis.begin - place);
            if (is_on_board) length = std::min(length, board_end - place);
        }
        pieces.push_back({place - offset, {offset, offset + int(length)}, is_on_board});
        place += length;
        remaining -= length;
    }
}

void Field::mark_within_reach(const Tile& tile) {
    Worker& worker = workers_[0];
    for (const Area& area : tile.changed) {
        cut(across_, tile.corner.x, area.across, rule_.reach, worker.columns);
        cut(down_, tile.corner.y, area.down, rule_.reach, worker.rows);
        for (const Piece& row : worker.rows) {
            for (const Piece& column : worker.columns) {
                if (!row.is_on_board || !column.is_on_board) continue;
                Tile& near = tile_at({row.tile_begin, column.tile_begin});
                if (near.due.empty()) due_.push_back(&near);
                near.due.add({column.extent, row.extent}, rule_.margin);
            }
        }
    }
}

/// Sets the worker's window to the cells in and around an area of a tile.
void Field::fill_window(const Tile& tile, const Area& area, Worker& worker) const {
    cut(across_, tile.corner.x, area.across, rule_.margin, worker.columns);
    cut(down_, tile.corner.y, area.down, rule_.margin, worker.rows);
    Window& window = worker.window;
    window.sources.clear();
    window.heights.clear();
    window.sources_across = int(worker.columns.size());
    for (const Piece& row : worker.rows) {
        window.heights.push_back(length_of(row.extent));
        for (const Piece& column : worker.columns) {
            Source source{empty_row_.data(), 0, length_of(column.extent)};
            const auto found = tiles_.find({row.tile_begin, column.tile_begin});
            if (found != tiles_.end() && row.is_on_board && column.is_on_board) {
                const auto& states = found->second.states[generation_ % 2];
                source.states = &states[row.extent.begin * side_ + column.extent.begin];
                source.stride = side_;
            }
            window.sources.push_back(source);
        }
    }
}

void Field::work_out(Tile& tile, Worker& worker) const {
    const int now = generation_ % 2;
    // The first generation did not come from the empty one that lay beside it, so the cells that
    // it had count as changed for one more step.
    if (generation_ > 0) tile.changed.clear();
    for (const Area& area : tile.due) {
        fill_window(tile, area, worker);
        worker.stepper.step(worker.window, {tile.states[now].data(), tile.states[1 - now].data(),
                                            area, rule_.phases[now], tile.changed});
    }
    tile.due.clear();
}

/// Each thread gets a stretch of the tiles, which is mostly the one that it had the last time.
void Field::work_out_all(std::span<Tile* const> tiles, std::size_t cells) {
    const std::size_t wanted =
        std::min({std::size_t{run_.threads}, tiles.size(), cells / kCellsPerThread});
    while (workers_.size() < wanted && borrow(tiles_.size(), workers_.size() + 1)) {
        workers_.push_back({Stepper(rule_, side_, run_.kernel)});
        team_.grow(unsigned(workers_.size()));
    }
    const std::size_t parts = std::clamp<std::size_t>(wanted, 1, workers_.size());
    team_.share(parts, [&](std::size_t part) {
        const std::size_t end = tiles.size() * (part + 1) / parts;
        for (std::size_t index = tiles.size() * part / parts; index < end; ++index) {
            work_out(*tiles[index], workers_[part]);
        }
    });
}

void Field::step() {
    due_.clear();
    for (const Tile* tile : changed_) mark_within_reach(*tile);
    std::ranges::sort(due_, {}, &Tile::corner);

    const std::size_t cells_per_poll = kEntriesPerPoll / (rule_.entries.size() + 4);
    for (std::size_t begin = 0, end = 0; begin < due_.size(); begin = end) {
        run_.check_in([&] { return Natural(generation_); });
        std::size_t cells = 0;
        while (end < due_.size() && (cells < cells_per_poll || end - begin < run_.threads)) {
            for (const Area& area : due_[end++]->due) cells += size_of(area);
        }
        work_out_all(std::span(due_).subspan(begin, end - begin), cells);
    }

    changed_.clear();
    for (Tile* tile : due_) {
        if (!tile->changed.empty()) changed_.push_back(tile);
    }
    ++generation_;
}

void Field::advance(std::uint64_t generations) {
    const std::uint64_t end = generation_ + generations;
    while (generation_ < end && !changed_.empty()) step();
    generation_ = end;  // Once nothing changes, the two generations that are held take turns.
}

}  // namespace hashlife::range
