// Turns a truth table of four inputs into a short bitwise formula, at compile time.
#pragma once

#include <cstdint>

namespace hashlife::formula {

/// Bit i is the output when input k is bit k of i.
using Table = std::uint16_t;

inline constexpr Table kFalse = 0, kTrue = 0xffff;
inline constexpr Table kInputs[] = {0xaaaa, 0xcccc, 0xf0f0, 0xff00};

/// The table with one input held at a value.
constexpr Table given(Table table, int input, bool value) {
    const int distance = 1 << input;
    const Table half = value ? (table & kInputs[input]) >> distance : table & ~kInputs[input];
    return half | half << distance;
}

/// Ways to write f from an input x, where f is `off` without x and `on` with it.
enum class Form {
    kOffXor,  // off ^ (x & (off ^ on))
    kOnXor,   // on ^ (~x & (off ^ on))
    kEither,  // (x & on) | (~x & off)
};

struct Plan {
    int cost;  // in operations, and-not being one
    int input;
    Form form;
};

constexpr Plan plan(Table table) {
    if (table == kFalse || table == kTrue) return {0, 0, Form::kEither};
    Plan best{1000, 0, Form::kEither};
    for (int input = 0; input < 4; ++input) {
        const Table off = given(table, input, false), on = given(table, input, true);
        if (off == on) continue;
        const Table change = off ^ on;
        const int off_cost = plan(off).cost, on_cost = plan(on).cost;
        const int change_cost = change == kTrue ? 0 : plan(change).cost + 1;
        const int either_cost = on == kTrue    ? off_cost + 1
                                : off == kTrue ? on_cost + 2
                                               : off_cost + on_cost + 3;
        const Plan options[] = {
            {off_cost + change_cost + (off != kFalse), input, Form::kOffXor},
            {on_cost + change_cost + (on != kFalse || change == kTrue), input, Form::kOnXor},
            {either_cost, input, Form::kEither}};
        for (const Plan& option : options) {
            if (option.cost < best.cost) best = option;
        }
    }
    return best;
}

template <Table kTable, class Bits>
[[gnu::always_inline]] inline Bits evaluate(const Bits (&inputs)[4]) {
    if constexpr (kTable == kFalse) {
        return Bits{};
    } else if constexpr (kTable == kTrue) {
        return ~Bits{};
    } else {
        constexpr Plan best = plan(kTable);
        constexpr Table off = given(kTable, best.input, false),
                        on = given(kTable, best.input, true);
        const Bits x = inputs[best.input];
        if constexpr (best.form == Form::kOffXor) {
            return evaluate<off>(inputs) ^ (x & evaluate<off ^ on>(inputs));
        } else if constexpr (best.form == Form::kOnXor) {
            return evaluate<on>(inputs) ^ (~x & evaluate<off ^ on>(inputs));
        } else if constexpr (on == kTrue) {
            return x | evaluate<off>(inputs);
        } else if constexpr (off == kTrue) {
            return ~x | evaluate<on>(inputs);
        } else {
            return (x & evaluate<on>(inputs)) | (~x & evaluate<off>(inputs));
        }
    }
}

}  // namespace hashlife::formula
