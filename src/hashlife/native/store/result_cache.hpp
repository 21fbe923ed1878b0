// Remembers what squares turn into: four child ids and a step map to the id of the result.
//
// The key is the children, not the square's own id. Most squares that HashLife asks about exist
// only for that question, and this way they never have to be stored as nodes. Keys are inline,
// three to a cache line, so a lookup is usually one memory access, and that can be prefetched.
//
// Any number of threads may call find() and find_or_add() at once. A key never changes once it is
// in; what its value means, and how it is updated, is up to the engine.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <functional>
#include <span>

#include "store/node.hpp"
#include "support/atomic.hpp"
#include "support/block.hpp"
#include "support/team.hpp"

namespace hashlife {

/// Names one kind of result: a rule and a number of generations. See Store::tag().
using Tag = std::uint8_t;

/// A square and a tag, the tag spread over the two spare bits of each id.
struct ResultKey {
    std::uint64_t north, south;

    static ResultKey of(Tag tag) {
        const auto spread = [](std::uint64_t bits) { return (bits & 3) << 30 | (bits >> 2) << 62; };
        return {spread(tag & 15), spread(tag >> 4)};
    }

    /// This key's tag with another square.
    ResultKey with(const Quad& square) const {
        return {(north & kTagBits) | square.north(), (south & kTagBits) | square.south()};
    }

    Quad square() const {
        const std::uint64_t top = north & ~kTagBits, bottom = south & ~kTagBits;
        return {Id(top), Id(top >> 32), Id(bottom), Id(bottom >> 32)};
    }

    Tag tag() const {
        const auto gather = [](std::uint64_t half) { return (half >> 30 & 3) | half >> 62 << 2; };
        return Tag(gather(north) | gather(south) << 4);
    }

    std::uint32_t hash() const { return hash_words(north, south); }

private:
    static constexpr std::uint64_t kTagBits = 0xc0000000c0000000;
};

/// A value with this bit is not an id: its result is being computed.
inline constexpr std::uint32_t kPending = std::uint32_t{1} << 31;
/// A pending value that nobody is computing any more.
inline constexpr std::uint32_t kAbandoned = ~std::uint32_t{0};

class ResultCache {
public:
    struct Entry {
        ResultKey key;
        std::uint32_t value;
        std::uint8_t last_used;  // an epoch: higher is more recent
    };

    static constexpr std::uint8_t kWays = 3, kLocked = 4;

    struct alignas(64) Bucket {
        ResultKey keys[kWays];
        std::uint32_t values[kWays];
        std::uint8_t last_used[kWays];
        std::uint8_t state;  // the number of entries, plus kLocked while one is being added

        bool holds(unsigned way, const ResultKey& key) const {
            return ((atomic::peek(keys[way].north) ^ key.north) |
                    (atomic::peek(keys[way].south) ^ key.south)) == 0;
        }

        /// A bit for each way that holds the key, found without a branch to mispredict.
        unsigned matches(const ResultKey& key, std::uint8_t seen_state) const {
            const unsigned found = holds(0, key) | holds(1, key) << 1 | holds(2, key) << 2;
            return found & ((1u << seen_state % kLocked) - 1);
        }

        Entry entry(int way) const { return {keys[way], values[way], last_used[way]}; }

        void append(const Entry& entry, std::uint8_t way) {
            atomic::poke(keys[way].north, entry.key.north);
            atomic::poke(keys[way].south, entry.key.south);
            atomic::poke(values[way], entry.value);
            atomic::poke(last_used[way], entry.last_used);
            atomic::release<std::uint8_t>(state, way + 1);
        }
    };

    struct Found {
        std::uint32_t* value;
        bool added;
    };

    static constexpr double kEntriesPerBucket = 1.9;
    static constexpr double kBytesPerItem = 64 / kEntriesPerBucket;

    std::size_t size() const { return size_.load(std::memory_order_relaxed); }
    std::size_t capacity() const { return capacity_; }

    /// Where the search for a key begins. It is good until the capacity changes.
    Bucket* home_of(const ResultKey& key) const {
        return &buckets_[home(key.hash(), buckets_.size())];
    }

