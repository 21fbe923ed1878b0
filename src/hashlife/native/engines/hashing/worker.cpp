#include "engines/hashing/worker.hpp"

#include <algorithm>
#include <span>
#include <thread>

namespace hashlife {
namespace {

/// Moves up to `most` tasks from the top of `stack` to `batch`, and returns how many.
std::size_t take(std::vector<TaskId>& stack, TaskId* batch, std::size_t most) {
    const std::size_t count = std::min(most, stack.size());
    std::copy(stack.end() - count, stack.end(), batch);
    stack.resize(stack.size() - count);
    return count;
}

}  // namespace

TaskId Worker::start(const Quad& square, std::uint32_t level, Span span) {
    const TaskId id = spare_tasks.back();
    spare_tasks.pop_back();
    job_.tasks[id] = {square, {}, level, 0, Stage::kNew, span};
    if (level == kLowestRoot) {
        for (int quadrant = 0; quadrant < 4; ++quadrant)
            store_.leaves.prefetch_item(square[quadrant]);
        for_kernel_[int(span)].push_back(id);
    } else {
        for (int quadrant = 0; quadrant < 4; ++quadrant)
            store_.quads.prefetch_item(square[quadrant]);
        ready_.push_back(id);
    }
    return id;
}

bool Worker::has_work() const {
    const auto has_tasks = [](const auto& stack) { return !stack.empty(); };
    return has_tasks(ready_) || has_tasks(to_join_) || std::ranges::any_of(for_kernel_, has_tasks);
}

void Worker::work(Clock::time_point deadline) {
    // Turns are short, so as a rule the clock is read in only one of 64.
    const unsigned clock_mask = job_.base_case.can_be_slow ? 0 : 63;
    for (unsigned turn = 1; !job_.pause.load(std::memory_order_relaxed); ++turn) {
        if (spare_tasks.size() < kMostLookups || !store_.has_room(job_.margin)) break;
        if (((turn & clock_mask) == 0 || !has_work()) && Clock::now() > deadline) break;
        if (!has_work()) {
            await_work();
            continue;
        }
        // Finishing comes before starting. The kernel waits for a full vector while it can.
        const auto waiting = std::ranges::max_element(for_kernel_, {}, &std::vector<TaskId>::size);
        if (to_join_.size() >= kBatch) {
            join_results();
        } else if (waiting->size() >= kBatch) {
            run_kernel(Span(waiting - for_kernel_));
        } else if (!ready_.empty()) {
            // When work is scarce, every turn waits for memory, so each takes all that there is.
            const bool scarce = ready_.size() < kBatch;
            look_up_parts();
            if (scarce && !to_join_.empty()) join_results();
        } else if (!to_join_.empty()) {
            join_results();
        } else {
            run_kernel(Span(waiting - for_kernel_));
        }
        if (job_.idle.load(std::memory_order_relaxed) != 0) offer_work();
    }
    job_.pause = true;
}

/// Begins the task's next round, and lists the squares whose results it needs.
inline Worker::Lookup* Worker::list_lookups(Task& task, Lookup* next) {
    const bool is_new = task.stage == Stage::kNew;
    if (is_new && task.span == Span::kNone) {
        task.stage = Stage::kSecondRound;
        const Quad middle = store_.grandchildren(task.square).square(1, 1);
        for (int slot = 0; slot < 4; ++slot) task.parts[slot] = middle[slot];
        return next;
    }
    task.stage = is_new ? Stage::kFirstRound : Stage::kSecondRound;
    const ResultKey tag = job_.tags[int(job_.span_of_parts(task))];
    const auto add = [&](int slot, std::uint64_t top, std::uint64_t bottom) {
        const ResultKey key{tag.north | top, tag.south | bottom};
        ResultCache::Bucket* const home = store_.results.home_of(key);
        __builtin_prefetch(home);
        *next = {key, home, &task.parts[slot]};
        next += (top | bottom) != 0;
    };
    if (is_new) {
        const auto [nw, ne, sw, se] = store_.grandchildren(task.square);
        const std::uint64_t rows[4][3] = {{nw.north(), pair(nw.ne, ne.nw), ne.north()},
                                          {nw.south(), pair(nw.se, ne.sw), ne.south()},
                                          {sw.north(), pair(sw.ne, se.nw), se.north()},
                                          {sw.south(), pair(sw.se, se.sw), se.south()}};
#pragma GCC unroll 9
        for (int slot = 0; slot < 9; ++slot) {
            add(slot, rows[slot / 3][slot % 3], rows[slot / 3 + 1][slot % 3]);
        }
    } else {
#pragma GCC unroll 4
        for (int slot = 0; slot < 4; ++slot) {
            const Id* corner = &task.parts[slot / 2 * 3 + slot % 2];
            add(slot, pair(corner[0], corner[1]), pair(corner[3], corner[4]));
        }
        std::ranges::fill(task.parts, kEmpty);
    }
    return next;
}

inline TaskId Worker::asker(const Lookup& lookup) const {
    const auto address = [](const void* place) { return std::uintptr_t(place); };
    return TaskId((address(lookup.part) - address(job_.tasks.data())) / sizeof(Task));
}

void Worker::look_up_parts() {
    TaskId batch[kBatch];
    Lookup list[kMostLookups + 1], *end = list;
    const std::size_t count = take(ready_, batch, kBatch);
    Task* const tasks = job_.tasks.data();
    for (std::size_t i = 0; i < count; ++i) end = list_lookups(tasks[batch[i]], end);

    if (count <= kBatch / 4) {
        // With so little to overlap, it pays to fetch where a full bucket overflows as well.
        for (const Lookup& lookup : std::span(list, end)) __builtin_prefetch(lookup.home + 1);
    }

    // Most are answered at a glance. The rest stay open, and take the slow way.
    for (const Lookup& lookup : std::span(list, end)) {
        *lookup.part = store_.results.glance(lookup.key, *lookup.home);
    }
    const Lookup* open[kMostLookups + 1];
    std::size_t unanswered = 0;
    for (const Lookup& lookup : std::span(list, end)) {
        open[unanswered] = &lookup;
        unanswered += *lookup.part / kPending;
    }
    for (const Lookup* lookup : std::span(open, unanswered)) {
        __builtin_prefetch(lookup->home + 1);
        ++tasks[asker(*lookup)].missing;
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (tasks[batch[i]].missing == 0) move_on(batch[i]);
    }

    const std::size_t spare_before = spare_tasks.size();
    for (const Lookup* lookup : std::span(open, unanswered)) {
        const TaskId id = asker(*lookup);
        if (look_up(*lookup) && atomic::subtract(tasks[id].missing, 1u) == 0) move_on(id);
    }
    const std::size_t started = spare_before - spare_tasks.size();
    store_.results.count_added(started);
    lookups += end - list;
    misses += started;
}

/// Fills the asker's slot and returns true, or else puts the slot on the result's waiting list.
inline bool Worker::look_up(const Lookup& lookup) {
    const Task& task = job_.tasks[asker(lookup)];
    std::uint32_t& part = *lookup.part;
    const std::uint32_t link = Link::to(asker(lookup), unsigned(&part - task.parts));
    part = Link::kEnd;
    const auto [cell, added] = store_.results.find_or_add(lookup.key, lookup.home, link);
    if (!added) {
        std::uint32_t value = atomic::acquire(*cell);
        do {
            part = value == kAbandoned ? Link::kEnd : value;
            if (!(value & kPending)) return true;
        } while (!atomic::replace(*cell, value, link));
        if (value != kAbandoned) return false;
    }
    start(lookup.key.square(), task.level - 1, job_.span_of_parts(task));
    return false;
}

void Worker::run_kernel(Span span) {
    TaskId batch[kBatch];
    LeafSquare squares[kBatch];
    Leaf results[kBatch];
    const std::size_t count = take(for_kernel_[int(span)], batch, kBatch);
    for (std::size_t i = 0; i < count; ++i) {
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            squares[i].quadrants[quadrant] = &store_.leaves[job_.tasks[batch[i]].square[quadrant]];
        }
    }
    const int generations[] = {0, int(job_.generations.low_bits(kLeafLevel - 1)), kLeafStep};
    job_.base_case.advance(generations[int(span)], squares, results, int(count));
    kernel_squares += count;
    finish(store_.leaves, leaf_lease_, batch, results, count);
}

