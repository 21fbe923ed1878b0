#include "families/range/stepper.hpp"

#include <algorithm>
#include <cstring>

namespace hashlife::range {

extern const Kernel kernel_baseline, kernel_avx2, kernel_avx512;

namespace {

constexpr std::size_t kAlignment = 64;
/// Rows are written from tables, and their changes noted, this many at a time.
constexpr int kBand = 8 * kRowsAtOnce;
/// Changes that are fewer columns apart are noted together.
constexpr int kLeastGap = 32;

const Loops& loops_for(int total_bytes, [[maybe_unused]] const hashlife::Kernel& chosen) {
    const Kernel* kernel = &kernel_baseline;
#ifdef HASHLIFE_X86_KERNELS
    if (chosen.name == std::string_view("avx2")) kernel = &kernel_avx2;
    if (chosen.name == std::string_view("avx512")) kernel = &kernel_avx512;
#endif
    if (total_bytes == 1) return kernel->one_byte;
    return total_bytes == 2 ? kernel->two_bytes : kernel->four_bytes;
}

/// Rows are whole vectors, and so long that a diagonal step goes back by at least one.
std::ptrdiff_t stride_for(const Rule& rule, int width) {
    const int vectors = (width + 2 * rule.margin + kOverrun - 1) / kOverrun;
    return std::max(vectors, 2) * kOverrun;
}

int rows_of_table(const Rule& rule, int height) { return height + 2 * rule.margin + kRowsAtOnce; }

/// Goes down a window's rows.
struct Cursor {
    int band = 0;  // which row of sources
    int row = 0;   // within that
};

Spans as_spans(const std::vector<Span>& spans) {
    return {spans.data(), spans.data() + spans.size()};
}

}  // namespace

// The tables are not cleared. An entry that was never set cancels out, or is of no wanted cell.
Stepper::Stepper(const Rule& rule, int side, const hashlife::Kernel& kernel)
    : rule_(rule),
      side_(side),
      loops_(loops_for(rule.total_bytes, kernel)),
      memory_(new std::byte[bytes_needed(rule, side)]),
      tables_(memory_.get() + -std::uintptr_t(memory_.get()) % kAlignment),
      changed_columns_(side + 2 * kOverrun) {}

std::size_t Stepper::bytes_needed(const Rule& rule, int side) {
    int tables = 1;
    for (const Rule::Pass& pass : rule.passes) tables = std::max(tables, pass.target + 1);
    const int rows = rule.slides ? kRowsAtOnce + 2 : tables * rows_of_table(rule, side);
    return rows * stride_for(rule, side) * rule.total_bytes + kAlignment;
}

void Stepper::step(const Window& window, const Target& target) {
    stride_ = stride_for(rule_, length_of(target.area.across));
    if (rule_.slides) {
        step_by_sliding(window, target);
    } else {
        step_by_tables(window, target);
    }
}

void Stepper::step_by_tables(const Window& window, const Target& target) {
    const std::uint8_t* weights = rule_.weights.empty() ? nullptr : rule_.weights.data();
    const Source* sources = window.sources.data();
    int rows = 0;
    for (const int height : window.heights) {
        loops_.weigh(sources, window.sources_across, height, weights, entry(rows), stride_);
        sources += window.sources_across;
        rows += height;
    }

    // A table is summed as one long row. What that carries in from elsewhere cancels out.
    const int height = length_of(target.area.down);
    const std::ptrdiff_t table_rows = rows_of_table(rule_, height);
    for (const auto [from, to, dx, dy] : rule_.passes) {
        loops_.accumulate(entry(from * table_rows), entry(to * table_rows), rows * stride_,
                          dy * stride_ + dx);
    }
    terms_.clear();
    for (const auto [table, dx, dy, weight] : rule_.entries) {
        terms_.push_back({(table * table_rows + dy) * stride_ + dx, weight});
    }
    for (int top = 0; top < height; top += kBand) {
        update(target, {top, std::min(top + kBand, height)},
               entry(rule_.margin + top, rule_.margin));
    }
}

void Stepper::step_by_sliding(const Window& window, const Target& target) {
    // Row 0 of the memory has the sums of the columns. A band of their running sums starts at
    // row 1.
    std::memset(entry(0), 0, stride_ * rule_.total_bytes);
    const auto pass_row = [&](Cursor& cursor, bool leaves) {
        int x = 0;
        for (int index = 0; index < window.sources_across; ++index) {
            const auto [states, stride, width] =
                window.sources[cursor.band * window.sources_across + index];
            if (stride != 0)
                loops_.add_row(states + cursor.row * stride, width, leaves, entry(0, x));
            x += width;
        }
        if (++cursor.row == window.heights[cursor.band]) cursor = {cursor.band + 1, 0};
    };

    // The margin is one more than the reach, so this is the square of the cell above the first.
    const int reach = rule_.reach;
    Cursor top, bottom;
    for (int row = 0; row < 2 * reach + 1; ++row) pass_row(bottom, false);

    terms_ = {{reach, 1}, {-reach - 1, -1}};
    const int height = length_of(target.area.down);
    for (int first = 0; first < height; first += kRowsAtOnce) {
        const int rows = std::min(kRowsAtOnce, height - first);
        for (int row = 0; row < rows; ++row) {
            pass_row(bottom, false);
            pass_row(top, true);
            loops_.accumulate(entry(0), entry(1 + row), stride_, 1);
        }
        update(target, {first, first + rows}, entry(1, rule_.margin));
    }
}

void Stepper::update(const Target& target, Extent rows, const std::byte* totals) {
    const int top = target.area.down.begin + rows.begin;
    const int first = top * side_ + target.area.across.begin;
    const Extent changed = loops_.update({
        .tables = totals,
        .table_stride = stride_,
        .terms_begin = terms_.data(),
        .terms_end = terms_.data() + terms_.size(),
        .births = as_spans(target.conditions.births),
        .survivals = as_spans(target.conditions.survivals),
        .states = rule_.states,
        .now = target.now + first,
        .next = target.next + first,
        .stride = side_,
        .width = length_of(target.area.across),
        .height = length_of(rows),
        .changed_columns = changed_columns_.data(),
    });
    if (length_of(changed) > 0) note_changes(target, {top + changed.begin, top + changed.end});
}

/// Adds an area for each stretch of the columns that changed in these rows.
void Stepper::note_changes(const Target& target, Extent rows) {
    const std::uint8_t* const columns = changed_columns_.data();
    const auto are_eight_unchanged = [&](int x) {
        std::uint64_t eight;
        std::memcpy(&eight, columns + x, sizeof eight);
        return eight == 0;
    };
    const int left = target.area.across.begin, width = length_of(target.area.across);
    for (int x = 0; x < width;) {
        if (are_eight_unchanged(x)) {
            x += 8;
            continue;
        }
        int begin = x, end = x;
        for (; x < width && x < end + kLeastGap; x += 8) {
            if (!are_eight_unchanged(x)) end = x + 8;
        }
        while (columns[begin] == 0) ++begin;
        while (columns[end - 1] == 0) --end;
        target.changed.add({{left + begin, left + end}, rows}, rule_.reach + rule_.margin);
    }
}

}  // namespace hashlife::range
