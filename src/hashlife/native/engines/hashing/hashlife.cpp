// The workers run in slices of a few milliseconds. In between, the calling thread alone grows the
// tables, collects garbage, polls for Ctrl-C and reports progress.
#include "engines/hashing/hashlife.hpp"

#include <cmath>
#include <deque>

#include "engines/hashing/worker.hpp"

namespace hashlife {

Job::Job(Store& store, BaseCase base, const Natural& generations)
    : store(store),
      base_case(std::move(base)),
      generations(generations),
      lowest_bit(generations.trailing_zeros()) {
    const std::string count(reinterpret_cast<const char*>(generations.limbs.data()),
                            generations.limbs.size() * sizeof(std::uint64_t));
    tags[int(Span::kNone)] = ResultKey::of(store.tag("none" + base_case.layout));
    tags[int(Span::kRest)] = ResultKey::of(store.tag("rest" + base_case.identity + count));
    tags[int(Span::kFull)] = ResultKey::of(store.tag("full" + base_case.identity));
}

namespace {

using namespace std::chrono_literals;

constexpr auto kSlice = 2ms;

/// A worker's supply of unused tasks at the start of a slice.
constexpr std::size_t kSpareTasks = 3 * Worker::kMostLookups;

/// Each thread needs some memory of its own, which must stay a small part of the limit.
constexpr std::size_t kLimitPerThread = 1 << 20;

/// The squares that an inspector is shown at a time.
constexpr std::size_t kLongestChain = 12;

}  // namespace

class Supervisor {
public:
    Supervisor(Job& job, Run& run) : job_(job), store_(job.store), loan_(job.store, 0), run_(run) {
        hire(1);
    }

    /// Leaves nothing pending behind, however the run ended.
    ~Supervisor() {
        store_.team.dismiss();
        for (const Worker& worker : workers_) {
            store_.statistics.lookups += worker.lookups;
            store_.statistics.misses += worker.misses;
        }
        if (job_.finished) return;
        store_.postpone_trimming();
        for_each_task([&](const Task& task) {
            if (std::uint32_t* value = pending_value(task)) *value = kAbandoned;
        });
    }

    std::optional<Id> result_of(const Tree& tree, Chaos chaos, Inspector* inspector) {
        prepare_slice();
        const Quad square = store_.quads[tree.id()];
        const ResultKey key = job_.key(square, Span::kRest);
        const auto [value, added] =
            store_.results.find_or_add(key, store_.results.home_of(key), Link::kEnd);
        if (!(*value & kPending)) return *value;
        *value = Link::kEnd;
        store_.results.count_added(added);
        job_.finished = false;
        job_.root = workers_[0].start(square, tree.level, Span::kRest);

        for (;;) {
            if (workers_.size() == 1 && Clock::now() > start_ + kSlice) hire(run_.threads);
            prepare_slice();
            const Clock::time_point deadline = Clock::now() + kSlice;
            job_.pause = false;
            store_.team.run([&](unsigned member) { work(workers_[member], deadline); });
            if (job_.finished) return job_.result;
            if (meets(chaos) || (inspector && is_stopped_by(*inspector))) return std::nullopt;
            run_.check_in([&] { return generation_reached(); });
        }
    }

    /// The generation at which a current task's square stands: the sum of the first rounds that are
    /// over in a chain of tasks from it to the root.
    Natural generation_reached() const {
        Natural reached;
        TaskId id = current_task();
        while (id != 0 && (id = waiter_for(id)) != 0) {
            const Task& task = job_.tasks[id];
            const bool advanced = task.span == Span::kFull || job_.generations.bit(task.level - 3);
            if (task.stage == Stage::kSecondRound && advanced)
                reached.add_shifted(1, task.level - 3);
        }
        return reached;
    }

    std::uint64_t lookups() const {
        std::uint64_t total = 0;
        for (const Worker& worker : workers_) total += worker.lookups;
        return total;
    }

    std::uint64_t kernel_squares() const {
        std::uint64_t total = 0;
        for (const Worker& worker : workers_) total += worker.kernel_squares;
        return total;
    }

private:
    /// A task that is about to be worked on, or 0.
    TaskId current_task() const {
        TaskId id = 0;
        for (const Worker& worker : workers_) id = std::max(id, worker.next_task());
        return id;
    }

    /// One of the tasks that wait for this one, or 0 for the root.
    TaskId waiter_for(TaskId id) const { return Link::task(*pending_value(job_.tasks[id])); }

    bool is_stopped_by(Inspector& inspector) const {
        std::vector<Inspector::Square> chain;
        for (TaskId id = current_task(); id != 0 && chain.size() < kLongestChain;
             id = waiter_for(id)) {
            chain.push_back({job_.tasks[id].square, int(job_.tasks[id].level)});
        }
        return !chain.empty() && inspector.stops(store_, chain, lookups());
    }