void Worker::join_results() {
    TaskId batch[kBatch];
    Quad results[kBatch];
    const std::size_t count = take(to_join_, batch, kBatch);
    for (std::size_t i = 0; i < count; ++i) results[i] = job_.tasks[batch[i]].result();
    finish(store_.quads, quad_lease_, batch, results, count);
}

/// Stores the tasks' results and hands them out, in passes that each prefetch for the next.
template <class Pool, class Item>
void Worker::finish(Pool& pool, Lease& lease, const TaskId* tasks, const Item* items,
                    std::size_t count) {
    std::uint32_t item_hashes[kBatch];
    ResultCache::Bucket* homes[kBatch];
    for (std::size_t i = 0; i < count; ++i) {
        pool.prefetch_slot(item_hashes[i] = hash(items[i]));
        __builtin_prefetch(homes[i] = store_.results.home_of(job_.key(job_.tasks[tasks[i]])));
    }
    for (std::size_t i = 0; i < count; ++i) pool.prefetch_match(item_hashes[i]);
    for (std::size_t i = 0; i < count; ++i) {
        publish(tasks[i], homes[i],
                items[i].empty() ? kEmpty : pool.intern(items[i], item_hashes[i], lease));
    }
}

/// The only place that writes a result to the cache, so an interrupted run stores nothing partial.
inline void Worker::publish(TaskId id, ResultCache::Bucket* home, Id result) {
    Task& task = job_.tasks[id];
    std::uint32_t link = atomic::exchange(*store_.results.find(job_.key(task), home), result);
    while (link != Link::kEnd) {
        const TaskId waiter = Link::task(link);
        Task& waiting = job_.tasks[waiter];
        link = std::exchange(waiting.parts[Link::slot(link)], result);
        if (atomic::subtract(waiting.missing, 1u) == 0) move_on(waiter);
    }
    task.stage = Stage::kFree;
    spare_tasks.push_back(id);
    if (id == job_.root) {
        job_.result = result;
        job_.finished = true;
        job_.pause = true;
    }
}

