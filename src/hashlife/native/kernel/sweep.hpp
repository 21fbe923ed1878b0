// One generation of a column of rows, 64 cells to a lane, for any rule.
#pragma once

#include "kernel/circuits.hpp"
#include "kernel/gates.hpp"
#include "kernel/rule.hpp"

namespace hashlife {
namespace {

/// A row of cells, and the same row with each cell replaced by its western or eastern neighbour.
struct Line {
    Row west, centre, east;
};

/// A line's horizontal sums in binary: of the two sides alone, and of all three cells.
struct Sums {
    Row cells, sides1, sides2, all1, all2;

    Sums(const Line& line)
        : cells(line.centre), sides1(line.west ^ line.east), sides2(line.west & line.east) {
        add(line.west, line.east, cells, all1, all2);
    }
};

/// The number of live neighbours is `ones`, plus twice `carry` and `pair`, plus four times `pairs`.
/// The compiler drops whichever digits a rule does not use.
struct Count {
    Row ones, carry, pair, pairs;

    Count(const Sums& above, const Sums& middle, const Sums& below) {
        add(above.all1, middle.sides1, below.all1, ones, carry);
        add(above.all2, middle.sides2, below.all2, pair, pairs);
    }

    Row twos() const { return carry ^ pair; }
    Row fours() const { return gate<kA ^ (kB & kC)>(pairs, carry, pair); }
    Row eights() const { return gate<kA & kB & kC>(pairs, carry, pair); }
    Row two_or_three() const { return gate<~kA&(kB ^ kC)>(pairs, carry, pair); }
};

/// The next state, given the cell and a count under eight, as a table over (ones, twos, fours,
/// cell).
constexpr formula::Table table_below_eight(Counts rule) {
    return (rule.birth & 0xff) | (rule.survival & 0xff) << 8;
}

/// Eight neighbours look like none in three digits. This is what to add for them, likewise.
constexpr formula::Table correction_for_eight(Counts rule) {
    const auto differs = [](unsigned counts) { return (counts ^ counts >> 8) & 1; };
    return differs(rule.birth) * 0x00ff | differs(rule.survival) * 0xff00;
}

template <int kIndex>
struct WellKnownLogic {
    static constexpr Counts kRule = kWellKnown[kIndex];
    static constexpr formula::Table kTable = table_below_eight(kRule);
    static constexpr formula::Table kCorrection = correction_for_eight(kRule);

    explicit WellKnownLogic(const Transition&) {}

    [[gnu::always_inline]] Row operator()(Row cell, const Count& count) const {
        const Row inputs[] = {count.ones, count.twos(), count.fours(), cell};
        const Row eight = count.eights() & formula::evaluate<kCorrection>(inputs);
        if constexpr ((kTable & ~0x0c0c) == 0) {
            // Nothing else under eight matters, and this test is cheaper than the digits.
            constexpr auto kThen = formula::given(formula::given(kTable, 1, true), 2, false);
            return eight ^ (count.two_or_three() & formula::evaluate<kThen>(inputs));
        } else {
            return eight ^ gate<kTable>(inputs);
        }
    }
};

/// Any Life-like rule, as a polynomial in the cell and the higher digits, with exclusive or for
/// addition. Each of its eight coefficients is one of 0, `ones`, its opposite and 1. Those lie in
/// memory, where picking by the rule costs no operation.
template <bool kCorrectsForEight>
struct LifeLikeLogic {
    Row options[4] = {Row{}, Row{}, Row{}, ~Row{}};
    const Row* coefficients[8];
    Row eight_if_dead, eight_if_live;

    explicit LifeLikeLogic(const Transition& transition) {
        unsigned table = table_below_eight(transition.counts);
        for (int input = 1; input < 4; ++input) {
            table ^= table << (1 << input) & formula::kInputs[input];
        }
        for (int i = 0; i < 8; ++i) coefficients[i] = &options[table >> 2 * i & 3];
        const unsigned eight = correction_for_eight(transition.counts);
        eight_if_dead = Row{} - (eight & 1);
        eight_if_live = Row{} - (eight >> 8 & 1);
    }

    [[gnu::always_inline]] static Row plus_product(Row sum, Row a, Row b) {
        return gate<(kA & kB) ^ kC>(a, b, sum);
    }

    [[gnu::always_inline]] Row operator()(Row cell, const Count& count) {
        options[1] = ~count.ones;
        options[2] = count.ones;
        const Row twos = count.twos(), fours = count.fours();
        const auto by_twos = [&](int at) {
            return plus_product(*coefficients[at], *coefficients[at + 1], twos);
        };
        const auto by_count = [&](int at) {
            return plus_product(by_twos(at), by_twos(at + 2), fours);
        };
        const Row next = plus_product(by_count(0), by_count(4), cell);
        if constexpr (!kCorrectsForEight) return next;
        return plus_product(next, count.eights(), choose(cell, eight_if_dead, eight_if_live));
    }
};

// A sweep computes rows 0 to height - 1 of `column`, which has `Line line(y)` and `put(y, Row)`.
// It reads rows -1 to height once each, and row y before it puts it, so it can work in place.

/// Rows that are one word wide. Each generation spoils one more cell at either end of them.
struct Strip {
    Row* rows;

