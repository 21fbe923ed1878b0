#include "support/system.hpp"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <csignal>
#include <cstring>
#include <new>

#ifdef __GLIBC__
// These are exported, but no longer declared.
extern "C" void _pthread_cleanup_push(_pthread_cleanup_buffer*, void (*)(void*), void*) noexcept;
extern "C" void _pthread_cleanup_pop(_pthread_cleanup_buffer*, int) noexcept;
#endif

namespace hashlife::os {
namespace {

/// Copies to a new mapping, and gives back the old one a piece at a time.
[[maybe_unused]] char* move_pages(char* data, std::size_t old_bytes, std::size_t bytes) {
    char* moved = map_pages(bytes);
    const std::size_t kept = std::min(old_bytes, bytes);
    std::size_t done = 0;
    for (; kept - done > kHugePage; done += kHugePage) {
        std::memcpy(moved + done, data + done, kHugePage);
        discard_pages(data, done, done + kHugePage);
    }
    std::memcpy(moved + done, data + done, kept - done);
    unmap_pages(data, done, old_bytes);
    return moved;
}

}  // namespace

#ifdef _WIN32

namespace {

/// Windows cannot move pages, so a mapping reserves addresses for this many times its size.
constexpr std::size_t kRoomToGrow = 16;

bool has_room(char* data, std::size_t old_bytes, std::size_t bytes) {
    MEMORY_BASIC_INFORMATION next;
    return VirtualQuery(data + old_bytes, &next, sizeof next) && next.AllocationBase == data &&
           next.RegionSize >= bytes - old_bytes;
}

bool commit(char* data, std::size_t bytes) {
    return VirtualAlloc(data, bytes, MEM_COMMIT, PAGE_READWRITE) != nullptr;
}

/// This runs on a thread of its own. Windows ends the process when it returns, or after 5 seconds.
BOOL WINAPI on_console_event(DWORD event) {
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) return FALSE;
    std::raise(SIGBREAK);
    Sleep(INFINITE);
    return TRUE;
}

}  // namespace

char* map_pages(std::size_t bytes) {
    void* addresses = VirtualAlloc(nullptr, kRoomToGrow * bytes, MEM_RESERVE, PAGE_NOACCESS);
    if (addresses == nullptr) throw std::bad_alloc();
    char* data = static_cast<char*>(addresses);
    if (!commit(data, bytes)) {
        unmap_pages(data, 0, bytes);
        throw std::bad_alloc();
    }
    return data;
}

char* remap_pages(char* data, std::size_t old_bytes, std::size_t bytes) {
    if (bytes < old_bytes) {
        discard_pages(data, bytes, old_bytes);
        return data;
    }
    if (!has_room(data, old_bytes, bytes)) return move_pages(data, old_bytes, bytes);
    if (!commit(data + old_bytes, bytes - old_bytes)) throw std::bad_alloc();
    return data;
}

void discard_pages(char* data, std::size_t begin, std::size_t end) {
    VirtualFree(data + begin, end - begin, MEM_DECOMMIT);
}

void unmap_pages(char* data, std::size_t, std::size_t) { VirtualFree(data, 0, MEM_RELEASE); }

// MinGW's std::atomic::wait can miss a wake-up, and then sleeps for ever.
void wait_for_change(std::atomic<std::uint32_t>& cell, std::uint32_t old) {
    while (cell.load() == old) WaitOnAddress(&cell, &old, sizeof old, INFINITE);
}

void wake_all(std::atomic<std::uint32_t>& cell) { WakeByAddressAll(&cell); }

std::int64_t process_id() { return GetCurrentProcessId(); }

void around_forks(void (*)(), void (*)(), void (*)()) {}

void treat_closed_console_as_break() {
    // It is never removed, since removing a handler waits for any that is running.
    [[maybe_unused]] static const BOOL added = SetConsoleCtrlHandler(on_console_event, TRUE);
}

#else

namespace {

char* checked(void* mapping, [[maybe_unused]] std::size_t bytes) {
    if (mapping == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (bytes >= kHugePage) madvise(mapping, bytes, MADV_HUGEPAGE);
#endif
    return static_cast<char*>(mapping);
}

}  // namespace

char* map_pages(std::size_t bytes) {
    void* mapping = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return checked(mapping, bytes);
}

char* remap_pages(char* data, std::size_t old_bytes, std::size_t bytes) {
    // ThreadSanitizer does not follow mremap, and would blame moved pages for their old accesses.
#if defined(MREMAP_MAYMOVE) && !defined(__SANITIZE_THREAD__)
    return checked(mremap(data, old_bytes, bytes, MREMAP_MAYMOVE), bytes);
#else
    return move_pages(data, old_bytes, bytes);
#endif
}

void discard_pages(char* data, std::size_t begin, std::size_t end) {
    if (end > begin) munmap(data + begin, end - begin);
}

void unmap_pages(char* data, std::size_t begin, std::size_t end) {
    discard_pages(data, begin, end);
}

void wait_for_change(std::atomic<std::uint32_t>& cell, std::uint32_t old) { cell.wait(old); }

void wake_all(std::atomic<std::uint32_t>& cell) { cell.notify_all(); }

std::int64_t process_id() { return getpid(); }

void around_forks(void (*before)(), void (*in_parent)(), void (*in_child)()) {
    pthread_atfork(before, in_parent, in_child);
}

void treat_closed_console_as_break() {}  // a terminal that closes sends SIGHUP

#endif

#ifdef __GLIBC__

// A destructor could not stop the unwinding: glibc unwinds with libgcc, and the first frame that
// was compiled for another C++ library crashes. glibc runs a handler of this older kind as soon as
// its record is not in a frame that is still to come. So one on the heap runs before any frame.
NoUnwindingAtThreadExit::NoUnwindingAtThreadExit() {
    const auto sleep_for_ever = [](void*) {
        for (;;) pause();
    };
    auto* record = new (std::nothrow) _pthread_cleanup_buffer;
    if (record) _pthread_cleanup_push(record, sleep_for_ever, nullptr);
    handler_ = record;
}

NoUnwindingAtThreadExit::~NoUnwindingAtThreadExit() {
    auto* record = static_cast<_pthread_cleanup_buffer*>(handler_);
    if (record) _pthread_cleanup_pop(record, 0);
    delete record;
}

#else

NoUnwindingAtThreadExit::NoUnwindingAtThreadExit() = default;
NoUnwindingAtThreadExit::~NoUnwindingAtThreadExit() = default;

#endif

}  // namespace hashlife::os