inline void Worker::move_on(TaskId id) {
    const Task& task = job_.tasks[id];
    if (task.stage == Stage::kFirstRound) return ready_.push_back(id);
    store_.quads.prefetch_slot(hash(task.result()));
    to_join_.push_back(id);
}

/// Gives away the older half of a stack: for `ready_`, that is where the large squares are.
void Worker::offer_work() {
    auto& stack = ready_.size() >= kBatch / 4 ? ready_ : for_kernel_[int(Span::kFull)];
    if (stack.size() < kBatch / 4 || job_.on_offer.load(std::memory_order_relaxed)) return;
    const std::lock_guard lock(job_.offer_mutex);
    const auto middle = stack.begin() + stack.size() / 2;
    job_.offer.insert(job_.offer.end(), stack.begin(), middle);
    stack.erase(stack.begin(), middle);
    job_.on_offer = true;
}

/// Takes what is on offer, or returns empty-handed after a short while.
void Worker::await_work() {
    ++job_.idle;
    for (int spins = 0; spins < 2000 && !job_.on_offer && !job_.pause; ++spins) atomic::relax();
    --job_.idle;
    if (!job_.on_offer) return std::this_thread::yield();
    const std::lock_guard lock(job_.offer_mutex);
    for (const TaskId id : job_.offer) {
        const Task& task = job_.tasks[id];
        (task.level == kLowestRoot ? for_kernel_[int(task.span)] : ready_).push_back(id);
    }
    job_.offer.clear();
    job_.on_offer = false;
}

}  // namespace hashlife
