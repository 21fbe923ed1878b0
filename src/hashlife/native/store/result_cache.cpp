#include "store/result_cache.hpp"

#include <algorithm>

#include "support/interrupt.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kStride = 1024;  // buckets between polls

}  // namespace

void ResultCache::advance_epoch() {
    // Growing by a tenth each, 255 epochs outlast any memory.
    if (size() < size_at_epoch_ + size_at_epoch_ / 10 + 256 || epoch_ == 255) return;
    ++epoch_;
    size_at_epoch_ = size();
}

Block<ResultCache::Bucket> ResultCache::take_buckets() {
    capacity_ = 0;
    size_ = 0;
    return std::exchange(buckets_, {});
}

void ResultCache::place(Block<Bucket>& buckets, const Entry& entry, std::uint32_t hash) {
    std::size_t at = home(hash, buckets.size());
    while (buckets[at].state == kWays) at = at + 1 == buckets.size() ? 0 : at + 1;
    buckets[at].append(entry, buckets[at].state);
}

void ResultCache::set_capacity(std::size_t capacity) {
    Block<Bucket> buckets(std::size_t(capacity / kEntriesPerBucket) + 1);
    const std::size_t count = size();
    Block<Bucket> old = take_buckets();
    for (std::size_t begin = 0; begin < old.size(); begin += kStride) {
        Entry entries[kStride * kWays];
        std::size_t gathered = 0;
        for (std::size_t at = begin; at < std::min(begin + kStride, old.size()); ++at) {
            for (int way = 0; way < kWays; ++way) entries[gathered + way] = old[at].entry(way);
            gathered += old[at].state;
        }
        for (std::size_t i = 0; i < gathered; ++i)
            place(buckets, entries[i], entries[i].key.hash());
        old.discard_below(begin);
        poll();
    }
    buckets_ = std::move(buckets);
    capacity_ = capacity;
    size_ = count;
}

void ResultCache::for_each(const std::function<void(const Entry&)>& visit) const {
    for (std::size_t at = 0; at < buckets_.size(); ++at) {
        if (at % kStride == 0) poll();
        for (int way = 0; way < buckets_[at].state; ++way) visit(buckets_[at].entry(way));
    }
}

void ResultCache::drain(const std::function<void(const Entry&)>& visit) {
    Block<Bucket> old = take_buckets();
    epoch_ = 0;
    size_at_epoch_ = 0;
    for (std::size_t at = 0; at < old.size(); ++at) {
        if (at % kStride == 0) {
            old.discard_below(at);
            poll();
        }
        for (int way = 0; way < old[at].state; ++way) visit(old[at].entry(way));
    }
}

void ResultCache::refill(const Entry* entries, std::size_t count) {
    constexpr std::size_t kAhead = 16;
    Ticker ticker;
    for (std::size_t i = 0; i < count; ++i) {
        ticker.tick();
        if (i + kAhead < count) prefetch(entries[i + kAhead].key.hash());
        Entry entry = entries[i];
        entry.last_used = 0;
        place(buckets_, entry, entry.key.hash());
        size_.store(i + 1, std::memory_order_relaxed);
    }
    size_at_epoch_ = count;
    epoch_ = 1;
}

}  // namespace hashlife
