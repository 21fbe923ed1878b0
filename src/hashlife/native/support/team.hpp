// A few threads that run one function together, again and again, with little delay in between.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace hashlife {

/// A team starts as the calling thread alone and lasts for one operation, so small jobs never pay
/// for threads and none is left running when the process forks.
class Team {
public:
    Team() = default;
    Team(const Team&) = delete;
    ~Team();

    unsigned size() const { return unsigned(helpers_.size()) + 1; }

    /// Hires helpers until there are `members` threads, or the system refuses one.
    void grow(unsigned members);

    /// Calls `job(member)` on every member, the caller being member 0, and waits for all.
    /// Rethrows an exception if any of them threw.
    void run(const std::function<void(unsigned)>& job);

private:
    void serve(unsigned member, std::uint32_t round);
    void attempt(unsigned member);

    std::vector<std::thread> helpers_;
    const std::function<void(unsigned)>* job_ = nullptr;  // null tells the helpers to leave
    std::atomic<std::uint32_t> round_{0};
    std::atomic<std::uint32_t> busy_{0};
    std::mutex failure_mutex_;
    std::exception_ptr failure_;
};

}  // namespace hashlife