    bool meets(Chaos chaos) const {
        const double squares = kernel_squares();
        return squares > chaos.squares && squares > chaos.per_lookup * lookups();
    }

    void work(Worker& worker, Clock::time_point deadline) {
        try {
            worker.work(deadline);
        } catch (...) {
            job_.pause = true;
            throw;
        }
    }

    void hire(std::size_t threads) {
        store_.team.grow(unsigned(std::min(threads, store_.limit / kLimitPerThread)));
        while (workers_.size() < store_.team.size()) workers_.emplace_back(job_);
        job_.margin = Worker::kTurnNeeds * workers_.size();
    }

    template <class Visit>
    void for_each_task(Visit visit) {
        for (TaskId id = 1; id < job_.tasks.size(); ++id) {
            if (job_.tasks[id].stage != Stage::kFree) visit(job_.tasks[id]);
        }
    }

    std::uint32_t* pending_value(const Task& task) const {
        const ResultKey key = job_.key(task);
        return store_.results.find(key, store_.results.home_of(key));
    }

    void prepare_slice() {
        void_old_leases();
        share_spare_tasks();
        loan_.resize(job_.tasks.size() * (sizeof(Task) + 2 * sizeof(TaskId)));
        store_.results.advance_epoch(store_.used().bytes() > store_.allowance() / 4);
        const Amounts room = job_.margin * 2;
        if (store_.reserve(room)) return;
        for (const double share_to_keep : {0.5, 0.0}) {
            collect(share_to_keep * store_.allowance());
            // With hardly any room, the run would do nothing but collect.
            if ((store_.used() + room).bytes() * 1.25 <= store_.allowance() && store_.reserve(room))
                return;
        }
        throw OutOfMemory();
    }

    void share_spare_tasks() {
        for (Worker& worker : workers_) {
            std::vector<TaskId>& spare = worker.spare_tasks;
            for (; spare.size() > 2 * kSpareTasks; spare.pop_back())
                unused_.push_back(spare.back());
            for (; spare.size() < kSpareTasks; unused_.pop_back()) {
                if (unused_.empty()) add_tasks();
                spare.push_back(unused_.back());
            }
        }
    }

    void add_tasks() {
        const std::size_t old_size = job_.tasks.size(),
                          size = old_size + old_size / 8 + kSpareTasks;
        if (size > Link::kMostTasks) throw OutOfMemory();
        job_.tasks.resize(size);
        for (std::size_t id = size; id-- > old_size;) unused_.push_back(TaskId(id));
    }

    void collect(double budget) {
        store_.collect(budget, [&](const std::function<void(Id&)>& visit) {
            for_each_task([&](Task& task) {
                Quad& square = task.square;
                for (Id* id : {&square.nw, &square.ne, &square.sw, &square.se}) visit(*id);
                for (std::uint32_t& part : task.parts) {
                    if (!(part & kPending)) visit(part);
                }
            });
        });
        void_old_leases();
    }

    /// The store may also have been collected between two trees.
    void void_old_leases() {
        if (collections_seen_ == store_.statistics.collections) return;
        collections_seen_ = store_.statistics.collections;
        for (Worker& worker : workers_) worker.void_leases();
    }

    Job& job_;
    Store& store_;
    Store::Loan loan_;
    Run& run_;
    std::deque<Worker> workers_;
    std::vector<TaskId> unused_;
    const Clock::time_point start_ = Clock::now();
    std::uint64_t collections_seen_ = 0;
};

std::variant<Tree, Natural> evolve_middle(Store& store, const Tree& tree, const BaseCase& base,
                                          const Natural& generations, Chaos chaos, Run& run,
                                          Inspector* inspector) {
    if (tree.id() == kEmpty) return store.keep(kEmpty, tree.level - 1);
    Job job(store, base, generations);
    Supervisor supervisor(job, run);
    if (const auto result = supervisor.result_of(tree, chaos, inspector)) {
        return store.keep(*result, tree.level - 1);
    }
    return supervisor.generation_reached();
}

Evolution::Evolution(Store& store, const Rule& rule, const Natural& generations, Run& run)
    : job_(std::make_unique<Job>(store, base_case(run.kernel, rule), generations)),
      supervisor_(std::make_unique<Supervisor>(*job_, run)) {}

Evolution::~Evolution() = default;

Tree Evolution::middle(const Tree& tree) {
    const Id result =
        tree.id() == kEmpty ? kEmpty : *supervisor_->result_of(tree, {INFINITY, 0}, nullptr);
    return job_->store.keep(result, tree.level - 1);
}

std::uint64_t Evolution::lookups() const { return supervisor_->lookups(); }

std::uint64_t Evolution::kernel_squares() const { return supervisor_->kernel_squares(); }

}  // namespace hashlife
