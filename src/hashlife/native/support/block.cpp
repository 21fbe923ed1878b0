#include "support/block.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <new>

// ThreadSanitizer does not follow mremap, and would blame moved pages for their old accesses.
#if defined(MREMAP_MAYMOVE) && !defined(__SANITIZE_THREAD__)
#define HASHLIFE_REMAP 1
#endif

namespace hashlife {
namespace {

constexpr std::size_t kHugePage = 2 << 20;
constexpr std::size_t kLargestSmallPage = 64 << 10;

/// Large mappings are whole huge pages, which makes Linux align them to one.
std::size_t mapped_size(std::size_t bytes) {
    const std::size_t unit = bytes >= kHugePage ? kHugePage : kLargestSmallPage;
    return std::max(unit, (bytes + unit - 1) / unit * unit);
}

char* checked(void* mapping) {
    if (mapping == MAP_FAILED) throw std::bad_alloc();
    return static_cast<char*>(mapping);
}

char* map(std::size_t bytes) {
    return checked(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0));
}

char* remap(char* data, std::size_t old_bytes, std::size_t bytes) {
#ifdef HASHLIFE_REMAP
    return checked(mremap(data, old_bytes, bytes, MREMAP_MAYMOVE));
#else
    char* moved = map(bytes);
    std::memcpy(moved, data, std::min(old_bytes, bytes));
    munmap(data, old_bytes);
    return moved;
#endif
}

}  // namespace

Pages::~Pages() {
    if (bytes_ > discarded_) munmap(data_ + discarded_, bytes_ - discarded_);
}

void Pages::resize(std::size_t bytes) {
    const std::size_t mapped = mapped_size(bytes);
    if (mapped != bytes_) data_ = data_ ? remap(data_, bytes_, mapped) : map(mapped);
    bytes_ = mapped;
#ifdef MADV_HUGEPAGE
    if (mapped >= kHugePage) madvise(data_, mapped, MADV_HUGEPAGE);
#endif
}

void Pages::discard_below(std::size_t bytes) {
    const std::size_t end = bytes / kHugePage * kHugePage;
    if (end <= discarded_) return;
    munmap(data_ + discarded_, end - discarded_);
    discarded_ = end;
}

}  // namespace hashlife
