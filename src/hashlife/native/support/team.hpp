// A few threads that run one function together, again and again, with little delay in between.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace hashlife {

/// A team starts as the calling thread alone and lasts for one operation, so small jobs never pay
/// for threads and none is left running between operations.
///
/// The caller never waits for a helper to begin. So on a busy machine a team is no slower than one
/// thread, even when its jobs take microseconds.
class Team {
public:
    Team() = default;
    Team(const Team&) = delete;
    ~Team() { dismiss(); }

    unsigned size() const { return unsigned(helpers_.size()) + 1; }

    /// Hires helpers until there are `members` threads, or the system refuses one.
    void grow(unsigned members);

    /// Lets all helpers go. A forked child has none of them, and must call this before anything
    /// else.
    void dismiss();

    /// Calls `job(0)`, and `job(member)` on each helper that turns up before that returns.
    /// Rethrows an exception if any of them threw.
    void run(const std::function<void(unsigned)>& job);

    /// Calls `job(part)` once for each part. A member starts on the same share of them every time,
    /// which keeps their data in its cache, and then helps the others.
    void share(std::size_t parts, const std::function<void(std::size_t)>& job);

    /// Calls `job(begin, end)` on pieces that make up the range from 0 to `size`, and polls for
    /// Ctrl-C between them.
    void share_range(std::size_t size, const std::function<void(std::size_t, std::size_t)>& job);

private:
    struct alignas(64) Share {
        std::atomic<std::size_t> next;
        std::size_t end;
    };

    /// All that a helper touches between jobs. It is not in the Team, which may be on the stack of
    /// a thread that Python ends as it exits.
    struct Rota {
        void serve(unsigned member);
        void attempt(const std::function<void(unsigned)>& work, unsigned member);
        void next_round();

        std::mutex failure_mutex;
        std::exception_ptr failure;

        alignas(64) std::atomic<std::uint32_t> round{0};
        std::atomic<const std::function<void(unsigned)>*> job{nullptr};  // null between jobs
        std::atomic<std::uint32_t> busy{0};
        std::atomic<bool> dismissed{false};
    };

    std::vector<std::thread> helpers_;
    std::int64_t process_ = 0;  // the one in which the helpers run
    std::deque<Share> shares_;
    std::unique_ptr<Rota> rota_;
};

}  // namespace hashlife
