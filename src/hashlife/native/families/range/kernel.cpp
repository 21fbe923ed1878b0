// Compiled once per instruction set, with the HASHLIFE_ macros that CMakeLists.txt gives it.
// As kernel/vector.hpp explains, nothing here may be shared with other files at link time.
#include "families/range/kernel.hpp"

#include <utility>

namespace hashlife::range {
namespace {

/// The base set of AVX-512 has no arithmetic on bytes, so it too uses the vectors of AVX2.
constexpr int kBytes = HASHLIFE_VECTOR_BYTES < kOverrun ? HASHLIFE_VECTOR_BYTES : kOverrun;

template <class Lane, int kCount>
struct VectorOf {
    typedef Lane Type __attribute__((vector_size(kCount * sizeof(Lane))));
};

template <class Lane, int kCount>
using Vector = typename VectorOf<Lane, kCount>::Type;

template <class Value>
Value load(const void* place) {
    Value value;
    __builtin_memcpy(&value, place, sizeof value);
    return value;
}

template <class Value>
void store(void* place, Value value) {
    __builtin_memcpy(place, &value, sizeof value);
}

/// Changes the size of the lanes. Compilers do that well only by a factor of two at a time.
template <class To, class From>
To convert(From from) {
    if constexpr (sizeof(To) == 4 * sizeof(From) || sizeof(From) == 4 * sizeof(To)) {
        using Between = Vector<std::uint16_t, sizeof from / sizeof from[0]>;
        return __builtin_convertvector(__builtin_convertvector(from, Between), To);
    } else {
        return __builtin_convertvector(from, To);
    }
}

/// Picks lanes by number from two vectors laid end to end.
template <int... kPicks, class Value>
Value shuffle(Value first, Value second) {
#ifdef __clang__
    return __builtin_shufflevector(first, second, kPicks...);
#else
    return __builtin_shuffle(first, second, Value{kPicks...});
#endif
}

/// Adds to each lane all those that lie a multiple of kStep before it.
template <int kStep, class Value, int... kLane>
Value sum_lanes(Value sums, std::integer_sequence<int, kLane...> lanes) {
    constexpr int kCount = sizeof...(kLane);
    if constexpr (kStep < kCount) {
        const Value earlier = shuffle<(kCount + kLane - kStep)...>(Value{}, sums);
        return sum_lanes<2 * kStep>(sums + earlier, lanes);
    } else {
        return sums;
    }
}

/// Fills a vector with copies of its last kStep lanes.
template <int kStep, class Value, int... kLane>
Value repeat_last(Value sums, std::integer_sequence<int, kLane...>) {
    return shuffle<(sizeof...(kLane) - kStep + kLane % kStep)...>(sums, sums);
}

using Bytes = Vector<std::uint8_t, kBytes>;

bool has_any(Bytes bytes) {
    std::uint64_t words[kBytes / 8];
    store(words, bytes);
    std::uint64_t any = 0;
    for (const std::uint64_t word : words) any |= word;
    return any != 0;
}

/// A cell's *fate* is what its total would do to it: the bit kBorn if it were dead, and kSurvives
/// if it were live. Each of those is one more than the state that it is about.
constexpr std::uint8_t kBorn = 1, kSurvives = 2;
using Fates = std::uint8_t[kRowsAtOnce][kLargestTile + kOverrun];

Bytes next_states(Bytes now, Bytes fate, std::uint8_t dying_states) {
    const Bytes has_its_bit = Bytes((fate & (now + 1)) != 0);
    if (dying_states == 0) return has_its_bit & 1;
    const Bytes lives = has_its_bit & Bytes(now < 2);
    const Bytes ages = Bytes(now - 1 < dying_states);
    return (lives & 1) | (~lives & ages & (now + 1));
}

/// Sets all the bits of the first `count` lanes.
Bytes first_lanes(std::int8_t count) {
    Vector<std::int8_t, kBytes> numbers;
    for (int lane = 0; lane < kBytes; ++lane) numbers[lane] = lane;
    return Bytes(numbers < count);
}

/// Writes the next states of some rows, and returns whether any differs from what it replaces.
[[gnu::always_inline]] inline bool write_rows(const Update& job, Extent rows, const Fates& fates) {
    const Bytes last_lanes = first_lanes((job.width - 1) % kBytes + 1);
    Bytes changes_in_rows{};
    for (int x = 0; x < job.width; x += kBytes) {
        const Bytes wanted = x + kBytes < job.width ? ~Bytes{} : last_lanes;
        Bytes changes{};
        for (int y = rows.begin; y < rows.end; ++y) {
            const std::ptrdiff_t at = y * job.stride + x;
            const Bytes fate = load<Bytes>(&fates[y - rows.begin][x]);
            const Bytes next = next_states(load<Bytes>(job.now + at), fate, job.states - 2);
            const Bytes replaced = load<Bytes>(job.next + at);
            const Bytes difference = (next ^ replaced) & wanted;
            store(job.next + at, replaced ^ difference);
            changes |= difference;
        }
        store(job.changed_columns + x, load<Bytes>(job.changed_columns + x) | changes);
        changes_in_rows |= changes;
    }
    return has_any(changes_in_rows);
}

template <class Total>
struct LoopsFor {
    static constexpr int kLanes = kBytes / sizeof(Total);
    using Totals = Vector<Total, kLanes>;
    using States = Vector<std::uint8_t, kLanes>;

