// One thread's share of a HashLife run. See task.hpp for the algorithm.
#pragma once

#include <vector>

#include "engines/hashing/job.hpp"

namespace hashlife {

class alignas(64) Worker {
public:
    /// Tasks taken at a time. Larger batches hide more latency; smaller ones stay in cache.
    static constexpr std::size_t kBatch = 32;
    static constexpr std::size_t kMostLookups = 9 * kBatch;
    /// The most that one turn adds to the store.
    static constexpr Amounts kTurnNeeds{2 * Lease::kSize, 2 * Lease::kSize, kMostLookups};

    explicit Worker(Job& job) : job_(job), store_(job.store) {}

    /// Starts a task for a result that is pending in the cache.
    TaskId start(const Quad& square, std::uint32_t level, Span span);

    /// Works until the job is paused. Pauses it when it is finished, when tasks or room run short,
    /// and after `deadline`.
    void work(Clock::time_point deadline);

    /// A task that is about to be worked on, or 0.
    TaskId next_task() const { return ready_.empty() ? 0 : ready_.back(); }

    void void_leases() { leaf_lease_ = quad_lease_ = {}; }

    std::vector<TaskId> spare_tasks;
    std::uint64_t lookups = 0, misses = 0, kernel_squares = 0;

private:
    struct Lookup {
        ResultKey key;
        ResultCache::Bucket* home;
        std::uint32_t* part;  // the asker's slot
    };

    bool has_work() const;
    void look_up_parts();
    Lookup* list_lookups(Task& task, Lookup* next);
    TaskId asker(const Lookup& lookup) const;
    bool look_up(const Lookup& lookup);
    void run_kernel(Span span);
    void join_results();
    template <class Pool, class Item>
    void finish(Pool& pool, Lease& lease, const TaskId* tasks, const Item* items,
                std::size_t count);
    void publish(TaskId id, ResultCache::Bucket* home, Id result);
    void move_on(TaskId id);
    void offer_work();
    void await_work();

    Job& job_;
    Store& store_;
    Lease leaf_lease_, quad_lease_;

    // Stacks, so that the work goes deep first and few tasks are alive at a time.
    std::vector<TaskId> ready_;          // for their next round
    std::vector<TaskId> for_kernel_[3];  // level 6, by Span
    std::vector<TaskId> to_join_;        // have the four quadrants of their result
};

}  // namespace hashlife
