#include "engines/boxes/merger.hpp"

#include <numeric>

#include "support/interrupt.hpp"

namespace hashlife::boxes {
namespace {

/// So many patterns go through the stages together, which keeps their shapes in the cache.
constexpr std::size_t kPatternsAtOnce = 2048;
constexpr std::size_t kPrefetchDistance = 12;

/// Entries, futures and objects have 32-bit numbers, which are enough for this much memory.
constexpr std::size_t kMostBytes = std::size_t{12} << 30;

}  // namespace

Merger::Merger(Arrangements arrangements, const std::vector<Symmetry>& symmetries,
               std::vector<int> stages, const Rule& rule, const Kernel& kernel)
    : arrangements_(std::move(arrangements)),
      key_maker_(symmetries),
      stages_(std::move(stages)),
      rule_(rule),
      kernel_(kernel),
      tables_(stages_.size()) {}

Founders Merger::merge(std::uint64_t first, std::uint64_t count) {
    const int width = arrangements_.width(), height = arrangements_.height();
    patterns_ = arrangements_.listed(first, count);
    destinies_.clear();
    first_new_future_ = futures_.size();
    while (destinies_.size() < patterns_.size()) {
        const auto rest = std::span(patterns_).subspan(destinies_.size());
        const auto group = rest.first(std::min(rest.size(), kPatternsAtOnce));
        ShapeList shapes;
        for (const std::uint64_t pattern : group) {
            std::uint64_t rows[64];
            for (int y = 0; y < height; ++y) rows[y] = arrangements_.row(pattern, y);
            shapes.add(rows, height, 1);
        }
        std::vector<std::uint32_t> all(group.size());
        std::iota(all.begin(), all.end(), 0);
        const std::vector<Destiny> found = follow(shapes, all, group, 0);
        destinies_.insert(destinies_.end(), found.begin(), found.end());
        poll();
    }

    Founders founders;
    for (const Future& future : std::span(futures_).subspan(first_new_future_)) {
        founders.arrangements.push_back(future.founder);
        for (int y = 0; y < height; ++y) {
            const std::uint64_t row = arrangements_.row(future.founder, y);
            for (int x = 0; x < width; x += 8) founders.bitmaps.push_back(char(row >> x));
        }
    }
    return founders;
}

std::vector<Destiny> Merger::follow(const ShapeList& shapes, std::span<const std::uint32_t> chosen,
                                    std::span<const std::uint64_t> origins, std::size_t stage) {
    std::vector<Destiny> destinies(chosen.size());
    const bool has_stage = stage < stages_.size();
    const int now = stage == 0 ? 0 : stages_[stage - 1];
    std::vector<std::uint32_t> going, places;  // in `shapes`, and in `chosen`
    for (std::uint32_t place = 0; place < chosen.size(); ++place) {
        if (has_stage && shapes[chosen[place]].can_advance(stages_[stage] - now)) {
            going.push_back(chosen[place]);
            places.push_back(place);
        } else {
            destinies[place] = found_future(origins[place]);
        }
    }
    if (going.empty()) return destinies;

    const ShapeList later = shapes.advanced(going, now, stages_[stage], rule_, kernel_);
    std::vector<std::uint64_t> words;
    std::vector<Key> keys(later.size());
    for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = key_maker_.key_of(later[i], words);

    ShapeTable& table = tables_[stage];
    std::vector<ShapeTable::Found> found(keys.size());
    std::vector<std::uint32_t> unseen;
    std::vector<std::uint64_t> origins_of_unseen;
    for (std::uint32_t i = 0; i < keys.size(); ++i) {
        if (i + kPrefetchDistance < keys.size()) table.prefetch(keys[i + kPrefetchDistance]);
        found[i] = table.find_or_add(keys[i], words);
        if (!found[i].is_new) continue;
        unseen.push_back(i);
        origins_of_unseen.push_back(origins[places[i]]);
    }

    const std::vector<Destiny> of_unseen = follow(later, unseen, origins_of_unseen, stage + 1);
    for (std::size_t i = 0; i < unseen.size(); ++i) {
        table.set_destiny(found[unseen[i]].entry, of_unseen[i]);
    }
    for (std::size_t i = 0; i < found.size(); ++i) {
        Destiny& destiny = destinies[places[i]] = table.destiny(found[i].entry);
        if (found[i].is_new) continue;
        destiny.merged_by = std::max(destiny.merged_by, std::uint16_t(stages_[stage]));
    }
    return destinies;
}

Destiny Merger::found_future(std::uint64_t founder) {
    futures_.push_back({founder});
    return {std::uint32_t(futures_.size() - 1), 0};
}

void Merger::learn(const std::vector<std::optional<int>>& settled_by, const Lists& shapes_left,
                   const Lists& objects_of_shapes, const std::vector<std::uint32_t>& too_long) {
    for (std::size_t i = 0; first_new_future_ + i < futures_.size(); ++i) {
        Future& future = futures_[first_new_future_ + i];
        future.settled_by = settled_by.at(i).value_or(kUnknown);
        future.first_object = std::uint32_t(objects_.size());
        for (const std::uint32_t shape : shapes_left.at(i)) {
            for (const std::uint32_t object : objects_of_shapes.at(shape)) {
                objects_.push_back(object);
                kinds_of_object_ = std::max<std::size_t>(kinds_of_object_, object + 1);
            }
        }
        future.object_count = std::uint32_t(objects_.size() - future.first_object);
    }
    for (const std::uint32_t i : too_long) futures_.at(first_new_future_ + i).settled_by = kTooLong;
}

Sums Merger::add_up(int lifespan_to_beat, int death_to_beat) const {
    Sums sums;
    sums.patterns = patterns_.size();
    sums.objects.resize(kinds_of_object_);
    for (std::size_t i = 0; i < patterns_.size(); ++i) {
        const std::uint64_t pattern = patterns_[i];
        const Future& future = futures_[destinies_[i].future];
        if (future.settled_by == kUnknown || future.settled_by == kTooLong) {
            (future.settled_by == kUnknown ? sums.left_over : sums.too_long).push_back(pattern);
            continue;
        }
        for (const std::uint32_t object :
             std::span(objects_).subspan(future.first_object, future.object_count)) {
            ObjectCount& counted = sums.objects[object];
            if (counted.count++ == 0) counted.first_arrangement = pattern;
        }
        const bool dies = future.object_count == 0;
        sums.died += dies;
        const int merged_by = destinies_[i].merged_by;
        const int settled_by = std::max(future.settled_by, merged_by);
        if (settled_by > lifespan_to_beat || (dies && settled_by > death_to_beat)) {
            sums.contenders.push_back({pattern, future.founder, merged_by, dies});
        }
    }
    return sums;
}

std::size_t Merger::bytes() const {
    std::size_t total = futures_.capacity() * sizeof(Future);
    total += objects_.capacity() * sizeof(objects_[0]);
    for (const ShapeTable& table : tables_) total += table.bytes();
    return total;
}

void Merger::trim(std::size_t most_bytes) {
    most_bytes = std::min(most_bytes, kMostBytes);
    if (bytes() <= most_bytes) return;
    // The earliest stages go first. A pattern that misses its merge there is caught soon after.
    for (ShapeTable& table : tables_) {
        table = ShapeTable();
        if (&table != &tables_.back() && bytes() <= most_bytes / 4 * 3) return;
    }
    futures_ = std::vector<Future>();
    objects_ = std::vector<std::uint32_t>();
}

}  // namespace hashlife::boxes
