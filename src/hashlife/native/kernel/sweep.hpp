// One generation of a column of rows, 64 cells to a lane, for any rule.
#pragma once

#include "kernel/formula.hpp"
#include "kernel/rule.hpp"
#include "kernel/vector.hpp"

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
        : cells(line.centre),
          sides1(line.west ^ line.east),
          sides2(line.west & line.east),
          all1(sides1 ^ cells),
          all2(sides2 | (sides1 & cells)) {}
};

/// The number of live neighbours is `ones` plus twice the number of a, b, c and d that are set.
/// The compiler drops whichever digits a rule does not use.
struct Count {
    Row ones, a, b, c, d;

    Count(const Sums& above, const Sums& middle, const Sums& below) {
        const Row outer = above.all1 ^ below.all1;
        ones = outer ^ middle.sides1;
        a = above.all2;
        b = below.all2;
        c = middle.sides2;
        d = (above.all1 & below.all1) | (outer & middle.sides1);
    }

    Row twos() const { return (a ^ b) ^ (c ^ d); }
    Row fours() const { return (a & b) ^ (c & d) ^ ((a ^ b) & (c ^ d)); }
    Row eights() const { return (a & b) & (c & d); }
    Row two_or_three() const { return twos() & ((a | b) ^ (c | d)); }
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
            return eight ^ formula::evaluate<kTable>(inputs);
        }
    }
};

/// Any Life-like rule, as a polynomial over (ones, twos, fours, cell) whose coefficients are masks.
struct LifeLikeLogic {
    Row terms[16], eight_terms[2];

    explicit LifeLikeLogic(const Transition& transition) {
        unsigned table = table_below_eight(transition.counts);
        for (int input = 0; input < 4; ++input) {
            table ^= (table << (1 << input)) & formula::kInputs[input];
        }
        for (int term = 0; term < 16; ++term) terms[term] = Row{} - (table >> term & 1);
        const unsigned eight = correction_for_eight(transition.counts);
        eight_terms[0] = Row{} - (eight & 1);
        eight_terms[1] = Row{} - ((eight ^ eight >> 8) & 1);
    }

    [[gnu::always_inline]] Row operator()(Row cell, const Count& count) const {
        const Row twos = count.twos(), fours = count.fours();
        const auto of_ones = [&](int at) { return terms[at] ^ (count.ones & terms[at + 1]); };
        const auto of_twos = [&](int at) { return of_ones(at) ^ (twos & of_ones(at + 2)); };
        const auto of_count = [&](int at) {
            return of_twos(at) ^ (fours & of_twos(at + 4)) ^ (count.eights() & eight_terms[at / 8]);
        };
        return of_count(0) ^ (cell & of_count(8));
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
    const Logic logic(transition);
    Sums above = column.line(-1), middle = column.line(0);
#pragma GCC unroll 2
    for (int y = 0; y < height; ++y) {
        const Sums below = column.line(y + 1);
        column.put(y, logic(middle.cells, Count(above, middle, below)));
        above = middle;
        middle = below;
    }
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
            const Gate gate = transition.gates[g];
            const Row *input = inputs[gate.input], *dead = values[gate.if_dead],
                      *live = values[gate.if_live];
            for (int i = 0; i < kRows; ++i)
                values[g][i] = dead[i] ^ (input[i] & (dead[i] ^ live[i]));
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
            return sweep_counting<WellKnownLogic<kIndex>, Column>;
        }
        return sweep_for<Column, kIndex + 1>(transition);
    } else if (transition.form == Transition::Form::kLifeLike) {
        return sweep_counting<LifeLikeLogic, Column>;
    } else {
        return sweep_diagram<Column>;
    }
}

}  // namespace
}  // namespace hashlife
