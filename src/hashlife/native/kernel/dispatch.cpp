#include "kernel/kernel.hpp"

namespace hashlife {

extern const Kernel kernel_baseline, kernel_avx2, kernel_avx512;

const std::vector<const Kernel*>& available_kernels() {
    static const std::vector<const Kernel*> kernels = [] {
        std::vector<const Kernel*> found{&kernel_baseline};
#ifdef HASHLIFE_X86_KERNELS
        if (__builtin_cpu_supports("avx2")) found.push_back(&kernel_avx2);
        if (__builtin_cpu_supports("avx512f")) found.push_back(&kernel_avx512);
#endif
        return found;
    }();
    return kernels;
}

}  // namespace hashlife
