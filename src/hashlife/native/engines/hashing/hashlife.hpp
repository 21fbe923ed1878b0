// Runs HashLife: task.hpp explains the algorithm, and hashlife.cpp looks after its workers.
#pragma once

#include <span>
#include <variant>

#include "engines/hashing/base_case.hpp"
#include "kernel/run.hpp"
#include "store/store.hpp"

namespace hashlife {

/// What a run takes for chaos: over `squares` run by the kernel, and over `per_lookup` for each
/// lookup in the cache.
struct Chaos {
    double squares, per_lookup;
};

/// Is shown a sample of a run's work every few milliseconds, and may stop the run.
class Inspector {
public:
    /// It is not empty, and stands at an even generation.
    struct Square {
        Quad quadrants;
        int level;
    };

    /// The first square of `chain` is being worked on, and each of the others waits for the one
    /// before it. `lookups` counts those of the whole run.
    virtual bool stops(const Store& store, std::span<const Square> chain,
                       std::uint64_t lookups) = 0;

    virtual ~Inspector() = default;
};

/// The middle half of `tree`, `generations` later. They must be from 1 to 2^(level-2) - 1. In
/// chaos, or if an inspector says so, it gives up and returns the generation that some part of the
/// tree had reached.
std::variant<Tree, Natural> evolve_middle(Store& store, const Tree& tree, const BaseCase& base,
                                          const Natural& generations, Chaos chaos, Run& run,
                                          Inspector* inspector = nullptr);

struct Job;
class Supervisor;

/// Advances one tree after another by the same count, and keeps its threads in between. Nothing
/// else may run HashLife meanwhile.
class Evolution {
public:
    Evolution(Store& store, const Rule& rule, const Natural& generations, Run& run);
    ~Evolution();

    /// Like evolve_middle(), but it never gives up.
    Tree middle(const Tree& tree);

    // These are totals over all the trees.
    std::uint64_t lookups() const;
    std::uint64_t kernel_squares() const;

private:
    std::unique_ptr<Job> job_;
    std::unique_ptr<Supervisor> supervisor_;
};

}  // namespace hashlife
