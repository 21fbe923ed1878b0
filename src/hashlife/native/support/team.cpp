#include "support/team.hpp"

#include <system_error>
#include <utility>

#include "support/atomic.hpp"
#include "support/interrupt.hpp"
#include "support/system.hpp"

namespace hashlife {
namespace {

/// Spins before sleeping: most waits are over sooner than the kernel could wake a thread.
void await_change(std::atomic<std::uint32_t>& cell, std::uint32_t old) {
    for (int spins = 0; spins < 4000; ++spins) {
        if (cell.load() != old) return;
        atomic::relax();
    }
    os::wait_for_change(cell, old);
}

}  // namespace

void Team::dismiss() {
    if (helpers_.empty()) return;
    if (process_ != os::process_id()) {
        // Threads that a fork left behind can be neither joined nor detached, so they are leaked.
        new std::vector<std::thread>(std::exchange(helpers_, {}));
        static_cast<void>(rota_.release());
        return;
    }
    rota_->dismissed = true;
    rota_->next_round();
    for (std::thread& helper : helpers_) helper.join();
    helpers_.clear();
    rota_.reset();
}

void Team::grow(unsigned members) {
    if (size() >= members) return;
    process_ = os::process_id();
    if (!rota_) rota_ = std::make_unique<Rota>();
    try {
        while (size() < members) helpers_.emplace_back(&Rota::serve, rota_.get(), size());
    } catch (const std::system_error&) {
        // No result depends on the number of threads, so fewer will do.
    }
}

void Team::run(const std::function<void(unsigned)>& job) {
    if (helpers_.empty()) return job(0);
    Rota& rota = *rota_;
    rota.job = &job;
    rota.next_round();
    rota.attempt(job, 0);
    rota.job = nullptr;
    while (const std::uint32_t busy = rota.busy.load()) await_change(rota.busy, busy);
    if (rota.failure) std::rethrow_exception(std::exchange(rota.failure, nullptr));
}

void Team::share_range(std::size_t size, const std::function<void(std::size_t, std::size_t)>& job) {
    constexpr std::size_t kPiece = 4096, kPiecesPerPoll = 64;
    const std::size_t pieces = (size + kPiece - 1) / kPiece;
    for (std::size_t done = 0; done < pieces; done += kPiecesPerPoll) {
        poll();
        share(std::min(kPiecesPerPoll, pieces - done), [&](std::size_t piece) {
            const std::size_t begin = (done + piece) * kPiece;
            job(begin, std::min(begin + kPiece, size));
        });
    }
}

void Team::share(std::size_t parts, const std::function<void(std::size_t)>& job) {
    const std::size_t members = size();
    if (members == 1 || parts == 1) {
        for (std::size_t part = 0; part < parts; ++part) job(part);
        return;
    }
    while (shares_.size() < members) shares_.emplace_back();
    for (std::size_t member = 0; member < members; ++member) {
        shares_[member].next.store(parts * member / members, std::memory_order_relaxed);
        shares_[member].end = parts * (member + 1) / members;
    }
    run([&](unsigned member) {
        for (std::size_t turn = 0; turn < members; ++turn) {
            Share& share = shares_[(member + turn) % members];
            for (std::size_t part; (part = share.next++) < share.end;) job(part);
        }
    });
}

void Team::Rota::next_round() {
    ++round;
    os::wake_all(round);
}

void Team::Rota::serve(unsigned member) {
    for (;;) {
        const std::uint32_t this_round = round;
        if (dismissed) return;
        ++busy;
        if (const auto* work = job.load()) attempt(*work, member);
        if (--busy == 0) os::wake_all(busy);
        await_change(round, this_round);
    }
}

void Team::Rota::attempt(const std::function<void(unsigned)>& work, unsigned member) {
    try {
        work(member);
    } catch (...) {
        const std::lock_guard lock(failure_mutex);
        failure = std::current_exception();
    }
}

}  // namespace hashlife
