#include "kernel/kernel.hpp"

#ifdef HASHLIFE_X86_KERNELS
#include <cpuid.h>
#endif

namespace hashlife {

extern const Kernel kernel_baseline, kernel_avx2, kernel_avx512;

#ifdef HASHLIFE_X86_KERNELS
namespace {

// The registers that each instruction set uses, as bits of the control register XCR0.
constexpr unsigned kAvx2Registers = 0x06;
constexpr unsigned kAvx512Registers = 0xe6;

/// Whether the processor has `feature`, and the system saves `registers` when it switches threads.
/// __builtin_cpu_supports would say the same, but it needs a library that zig does not have.
bool can_use(unsigned feature, unsigned registers) {
    unsigned eax, ebx, ecx, edx;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_OSXSAVE)) return false;
    if (!__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) || !(ebx & feature)) return false;
    asm volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    return (eax & registers) == registers;
}

}  // namespace
#endif

const std::vector<const Kernel*>& available_kernels() {
    static const std::vector<const Kernel*> kernels = [] {
        std::vector<const Kernel*> found{&kernel_baseline};
#ifdef HASHLIFE_X86_KERNELS
        if (can_use(bit_AVX2, kAvx2Registers)) found.push_back(&kernel_avx2);
        if (can_use(bit_AVX512F, kAvx512Registers)) found.push_back(&kernel_avx512);
#endif
        return found;
    }();
    return kernels;
}

}  // namespace hashlife
