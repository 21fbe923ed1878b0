// Store::collect(): mark, renumber, compact.
//
// Ctrl-C must work during a collection of gigabytes, so every phase can be interrupted. Marking
// changes nothing. From then on the results can simply be lost, and compaction is resumed by the
// next operation.
#include <algorithm>

#include "store/store.hpp"

namespace hashlife {
namespace {

using Entry = ResultCache::Entry;

bool is_pending(const Entry& entry) { return entry.value & kPending && entry.value != kAbandoned; }

/// Splits the epochs into bands, newest first, and returns the oldest epoch of each.
std::vector<int> recency_bands(const ResultCache& results) {
    const std::array<double, 256> shares = results.epoch_shares();
    std::vector<int> bands;
    double in_band = 0;
    for (int epoch = 255; epoch >= 0; --epoch) {
        in_band += shares[epoch];
        if (in_band > 0.2 || epoch == 0) {
            bands.push_back(epoch);
            in_band = 0;
        }
    }
    return bands;
}

}  // namespace

/// Decides what survives.
class Store::Marker {
public:
    explicit Marker(const Store& store)
        : store_(store), verdict{Marks(store.leaves.size()), Marks(store.quads.size())} {}

    void mark(Id root) {
        visit(root);
        trace();
    }

    /// Marks the squares of the most recently used results, until `budget` bytes are taken.
    void mark_results(double budget) {
        if (bytes() >= budget) return;
        for (const int oldest : recency_bands(store_.results)) {
            last_band_ = {oldest, last_band_.oldest, 0};
            store_.results.for_each({oldest, last_band_.newer}, [&](std::span<const Entry> some) {
                for (const Entry& entry : some) {
                    if (!(entry.value & kPending) && bytes() < budget) mark_result(entry);
                }
            });
            trace();
            if (bytes() >= budget) return;
        }
    }

    /// No result that was last used before this epoch is marked.
    int oldest_epoch() const { return last_band_.oldest; }

    /// Whether a result was marked. Ask about each once, in the cache's own order.
    bool keeps(const Entry& entry) {
        if (entry.value & kPending) return is_pending(entry);
        if (entry.last_used >= last_band_.newer) return true;
        return entry.last_used >= last_band_.oldest && last_band_.marked-- > 0;
    }

    double bytes() const {
        return Amounts{verdict.leaves.count(), verdict.quads.count(), results_}.bytes();
    }

private:
    /// The epochs in which the budget ran out, and how many of their results came before that.
    struct Band {
        int oldest = 256, newer = 256;
        std::ptrdiff_t marked = 0;
    };

    void visit(Id id) {
        if (id & kLeafFlag) {
            verdict.leaves.insert(id & kIndexMask);
        } else if (verdict.quads.insert(id)) {
            store_.quads.prefetch_item(id);
            unvisited_.push_back(id);
        }
    }

    void trace() {
        while (!unvisited_.empty()) {
            ticker_.tick();
            const Quad children = store_.quads[unvisited_.back()];
            unvisited_.pop_back();
            for (int quadrant = 0; quadrant < 4; ++quadrant) visit(children[quadrant]);
        }
    }

    /// Tracing waits for a few quads, so that their fetches from memory overlap.
    void mark_result(const Entry& entry) {
        const Quad square = entry.key.square();
        for (const Id id : {square.nw, square.ne, square.sw, square.se, entry.value}) visit(id);
        if (unvisited_.size() >= 16) trace();
        ++results_;
        ++last_band_.marked;
    }

    const Store& store_;
    std::vector<Id> unvisited_;
    std::size_t results_ = 0;
    Band last_band_;
    Ticker ticker_;

public:
    Compaction verdict;
};

Id Store::Compaction::renumbered(Id id) const {
    return id & kLeafFlag ? leaves.rank(id & kIndexMask) | kLeafFlag : quads.rank(id);
}

Quad Store::Compaction::renumbered(const Quad& quad) const {
    return {renumbered(quad.nw), renumbered(quad.ne), renumbered(quad.sw), renumbered(quad.se)};
}

void Store::collect(double budget, const HeldIds& held) {
    drop_memo();
    std::vector<std::shared_ptr<Id>> roots;
    for (const auto& weak : roots_) {
        if (auto root = weak.lock()) roots.push_back(std::move(root));
    }
    const auto for_each_root = [&](const std::function<void(Id&)>& visit) {
        for (const auto& root : roots) visit(*root);
        if (held) held(visit);
    };

    Marker marker(*this);
    for_each_root([&](Id& id) { marker.mark(id); });
    marker.mark_results(budget);
    marker.verdict.leaves.seal();
    marker.verdict.quads.seal();

    Block<Entry> kept(results.size());
    std::size_t kept_count = 0;
    leaves.drop_index();
    quads.drop_index();
    results.drain({marker.oldest_epoch()}, [&](std::span<const Entry> some) {
        for (const Entry& entry : some) {
            if (marker.keeps(entry)) kept[kept_count++] = entry;
        }
    });
    team.share_range(kept_count, [&](std::size_t begin, std::size_t end) {
        for (Entry& entry : std::span(&kept[begin], end - begin)) {
            entry.key = entry.key.with(marker.verdict.renumbered(entry.key.square()));
            if (!is_pending(entry)) entry.value = marker.verdict.renumbered(entry.value);
        }
    });

    for_each_root([&](Id& id) { id = marker.verdict.renumbered(id); });
    compaction_ = std::move(marker.verdict);
    leaf_lease_ = quad_lease_ = {};
    ++statistics.collections;  // ids have changed, even if the rest is interrupted
    finish_compaction();

    const Amounts survivors{leaves.size(), quads.size(), kept_count};
    bytes_after_collection_ = survivors.bytes();
    const double room = allowance() / survivors.bytes();
    const double ids_allow = double(kIndexMask) / std::max(survivors.leaves, survivors.quads);
    // The cache grows to its size only once the copy of its entries is gone.
    results.set_capacity(kept_count, team);
    results.refill({kept.data(), kept_count}, team);
    kept = {};
    set_capacity(survivors * std::clamp(std::min(room, ids_allow), 1.0, 2.0));
}

void Store::finish_compaction() {
    if (!compaction_) return;
    Compaction& plan = *compaction_;
    leaves.compact(plan.leaves, plan.leaves_done, [](const Leaf& leaf) { return leaf; });
    quads.compact(plan.quads, plan.quads_done,
                  [&](const Quad& quad) { return plan.renumbered(quad); });
    compaction_.reset();
}

}  // namespace hashlife
