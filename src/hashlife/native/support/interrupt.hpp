// Long loops call poll() so that the host can stop them, which it does by throwing from its hook.
// Only the thread that entered the library may poll.
#pragma once

#include <chrono>
#include <cstdint>

namespace hashlife {

using Clock = std::chrono::steady_clock;

inline constexpr std::chrono::milliseconds kPollInterval{20};
inline void (*interrupt_hook)() = nullptr;

/// Runs the hook, at most once per interval.
inline void poll() {
    thread_local Clock::time_point due;
    if (interrupt_hook == nullptr || Clock::now() < due) return;
    due = Clock::now() + kPollInterval;
    interrupt_hook();
}

/// Polls from a loop whose turns are too short to read the clock in each.
class Ticker {
public:
    void tick() {
        if (++turns_ % 4096 == 0) poll();
    }

private:
    std::uint32_t turns_ = 0;
};

}  // namespace hashlife
