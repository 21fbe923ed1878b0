#include "support/team.hpp"

#include <system_error>
#include <utility>

#include "support/atomic.hpp"

namespace hashlife {
namespace {

/// Spins before sleeping: most waits are over sooner than the kernel could wake a thread.
void await_change(const std::atomic<std::uint32_t>& cell, std::uint32_t old) {
    for (int spins = 0; spins < 4000; ++spins) {
        if (cell.load() != old) return;
        atomic::relax();
    }
    cell.wait(old);
}

}  // namespace

Team::~Team() {
    job_ = nullptr;
    ++round_;
    round_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
}

void Team::grow(unsigned members) {
    try {
        while (size() < members) helpers_.emplace_back(&Team::serve, this, size(), round_.load());
    } catch (const std::system_error&) {
        // No result depends on the number of threads, so fewer will do.
    }
}

void Team::run(const std::function<void(unsigned)>& job) {
    if (helpers_.empty()) return job(0);
    job_ = &job;
    busy_ = size() - 1;
    ++round_;
    round_.notify_all();
    attempt(0);
    while (const std::uint32_t busy = busy_.load()) await_change(busy_, busy);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Team::serve(unsigned member, std::uint32_t round) {
    for (;; ++round) {
        await_change(round_, round);
        if (job_ == nullptr) return;
        attempt(member);
        if (--busy_ == 0) busy_.notify_one();
    }
}

void Team::attempt(unsigned member) {
    try {
        (*job_)(member);
    } catch (...) {
        const std::lock_guard lock(failure_mutex_);
        failure_ = std::current_exception();
    }
}

}  // namespace hashlife