    static void weigh(const Source* sources, int count, int height, const std::uint8_t* weights,
                      void* table, std::ptrdiff_t stride) {
        // What each source writes beyond its end is overwritten by the next.
        for (int y = 0; y < height; ++y) {
            Total* entries = static_cast<Total*>(table) + y * stride;
            for (int index = 0; index < count; ++index) {
                const Source source = sources[index];
                const std::uint8_t* const states = source.states + y * source.stride;
                if (weights != nullptr) {
                    for (int x = 0; x < source.width; ++x) entries[x] = weights[states[x]];
                } else {
                    for (int x = 0; x < source.width; x += kLanes) {
                        const States is_live = States(load<States>(states + x) == 1);
                        store(entries + x, convert<Totals>(is_live & 1));
                    }
                }
                entries += source.width;
            }
        }
    }

    static void add_row(const std::uint8_t* __restrict states, int width, bool subtracts,
                        void* row) {
        Total* const __restrict sums = static_cast<Total*>(row);
        const std::int8_t change = subtracts ? -1 : 1;
        const auto add = [&](int x) { sums[x] += std::int8_t(-(states[x] == 1) & change); };
        // At a large radius most of a window is empty, and looking is quicker than adding.
        int x = 0;
        for (; x + 2 * kBytes <= width; x += 2 * kBytes) {
            if (!has_any(load<Bytes>(states + x) | load<Bytes>(states + x + kBytes))) continue;
            for (int lane = 0; lane < 2 * kBytes; ++lane) add(x + lane);
        }
        for (; x < width; ++x) add(x);
    }

    /// Moving lanes is quick only within 16 bytes, so this uses no longer vectors.
    template <int kStep>
    static void accumulate_along_rows(const Total* from, Total* to, std::ptrdiff_t size) {
        constexpr int kCount = 16 / sizeof(Total);
        constexpr std::make_integer_sequence<int, kCount> kEachLane;
        using Sums = Vector<Total, kCount>;
        Sums carried{};
#pragma GCC unroll 2
        for (std::ptrdiff_t at = 0; at < size; at += kCount) {
            const Sums sums = sum_lanes<kStep>(load<Sums>(from + at), kEachLane) + carried;
            store(to + at, sums);
            carried = repeat_last<kStep>(sums, kEachLane);
        }
    }

    static void accumulate(const void* source, void* target, std::ptrdiff_t size,
                           std::ptrdiff_t step) {
        const Total* const from = static_cast<const Total*>(source);
        Total* const to = static_cast<Total*>(target);
        if (step == 1) return accumulate_along_rows<1>(from, to, size);
        if (step == 2) return accumulate_along_rows<2>(from, to, size);
#pragma GCC unroll 2
        for (std::ptrdiff_t at = step; at < size; at += kLanes) {
            store(to + at, load<Totals>(from + at) + load<Totals>(to + at - step));
        }
    }

    /// One vector of cells from each of kRowsAtOnce rows, to spread the cost of the rule's lists.
    struct Stack {
        Totals rows[kRowsAtOnce] = {};
    };

    [[gnu::always_inline]] static Stack totals_at(const Update& job, const Total* place) {
        Stack totals;
        for (const Term* term = job.terms_begin; term != job.terms_end; ++term) {
            const auto entries = [&](int row) {
                return load<Totals>(place + term->offset + row * job.table_stride);
            };
            if (term->weight == 1) {
                for (int row = 0; row < kRowsAtOnce; ++row) totals.rows[row] += entries(row);
            } else if (term->weight == -1) {
                for (int row = 0; row < kRowsAtOnce; ++row) totals.rows[row] -= entries(row);
            } else {
                const Total weight = term->weight;
                for (int row = 0; row < kRowsAtOnce; ++row) {
                    totals.rows[row] += entries(row) * weight;
                }
            }
        }
        return totals;
    }

    /// Sets all the bits of each lane whose total is in one of the spans.
    [[gnu::always_inline]] static Stack are_within(const Stack& totals, Spans spans) {
        Stack found;
        for (const Span* span = spans.begin; span != spans.end; ++span) {
            const Total least = span->least, range = span->most - span->least;
            for (int row = 0; row < kRowsAtOnce; ++row) {
                found.rows[row] |= Totals(totals.rows[row] - least <= range);
            }
        }
        return found;
    }

    /// Writes the fates of kRowsAtOnce rows, of which the first starts at `places` in the tables.
    static void find_fates(const Update& job, const Total* places, Fates& fates) {
        for (int x = 0; x < job.width; x += kLanes) {
            const Stack totals = totals_at(job, places + x);
            const Stack is_born = are_within(totals, job.births);
            const Stack survives = are_within(totals, job.survivals);
            for (int row = 0; row < kRowsAtOnce; ++row) {
                const Totals fate = (is_born.rows[row] & kBorn) | (survives.rows[row] & kSurvives);
                store(&fates[row][x], convert<States>(fate));
            }
        }
    }

    static Extent update(const Update& given) {
        const Update job = given;  // The compiler need not fear that a store changes a copy.
        for (int x = 0; x < job.width + kOverrun; x += kBytes)
            store(job.changed_columns + x, Bytes{});
        alignas(kBytes) Fates fates;
        Extent changed;
        for (int top = 0; top < job.height; top += kRowsAtOnce) {
            const int bottom = job.height < top + kRowsAtOnce ? job.height : top + kRowsAtOnce;
            find_fates(job, static_cast<const Total*>(job.tables) + top * job.table_stride, fates);
            if (!write_rows(job, {top, bottom}, fates)) continue;
            if (changed.end == 0) changed.begin = top;
            changed.end = bottom;
        }
        return changed;
    }

    static constexpr Loops kLoops{weigh, add_row, accumulate, update};
};

}  // namespace

extern const Kernel HASHLIFE_KERNEL{LoopsFor<std::uint8_t>::kLoops, LoopsFor<std::uint16_t>::kLoops,
                                    LoopsFor<std::uint32_t>::kLoops};

}  // namespace hashlife::range
