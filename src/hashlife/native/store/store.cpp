#include "store/store.hpp"

#include <algorithm>

namespace hashlife {
namespace {

/// What one call of leaf() or quad() may take.
constexpr Amounts kOneLease{Lease::kSize, Lease::kSize, 0};

/// Tables that cannot grow by this factor would only have to grow again at once.
constexpr double kLeastGrowth = 1.1;

/// Between operations, garbage may pile up to this size before it is worth a collection.
constexpr double kIdleGarbageBytes = 256 << 20;

}  // namespace

Id Store::leaf(const Leaf& cells) {
    if (cells.empty()) return kEmpty;
    if (leaf_lease_.next == leaf_lease_.end) make_room();
    return leaves.intern(cells, hash(cells), leaf_lease_);
}

Id Store::quad(const Quad& children) {
    if (children.empty()) return kEmpty;
    if (quad_lease_.next == quad_lease_.end) make_room();
    return quads.intern(children, hash(children), quad_lease_);
}

void Store::make_room() {
    if (!reserve(kOneLease)) throw OutOfMemory();
}

void Store::resize_memo(std::size_t bytes) {
    const std::size_t before = std::exchange(memo_bytes_, bytes);
    if (reserve(kOneLease)) return;
    memo_bytes_ = before;
    throw OutOfMemory();
}

void Store::drop_memo() {
    memo_.reset();
    memo_bytes_ = 0;
}

Tree Store::keep(Id id, int level) {
    if (roots_.size() >= roots_to_prune_at_) {
        std::erase_if(roots_, [](const auto& root) { return root.expired(); });
        roots_to_prune_at_ = 2 * roots_.size() + 256;
    }
    auto root = std::make_shared<Id>(id);
    roots_.push_back(root);
    return {std::move(root), level};
}

bool Store::reserve(const Amounts& extra) {
    const double allowed = allowance();
    const Amounts needed = used() + extra, current = capacity();
    if (needed.within(current) && current.bytes() <= allowed) return true;

    const double ids_allow = double(kIndexMask) / std::max(needed.leaves, needed.quads);
    const double growth = std::min({2.0, allowed / needed.bytes(), ids_allow});
    if (growth < kLeastGrowth) return false;

    // Leave alone the tables that have room, unless their spare room is needed for the others.
    const Amounts scaled = needed * growth;
    const Amounts patched{needed.leaves > current.leaves ? scaled.leaves : current.leaves,
                          needed.quads > current.quads ? scaled.quads : current.quads,
                          needed.results > current.results ? scaled.results : current.results};
    set_capacity(patched.bytes() <= allowed ? patched : scaled);
    return true;
}

void Store::set_capacity(const Amounts& wanted) {
    if (wanted.results < results.capacity()) results.set_capacity(wanted.results, team);
    if (wanted.leaves != leaves.capacity() || !leaves.indexed()) leaves.set_capacity(wanted.leaves);
    if (wanted.quads != quads.capacity() || !quads.indexed()) quads.set_capacity(wanted.quads);
    if (wanted.results > results.capacity()) results.set_capacity(wanted.results, team);
}

void Store::tidy() {
    finish_compaction();
    set_capacity(capacity());
    if (capacity().bytes() > allowance() && !reserve(kOneLease)) collect(allowance() / 2);
}

void Store::trim_garbage(double share) {
    if (std::exchange(trimming_is_postponed_, false)) return;
    const double bytes = used().bytes();
    const double tolerated = std::min(kIdleGarbageBytes, share * double(limit));
    if (bytes > tolerated + 3 * bytes_after_collection_) collect(bytes / 4);
}

void Store::abandon_operation() {
    team.dismiss();
    lent_ = 0;
    std::destroy_at(&results);  // some are pending, and the table may be half copied
    std::construct_at(&results);
}

Tag Store::tag(const std::string& meaning) {
    const auto named = [&](const std::string& name) {
        return std::find_if(tags_.begin(), tags_.end(),
                            [&](const TagUse& use) { return use.meaning == name; });
    };
    auto use = named(meaning);
    if (use == tags_.end()) {
        if (named("") == tags_.end()) forget_oldest_tags();
        use = named("");
        use->meaning = meaning;
    }
    use->last_used = ++tag_clock_;
    return Tag(use - tags_.begin());
}

void Store::forget_oldest_tags() {
    const auto is_old = [&](const TagUse& use) { return use.last_used + kTagsInUse <= tag_clock_; };
    const std::size_t old_capacity = results.capacity();
    Block<ResultCache::Entry> kept(results.size());
    std::size_t count = 0;
    results.drain({}, [&](std::span<const ResultCache::Entry> some) {
        for (const ResultCache::Entry& entry : some) {
            if (!is_old(tags_[entry.key.tag()])) kept[count++] = entry;
        }
    });
    for (TagUse& use : tags_) {
        if (is_old(use)) use = {};
    }
    results.set_capacity(std::min(old_capacity, 2 * count), team);
    results.refill({kept.data(), count}, team);
}

}  // namespace hashlife
