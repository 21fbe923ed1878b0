// Atomic access to plain integers. The tables live in raw zeroed pages, so their fields cannot be
// std::atomic, and Apple's standard library has no std::atomic_ref.
#pragma once

namespace hashlife::atomic {

template <class T>
T peek(const T& cell) {
    return __atomic_load_n(&cell, __ATOMIC_RELAXED);
}

template <class T>
void poke(T& cell, T value) {
    __atomic_store_n(&cell, value, __ATOMIC_RELAXED);
}

template <class T>
T acquire(const T& cell) {
    return __atomic_load_n(&cell, __ATOMIC_ACQUIRE);
}

template <class T>
void release(T& cell, T value) {
    __atomic_store_n(&cell, value, __ATOMIC_RELEASE);
}

template <class T>
T exchange(T& cell, T value) {
    return __atomic_exchange_n(&cell, value, __ATOMIC_ACQ_REL);
}

/// Stores `value` if the cell holds `expected`; otherwise loads the cell into `expected`.
template <class T>
bool replace(T& cell, T& expected, T value) {
    return __atomic_compare_exchange_n(&cell, &expected, value, false, __ATOMIC_ACQ_REL,
                                       __ATOMIC_ACQUIRE);
}

/// Returns what is left.
template <class T>
T subtract(T& cell, T amount) {
    return __atomic_sub_fetch(&cell, amount, __ATOMIC_ACQ_REL);
}

/// Tells the processor that this thread is waiting in a loop.
inline void relax() {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    asm volatile("yield");
#endif
}

}  // namespace hashlife::atomic
