// What a caller tells an engine, and what it hears back.
#pragma once

#include <cstdint>
#include <functional>

#include "kernel/kernel.hpp"
#include "support/natural.hpp"

namespace hashlife {

struct Run {
    const Kernel& kernel;
    unsigned threads;

    /// If set, is told a few times a second how many generations have been reached. It may throw.
    std::function<void(const Natural&)> report;

    std::uint64_t lookups = 0;  // in the result cache
    std::uint64_t misses = 0;
    std::uint64_t kernel_squares = 0;
};

}  // namespace hashlife
