#include "support/block.hpp"

#include <algorithm>

#include "support/system.hpp"

namespace hashlife {
namespace {

using os::kHugePage;

constexpr std::size_t kLargestSmallPage = 64 << 10;

/// Large mappings are whole huge pages, which makes Linux align them to one.
std::size_t mapped_size(std::size_t bytes) {
    const std::size_t unit = bytes >= kHugePage ? kHugePage : kLargestSmallPage;
    return std::max(unit, (bytes + unit - 1) / unit * unit);
}

}  // namespace

Pages::~Pages() {
    if (data_) os::unmap_pages(data_, discarded_, bytes_);
}

void Pages::resize(std::size_t bytes) {
    const std::size_t mapped = mapped_size(bytes);
    if (mapped == bytes_) return;
    data_ = data_ ? os::remap_pages(data_, bytes_, mapped) : os::map_pages(mapped);
    bytes_ = mapped;
}

void Pages::discard_below(std::size_t bytes) {
    const std::size_t end = bytes / kHugePage * kHugePage;
    if (end <= discarded_) return;
    os::discard_pages(data_, discarded_, end);
    discarded_ = end;
}

}  // namespace hashlife
