// All that the C++ knows of the operating system: pages of memory, sleeping threads, and the ways
// in which a process forks or ends. platform.py is its counterpart in Python.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace hashlife::os {

inline constexpr std::size_t kHugePage = 2 << 20;

/// Zero-filled pages. Sizes here are multiples of 64 KiB. Throws std::bad_alloc.
char* map_pages(std::size_t bytes);

/// Changes the size of a mapping, which may move. It never holds two copies of all the data.
char* remap_pages(char* data, std::size_t old_bytes, std::size_t bytes);

/// Gives back the pages from `begin` to `end`. Those below `begin` must have gone already.
void discard_pages(char* data, std::size_t begin, std::size_t end);

/// Gives back what is left of a mapping, which is the pages from `begin` to `end`.
void unmap_pages(char* data, std::size_t begin, std::size_t end);

/// Sleeps until the cell no longer holds `old`. Whoever changes it must call `wake_all`.
void wait_for_change(std::atomic<std::uint32_t>& cell, std::uint32_t old);
void wake_all(std::atomic<std::uint32_t>& cell);

std::int64_t process_id();

/// Has those called whenever the host program forks.
void around_forks(void (*before)(), void (*in_parent)(), void (*in_child)());

/// Makes the closing of a Windows console into a Ctrl-Break that the process has time to act on.
void treat_closed_console_as_break();

/// If the thread is ended while this exists, none of its destructors run. That is the usual way,
/// but glibc would unwind its stack, so there the thread sleeps until the process is gone.
class NoUnwindingAtThreadExit {
public:
    NoUnwindingAtThreadExit();
    NoUnwindingAtThreadExit(const NoUnwindingAtThreadExit&) = delete;
    ~NoUnwindingAtThreadExit();

private:
    [[maybe_unused]] void* handler_ = nullptr;
};

}  // namespace hashlife::os