    /// The key's value if that is simple to get, as most are; otherwise kAbandoned. This has no
    /// branch to mispredict and writes nothing, so the processor can work on many lookups at once.
    std::uint32_t glance(const ResultKey& key, const Bucket& home) const {
        const unsigned entries = atomic::acquire(home.state) % kLocked;
        // Only the way that looks right is compared in full.
        const unsigned way = std::max((atomic::peek(home.keys[1].north) == key.north) * 1u,
                                      (atomic::peek(home.keys[2].north) == key.north) * 2u);
        const bool fails = !home.holds(way, key) | (way >= entries) |
                           (atomic::peek(home.last_used[way]) < stale_before_);
        return atomic::acquire(home.values[way]) | -std::uint32_t(fails);
    }

    /// Adds the key with `value` if it is missing. The caller must report additions to
    /// count_added().
    Found find_or_add(const ResultKey& key, Bucket* home, std::uint32_t value) {
        for (Bucket* at = home;;) {
            Bucket& bucket = *at;
            std::uint8_t state = atomic::acquire(bucket.state);
            if (const unsigned matches = bucket.matches(key, state)) {
                const int way = std::countr_zero(matches);
                if (atomic::peek(bucket.last_used[way]) != epoch_) {
                    atomic::poke(bucket.last_used[way], epoch_);
                }
                return {&bucket.values[way], false};
            }
            if (state == kWays) {
                at = after(at);
            } else if (state < kWays &&
                       atomic::replace<std::uint8_t>(bucket.state, state, state | kLocked)) {
                bucket.append({key, value, epoch_}, state);
                return {&bucket.values[state], true};
            }
        }
    }

    /// Returns null if the key is missing.
    std::uint32_t* find(const ResultKey& key, Bucket* home) const {
        if (capacity_ == 0) return nullptr;
        for (Bucket* at = home;; at = after(at)) {
            Bucket& bucket = *at;
            const std::uint8_t state = atomic::acquire(bucket.state);
            if (const unsigned matches = bucket.matches(key, state)) {
                return &bucket.values[std::countr_zero(matches)];
            }
            if (state != kWays) return nullptr;
        }
    }

    void count_added(std::size_t count) { size_.fetch_add(count, std::memory_order_relaxed); }

    // The rest needs the cache to itself. Whatever is interrupted leaves it valid, if emptier.

    /// Starts a new epoch if enough has been added during this one. Until a collection is near,
    /// `track_use` can be false: glance() then does not insist that its results be marked as used.
    void advance_epoch(bool track_use);

    void set_capacity(std::size_t capacity, Team& team);

    /// About how many entries were last used in each epoch, as fractions of the whole.
    std::array<double, 256> epoch_shares() const;

    /// A range of epochs, from `oldest` to just before `end`.
    struct Epochs {
        int oldest = 0, end = 256;
    };
    using Visitor = std::function<void(std::span<const Entry>)>;

    /// Visits the entries last used in `epochs` and all pending ones, some at a time.
    void for_each(Epochs epochs, const Visitor& visit) const;

    /// Does the same and empties the cache, freeing its memory on the way.
    void drain(Epochs epochs, const Visitor& visit);

    /// Fills an empty cache that has the capacity.
    void refill(std::span<const Entry> entries, Team& team);

private:
    Bucket* after(Bucket* at) const {
        return at + 1 == buckets_.data() + buckets_.size() ? buckets_.data() : at + 1;
    }
    static std::span<const Entry> gather(const Block<Bucket>& buckets, std::size_t begin,
                                         Epochs epochs, Entry* entries);
    Block<Bucket> take_buckets();
    void place(const Entry& entry);
    std::vector<Entry> copy_part(const Block<Bucket>& old, std::size_t begin, std::size_t end);

    Block<Bucket> buckets_;
    std::size_t capacity_ = 0;
    std::uint8_t epoch_ = 0, stale_before_ = 0;
    std::size_t size_at_epoch_ = 0;
    alignas(64) std::atomic<std::size_t> size_{0};
};

}  // namespace hashlife
