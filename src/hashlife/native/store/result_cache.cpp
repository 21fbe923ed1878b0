#include "store/result_cache.hpp"

#include <algorithm>

#include "support/interrupt.hpp"

namespace hashlife {
namespace {

/// Buckets that are gathered at a time, between polls.
constexpr std::size_t kStride = 1024;
/// Buckets that a thread copies at a time. Whole strides, or two threads would copy some.
constexpr std::size_t kPart = 8 * kStride;

}  // namespace

void ResultCache::advance_epoch(bool track_use) {
    // Growing by a tenth each, 255 epochs outlast any memory.
    if (size() >= size_at_epoch_ + size_at_epoch_ / 10 + 256 && epoch_ != 255) {
        ++epoch_;
        size_at_epoch_ = size();
    }
    stale_before_ = track_use ? epoch_ : 0;
}

Block<ResultCache::Bucket> ResultCache::take_buckets() {
    capacity_ = 0;
    size_ = 0;
    return std::exchange(buckets_, {});
}

void ResultCache::place(const Entry& entry) {
    Bucket* at = home_of(entry.key);
    while (at->state == kWays) at = after(at);
    at->append(entry, at->state);
}

/// Copies the wanted entries of kStride buckets, without a branch to mispredict.
std::span<const ResultCache::Entry> ResultCache::gather(const Block<Bucket>& buckets,
                                                        std::size_t begin, Epochs epochs,
                                                        Entry* entries) {
    std::size_t count = 0;
    for (std::size_t at = begin; at < std::min(begin + kStride, buckets.size()); ++at) {
        const Bucket& bucket = buckets[at];
        for (int way = 0; way < kWays; ++way) {
            const int epoch = bucket.last_used[way];
            const bool pending = bucket.values[way] & kPending;
            entries[count] = bucket.entry(way);
            count += (way < bucket.state) &
                     (((epoch >= epochs.oldest) & (epoch < epochs.end)) | pending);
        }
    }
    return {entries, count};
}

/// Copies some old buckets to the same fraction of the table, and returns what does not fit there.
/// So threads can copy different parts at once.
std::vector<ResultCache::Entry> ResultCache::copy_part(const Block<Bucket>& old, std::size_t begin,
                                                       std::size_t end) {
    const auto scaled = [&](std::size_t at) {
        return &buckets_[Wide(at) * buckets_.size() / old.size()];
    };
    const Bucket *const first = scaled(begin), *const last = scaled(end);
    std::vector<Entry> strays;
    for (; begin < end; begin += kStride) {
        Entry entries[kStride * kWays];
        for (const Entry& entry : gather(old, begin, {}, entries)) {
            Bucket* at = home_of(entry.key);
            while (first <= at && at < last && at->state == kWays) ++at;
            if (first <= at && at < last) {
                at->append(entry, at->state);
            } else {
                strays.push_back(entry);
            }
        }
    }
    return strays;
}

void ResultCache::set_capacity(std::size_t capacity, Team& team) {
    Block<Bucket> buckets(std::size_t(capacity / kEntriesPerBucket) + 1);
    const std::size_t count = size();
    Block<Bucket> old = take_buckets();
    buckets_ = std::move(buckets);
    std::vector<std::vector<Entry>> strays((old.size() + kPart - 1) / kPart);
    try {
        // A few parts at a time, so that the old table is freed as the new one fills.
        for (std::size_t done = 0; done < strays.size(); done += 2 * team.size()) {
            old.discard_below(done * kPart);
            poll();
            team.share(std::min<std::size_t>(2 * team.size(), strays.size() - done),
                       [&](std::size_t part) {
                           const std::size_t begin = (done + part) * kPart;
                           strays[done + part] =
                               copy_part(old, begin, std::min(begin + kPart, old.size()));
                       });
        }
    } catch (...) {
        take_buckets();
        throw;
    }
    for (const std::vector<Entry>& some : strays) {
        for (const Entry& entry : some) place(entry);
    }
    capacity_ = capacity;
    size_ = count;
}

std::array<double, 256> ResultCache::epoch_shares() const {
    // Entries lie in the order of their hashes, so the first few are a fair sample.
    std::array<double, 256> shares{};
    Entry entries[kStride * kWays];
    const std::span<const Entry> sample = gather(buckets_, 0, {}, entries);
    for (const Entry& entry : sample) shares[entry.last_used] += 1.0 / sample.size();
    return shares;
}

void ResultCache::for_each(Epochs epochs, const Visitor& visit) const {
    Entry entries[kStride * kWays];
    for (std::size_t at = 0; at < buckets_.size(); at += kStride) {
        poll();
        visit(gather(buckets_, at, epochs, entries));
    }
}

void ResultCache::drain(Epochs epochs, const Visitor& visit) {
    Block<Bucket> old = take_buckets();
    epoch_ = stale_before_ = 0;
    size_at_epoch_ = 0;
    Entry entries[kStride * kWays];
    for (std::size_t at = 0; at < old.size(); at += kStride) {
        old.discard_below(at);
        poll();
        visit(gather(old, at, epochs, entries));
    }
}

void ResultCache::refill(std::span<const Entry> entries, Team& team) {
    team.share_range(entries.size(), [&](std::size_t begin, std::size_t end) {
        constexpr std::size_t kAhead = 16;
        for (std::size_t i = begin; i < end; ++i) {
            if (i + kAhead < end) __builtin_prefetch(home_of(entries[i + kAhead].key));
            find_or_add(entries[i].key, home_of(entries[i].key), entries[i].value);
        }
        count_added(end - begin);
    });
    size_at_epoch_ = size();
    epoch_ = 1;
}

}  // namespace hashlife
