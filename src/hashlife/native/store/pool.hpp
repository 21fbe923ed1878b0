// Keeps one copy of each distinct Leaf or Quad: an array of items, and a hash index over it.
//
// An index slot holds an item's hash above its position. So a lookup touches the array only when
// it is all but sure of a match, and resizing the index does not touch it at all.
//
// Any number of threads may call intern() at once, each with a Lease of its own. Everything that
// changes the capacity needs the pool to itself.
#pragma once

#include <algorithm>
#include <atomic>

#include "store/marks.hpp"
#include "store/node.hpp"
#include "support/atomic.hpp"
#include "support/block.hpp"
#include "support/interrupt.hpp"

namespace hashlife {

/// A run of unused positions that one thread may fill without asking. They hold empty items.
struct Lease {
    static constexpr std::uint32_t kSize = 64;
    std::uint32_t next = 0, end = 0;
};

template <class Item, Id kFlag>
class Pool {
public:
    static constexpr double kMaxLoad = 0.7;
    static constexpr double kBytesPerItem = sizeof(Item) + sizeof(std::uint64_t) / kMaxLoad;

    std::size_t size() const { return size_.load(std::memory_order_relaxed); }
    std::size_t capacity() const { return items_.size(); }
    const Item& operator[](Id id) const { return items_[id & kIndexMask]; }

    void prefetch_item(Id id) const {
        const char* item = reinterpret_cast<const char*>(&(*this)[id]);
        for (std::size_t at = 0; at < sizeof(Item); at += 64) __builtin_prefetch(item + at);
    }

    void prefetch_slot(std::uint32_t hash) const {
        __builtin_prefetch(&slots_[home(hash, slots_.size())]);
    }

    /// Prefetches the item that intern() will compare with, if there is one.
    void prefetch_match(std::uint32_t hash) const {
        for (std::size_t at = home(hash, slots_.size());; at = after(at)) {
            const std::uint64_t slot = atomic::peek(slots_[at]);
            if (slot == 0 || slot >> 32 == hash) return prefetch_item(Id(slot));
        }
    }

    /// The id of an item that is not empty. There must be room for one more lease.
    Id intern(const Item& item, std::uint32_t hash, Lease& lease) {
        for (std::size_t at = home(hash, slots_.size());; at = after(at)) {
            std::uint64_t slot = atomic::acquire(slots_[at]);
            if (slot == 0) {
                if (lease.next == lease.end) renew(lease);
                items_[lease.next] = item;
                if (atomic::replace(slots_[at], slot, std::uint64_t(hash) << 32 | lease.next)) {
                    return lease.next++ | kFlag;
                }
                items_[lease.next] = Item{};
            }
            if (slot >> 32 == hash && items_[Id(slot)] == item) return Id(slot) | kFlag;
        }
    }

    /// If this is interrupted, the items are safe and the next call rebuilds the index.
    void set_capacity(std::size_t capacity) {
        items_.resize(capacity);
        Block<std::uint64_t> old = std::exchange(slots_, {});
        Block<std::uint64_t> slots(std::size_t(capacity / kMaxLoad) + 1);
        old.size() != 0 ? copy_index(old, slots) : build_index(slots);
        slots_ = std::move(slots);
    }

    bool indexed() const { return slots_.size() != 0; }

    /// Voids the index, to make room for a collection.
    void drop_index() { slots_ = {}; }

    /// Slides the marked items down to their ranks, passing each through `renumber`. This voids all
    /// leases. `done` counts the positions dealt with, so that an interrupted call can be resumed.
    template <class Renumber>
    void compact(const Marks& marks, std::uint32_t& done, Renumber renumber) {
        for (Ticker ticker; done < size(); ++done) {
            ticker.tick();
            if (marks.contains(done)) items_[marks.rank(done)] = renumber(items_[done]);
        }
        size_ = std::uint32_t(marks.count());
        items_.resize(size());
    }

private:
    std::size_t after(std::size_t at) const { return at + 1 == slots_.size() ? 0 : at + 1; }

    void renew(Lease& lease) {
        lease.next = size_.fetch_add(Lease::kSize, std::memory_order_relaxed);
        lease.end = lease.next + Lease::kSize;
        std::fill_n(&items_[lease.next], Lease::kSize, Item{});
    }

    static void place(Block<std::uint64_t>& slots, std::uint64_t slot) {
        std::size_t at = home(slot >> 32, slots.size());
        while (slots[at] != 0) at = at + 1 == slots.size() ? 0 : at + 1;
        slots[at] = slot;
    }

    static void copy_index(Block<std::uint64_t>& old, Block<std::uint64_t>& slots) {
        constexpr std::size_t kStride = 2048;
        for (std::size_t begin = 0; begin < old.size(); begin += kStride) {
            std::uint64_t used[kStride];
            std::size_t count = 0;
            for (std::size_t at = begin; at < std::min(begin + kStride, old.size()); ++at) {
                used[count] = old[at];
                count += old[at] != 0;
            }
            for (std::size_t i = 0; i < count; ++i) place(slots, used[i]);
            old.discard_below(begin);
            poll();
        }
    }

    void build_index(Block<std::uint64_t>& slots) const {
        constexpr std::size_t kStride = 256;
        for (std::size_t begin = 0; begin < size(); begin += kStride) {
            std::uint64_t batch[kStride];
            std::size_t count = 0;
            for (std::size_t at = begin; at < std::min(begin + kStride, size()); ++at) {
                if (items_[at].empty()) continue;
                const std::uint32_t item_hash = hash(items_[at]);
                __builtin_prefetch(&slots[home(item_hash, slots.size())]);
                batch[count++] = std::uint64_t(item_hash) << 32 | at;
            }
            for (std::size_t i = 0; i < count; ++i) place(slots, batch[i]);
            poll();
        }
    }

    Block<Item> items_{1};  // position 0 is the empty item
    Block<std::uint64_t> slots_;
    alignas(64) std::atomic<std::uint32_t> size_{1};
};

}  // namespace hashlife
