// What a caller tells any of the engines.
#pragma once

#include <functional>

#include "kernel/kernel.hpp"
#include "support/interrupt.hpp"
#include "support/natural.hpp"

namespace hashlife {

struct Run {
    const Kernel& kernel;
    unsigned threads;

    /// If set, is told now and then how many generations have been reached. It may throw.
    std::function<void(const Natural&)> report;
    Clock::time_point report_due{};

    /// Polls for interrupts, and reports `reached()` if it is time to.
    template <class Reached>
    void check_in(Reached reached) {
        poll();
        if (!report || Clock::now() < report_due) return;
        report(reached());
        report_due = Clock::now() + 5 * kPollInterval;
    }
};

}  // namespace hashlife
