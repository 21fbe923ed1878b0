// A small hash table from Quads to numbers, for remembering things during one walk of a tree.
#pragma once

#include <algorithm>
#include <vector>

#include "store/node.hpp"

namespace hashlife {

class QuadMap {
public:
    /// Returns null if the key is missing. An empty Quad cannot be a key.
    const std::uint32_t* find(const Quad& key) const {
        const Slot& slot = slots_[position(key)];
        return slot.key().empty() ? nullptr : &slot.value;
    }

    /// Returns the key's value, which is `value` if the key is new.
    std::uint32_t find_or_add(const Quad& key, std::uint32_t value) {
        if (2 * size_ >= slots_.size()) grow();
        Slot& slot = slots_[position(key)];
        if (slot.key().empty()) {
            slot = {{key.nw, key.ne, key.sw, key.se}, value};
            ++size_;
        }
        return slot.value;
    }

    void prefetch(const Quad& key) const {
        __builtin_prefetch(&slots_[home(hash(key), slots_.size())]);
    }

    std::size_t size() const { return size_; }

    /// Keeps its room.
    void clear() {
        std::ranges::fill(slots_, Slot{});
        size_ = 0;
    }

private:
    struct Slot {
        Id ids[4];  // not a Quad, whose alignment would pad the slot
        std::uint32_t value;

        Quad key() const { return {ids[0], ids[1], ids[2], ids[3]}; }
    };

    std::size_t position(const Quad& key) const {
        std::size_t at = home(hash(key), slots_.size());
        while (!(slots_[at].key() == key) && !slots_[at].key().empty())
            at = (at + 1) & (slots_.size() - 1);
        return at;
    }

    void grow() {
        std::vector<Slot> old(slots_.size() * 2);
        old.swap(slots_);
        for (const Slot& slot : old) {
            if (!slot.key().empty()) slots_[position(slot.key())] = slot;
        }
    }

    std::vector<Slot> slots_{32};
    std::size_t size_ = 0;
};

}  // namespace hashlife
