// Everything the library remembers, under one memory limit: leaves, quads and cached results.
//
// Tables grow on demand. When they cannot, collect() keeps what is reachable from the Trees that
// callers hold, plus the most recently used results, and closes the gaps. That renumbers the
// survivors, so a bare Id is good only until the next collection, and a Tree is good for ever.
// Nothing collects by surprise: leaf() and quad() throw OutOfMemory instead.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "store/pool.hpp"
#include "store/result_cache.hpp"
#include "support/errors.hpp"

namespace hashlife {

/// The lowest level of a Tree: its root is never a bare leaf.
inline constexpr int kLowestRoot = kLeafLevel + 1;

/// A square that collections keep. It may be copied and destroyed on any thread at any time.
struct Tree {
    std::shared_ptr<const Id> root;
    int level;

    Id id() const { return *root; }
};

/// How many items of each kind.
struct Amounts {
    std::size_t leaves = 0, quads = 0, results = 0;

    Amounts operator+(const Amounts& other) const {
        return {leaves + other.leaves, quads + other.quads, results + other.results};
    }
    Amounts operator*(double factor) const {
        return {std::size_t(leaves * factor), std::size_t(quads * factor),
                std::size_t(results * factor)};
    }
    bool within(const Amounts& other) const {
        return leaves <= other.leaves && quads <= other.quads && results <= other.results;
    }
    double bytes() const;
};

/// Running totals since the process began.
struct Statistics {
    std::uint64_t lookups = 0, misses = 0;  // in the result cache
    std::uint64_t collections = 0;
};

/// Calls its argument on every id that a running computation holds, so that it can be renumbered.
using HeldIds = std::function<void(const std::function<void(Id&)>&)>;

class Store {
public:
    using LeafPool = Pool<Leaf, kLeafFlag>;
    using QuadPool = Pool<Quad, 0>;

    LeafPool leaves;
    QuadPool quads;
    ResultCache results;

    /// The most bytes to use, including an engine's own.
    std::size_t limit = SIZE_MAX;
    Statistics statistics;

    /// The calling thread, and the helpers that HashLife has hired while it runs.
    Team team;

    /// A part of the limit, lent to an engine for memory of its own. The tables make way for it
    /// when they are next tidied or have to grow.
    class Loan {
    public:
        Loan(Store& store, std::size_t bytes) : store_(store) { resize(bytes); }
        Loan(const Loan&) = delete;
        ~Loan() { resize(0); }

        void resize(std::size_t bytes) { store_.lent_ += bytes - std::exchange(bytes_, bytes); }

    private:
        Store& store_;
        std::size_t bytes_ = 0;
    };

    /// What an engine remembers about squares from one call to the next, beyond their results. The
    /// store holds one at a time, counts it against the limit, and drops it at any collection.
    struct Memo {
        virtual ~Memo() = default;
    };

    /// The memo that `meaning` spells out, which is made from the arguments unless it is held.
    template <class Kind, class... Arguments>
    Kind& memo(const std::string& meaning, Arguments&&... arguments) {
        if (!memo_ || meaning != memo_meaning_) {
            drop_memo();
            memo_meaning_ = meaning;
            memo_ = std::make_unique<Kind>(arguments...);
        }
        return static_cast<Kind&>(*memo_);
    }

    /// Has the tables make way for a memo of this size, or throws OutOfMemory. It never collects.
    void resize_memo(std::size_t bytes);

    /// The bytes that the tables may take. Some are kept back, for rounding up to huge pages and
    /// for the moments when a table is being copied.
    double allowance() const {
        return double(limit) - double(lent_ + memo_bytes_) -
               std::min(limit / 6.0, double(16 << 20));
    }

    Id leaf(const Leaf& cells);
    Id quad(const Quad& children);
    Tree keep(Id id, int level);

    Grandchildren grandchildren(const Quad& square) const {
        return {quads[square.nw], quads[square.ne], quads[square.sw], quads[square.se]};
    }

    /// Runs `operation` on a tidy store. If it runs out of memory, frees all that can be freed and
    /// tries once more, so `operation` must reach its inputs through Trees.
    template <class Operation>
    auto perform(Operation operation) {
        tidy();
        try {
            return operation();
        } catch (const OutOfMemory&) {
            collect(0);
            return operation();
        }
    }

    /// Finishes an interrupted collection, and shrinks the tables if they are over their allowance.
    /// This may collect.
    void tidy();

    Amounts used() const { return {leaves.size(), quads.size(), results.size()}; }
    Amounts capacity() const { return {leaves.capacity(), quads.capacity(), results.capacity()}; }
    bool has_room(const Amounts& extra) const { return (used() + extra).within(capacity()); }

    /// Grows the tables to hold `extra` more. Returns false if the limit does not allow it.
    bool reserve(const Amounts& extra);

    /// Frees what is neither reachable nor a result worth keeping. Results are kept only while
    /// the total stays under `budget` bytes. This voids every Lease.
    void collect(double budget, const HeldIds& held = {});

    /// Collects if much has piled up since the last collection. Called before each run, this keeps
    /// a long-lived process that makes many small runs from creeping up to the limit.
    /// A caller that has no use for old results can have less pile up: a `share` of the limit.
    void trim_garbage(double share = 1);

    /// Cleans up after an operation that stopped at a poll and will never be unwound.
    void abandon_operation();

    /// Makes the next trim_garbage() do nothing. A run that gives up has only the cache to show for
    /// its work, and the next run may want that. So may the next stride of a long run.
    void postpone_trimming() { trimming_is_postponed_ = true; }

    /// The tag for results of the kind that `meaning` spells out. The tags from the latest
    /// kTagsInUse calls are always good; older ones may have been reassigned.
    Tag tag(const std::string& meaning);
    static constexpr std::size_t kTagsInUse = 128;

private:
    /// A collection's verdict, and how much of it has been carried out.
    struct Compaction {
        Marks leaves, quads;
        std::uint32_t leaves_done = 0, quads_done = 0;

        Id renumbered(Id id) const;
        Quad renumbered(const Quad& quad) const;
    };
    class Marker;

    void finish_compaction();
    void set_capacity(const Amounts& wanted);
    void make_room();
    void drop_memo();
    void forget_oldest_tags();

    std::size_t lent_ = 0;
    std::unique_ptr<Memo> memo_;
    std::string memo_meaning_;
    std::size_t memo_bytes_ = 0;
    Lease leaf_lease_, quad_lease_;
    std::vector<std::weak_ptr<Id>> roots_;
    std::size_t roots_to_prune_at_ = 0;
    std::optional<Compaction> compaction_;  // outlives collect() only if that was interrupted
    double bytes_after_collection_ = 0;
    bool trimming_is_postponed_ = false;

    struct TagUse {
        std::string meaning;  // empty for a free tag
        std::uint64_t last_used = 0;
    };
    std::array<TagUse, 256> tags_;
    std::uint64_t tag_clock_ = 0;
};

inline double Amounts::bytes() const {
    return leaves * Store::LeafPool::kBytesPerItem + quads * Store::QuadPool::kBytesPerItem +
           results * ResultCache::kBytesPerItem;
}

}  // namespace hashlife