    Line line(int y) const { return {rows[y] << 1, rows[y], rows[y] >> 1}; }
    void put(int y, Row row) const { rows[y] = row; }
};

template <class Logic, class Column>
void sweep_counting(const Transition& transition, Column column, int height) {
    Logic logic(transition);
    const auto put = [&](int y, const Sums& above, const Sums& middle, const Sums& below)
                         __attribute__((always_inline)) {
                             column.put(y, logic(middle.cells, Count(above, middle, below)));
                         };
    // The three take turns, since moving them along would cost as much as the logic.
    Sums first = column.line(-1), second = column.line(0);
    for (int y = 0; y < height; ++y) {
        const Sums third = column.line(y + 1);
        put(y, first, second, third);
        if (++y == height) break;
        put(y, second, third, first = column.line(y + 1));
        if (++y == height) break;
        put(y, third, first, second = column.line(y + 1));
    }
}

/// The result of a well-known rule's circuit, given its inputs and the outputs of its first gates.
/// The signals in kKept are needed again afterwards.
template <int kIndex, unsigned kKept, class... Rows>
[[gnu::always_inline]] inline Row run_circuit(Rows... known) {
    constexpr circuits::Circuit kCircuit = circuits::of(kWellKnown[kIndex]);
    constexpr int kDone = sizeof...(Rows) - circuits::kInputs;
    const Row signals[] = {known...};
    if constexpr (kDone == kCircuit.gates()) {
        return signals[sizeof...(Rows) - 1];
    } else {
        constexpr circuits::Gate kNext = kCircuit.gate(kDone, kKept);
        const auto [a, b, c] = kNext.reads;
        const Row output = gate<kNext.table>(signals[a], signals[b], signals[c]);
        return run_circuit<kIndex, kKept>(known..., output);
    }
}

/// Works out two rows at a time, as circuits.hpp describes.
template <int kIndex, class Column>
void sweep_circuit(const Transition&, Column column, int height) {
    Sums above = column.line(-1), upper = column.line(0);
    const auto put_rows = [&](int y, bool both) __attribute__((always_inline)) {
        const Sums lower = column.line(y + 1);
        const Row ones = upper.all1 ^ lower.all1;
        Row twos, fours;
        add(upper.all1 & lower.all1, upper.all2, lower.all2, twos, fours);
        column.put(y, run_circuit<kIndex, circuits::kOfSharedRows>(ones, twos, fours, above.all1,
                                                                   above.all2, upper.cells));
        if (!both) return;
        above = lower;
        upper = column.line(y + 2);
        column.put(y + 1, run_circuit<kIndex, circuits::kOfOtherRow>(ones, twos, fours, upper.all1,
                                                                     upper.all2, lower.cells));
    };
    // With two pairs to a turn, the sums can stay in the registers where they were made.
    int y = 0;
    for (; y + 4 <= height; y += 4) {
        put_rows(y, true);
        put_rows(y + 2, true);
    }
    for (; y < height; y += 2) put_rows(y, y + 1 < height);
}

/// Interprets the transition's decision diagram, several rows to a gate to spread the overhead.
template <class Column>
void sweep_diagram(const Transition& transition, Column column, int height) {
    constexpr int kRows = 6;
    Row cells[3][kRows + 2] = {};  // west, centre and east, from one row above to one below
    Row values[Transition::kMostGates][kRows];
    const Row* const inputs[] = {&cells[1][0], &cells[2][0], &cells[2][1],
                                 &cells[2][2], &cells[1][2], &cells[0][2],
                                 &cells[0][1], &cells[0][0], &cells[1][1]};
    const auto fetch = [&](int y, int place) {
        const Line line = column.line(y);
        cells[0][place] = line.west;
        cells[1][place] = line.centre;
        cells[2][place] = line.east;
    };
    for (int i = 0; i < kRows; ++i) {
        values[0][i] = Row{};
        values[1][i] = ~Row{};
    }
    fetch(-1, kRows);
    fetch(0, kRows + 1);
    for (int top = 0; top < height; top += kRows) {
        const int rows = height - top < kRows ? height - top : kRows;
        for (auto& side : cells) {
            side[0] = side[kRows];
            side[1] = side[kRows + 1];
        }
        for (int i = 0; i < rows; ++i) fetch(top + i + 1, i + 2);
        for (int g = 2; g < transition.gate_count; ++g) {
            const Gate step = transition.gates[g];
            const Row *input = inputs[step.input], *dead = values[step.if_dead],
                      *live = values[step.if_live];
            for (int i = 0; i < kRows; ++i) values[g][i] = choose(input[i], dead[i], live[i]);
        }
        for (int i = 0; i < rows; ++i) column.put(top + i, values[transition.output][i]);
    }
}

template <class Column>
using Sweep = void (*)(const Transition&, Column, int height);

template <class Column, int kIndex = 0>
Sweep<Column> sweep_for(const Transition& transition) {
    if constexpr (kIndex < sizeof kWellKnown / sizeof kWellKnown[0]) {
        if (transition.form == Transition::Form::kWellKnown && transition.well_known == kIndex) {
            if constexpr (kHasAnyGate && circuits::of(kWellKnown[kIndex]).gates() != 0) {
                return sweep_circuit<kIndex, Column>;
            } else {
                return sweep_counting<WellKnownLogic<kIndex>, Column>;
            }
        }
        return sweep_for<Column, kIndex + 1>(transition);
    } else if (transition.form == Transition::Form::kLifeLike) {
        const bool corrects = correction_for_eight(transition.counts) != 0;
        return corrects ? sweep_counting<LifeLikeLogic<true>, Column>
                        : sweep_counting<LifeLikeLogic<false>, Column>;
    } else {
        return sweep_diagram<Column>;
    }
}

}  // namespace
}  // namespace hashlife
