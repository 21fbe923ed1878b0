// A sparse, run-length coded row: of words of cells, or of squares of one level.
#pragma once

#include <cstdint>
#include <vector>

namespace hashlife {

/// The columns from `begin` up to `end` all hold `value`, which is not 0.
struct Stretch {
    std::uint64_t begin, end;
    std::uint32_t value;
};

/// Stretches from west to east. The columns between them hold 0.
using Band = std::vector<Stretch>;

/// Adds a stretch at the east end of a band.
inline void extend(Band& band, std::uint64_t begin, std::uint64_t end, std::uint32_t value) {
    if (value == 0 || begin == end) return;
    if (!band.empty() && band.back().value == value && band.back().end == begin) {
        band.back().end = end;
    } else {
        band.push_back({begin, end, value});
    }
}

/// Reads a band at columns that never decrease.
class BandReader {
public:
    static constexpr std::uint64_t kNever = UINT64_MAX;

    BandReader() = default;
    explicit BandReader(const Band& band) : next_(band.data()), end_(band.data() + band.size()) {}

    std::uint32_t at(std::uint64_t column) {
        while (next_ != end_ && next_->end <= column) ++next_;
        return next_ != end_ && next_->begin <= column ? next_->value : 0;
    }

    /// The first column after the one just read where the value may differ.
    std::uint64_t next_change(std::uint64_t column) const {
        return next_ == end_ ? kNever : next_->begin > column ? next_->begin : next_->end;
    }

private:
    const Stretch *next_ = nullptr, *end_ = nullptr;
};

}  // namespace hashlife
