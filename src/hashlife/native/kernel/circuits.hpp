// The last few gates of each well-known rule, for a processor that has any function of three inputs
// as one instruction.
//
// Two rows that lie one above the other have those two in both their neighbourhoods, so their cells
// are added up once. A circuit then gets the next state from six signals:
//
//     a, b, c    the ones, twos and fours of the live cells among the six in the shared rows
//     d, e       the ones and twos of those among the three in the other row
//     f          the cell itself, which is also one of the six
//
// "fad=bc" is a gate that reads f, a and d. Its truth table is the byte 0xbc, in which the first
// input picks among neighbouring bits. The gates' outputs are g, h and so on, and the last of them
// is the result.
//
// The circuits were found by simulated annealing, for the fewest gates and then the fewest copies
// of a signal. The compiler proves each one below. A rule that has none runs with a few more gates.
#pragma once

#include <algorithm>

#include "kernel/rule.hpp"

namespace hashlife::circuits {

/// Sets of signals have a bit for each, from a up.
inline constexpr int kInputs = 6;
inline constexpr unsigned kOfSharedRows = 0b000111, kOfOtherRow = 0b011000;

struct Gate {
    int reads[3], table;

    /// The same gate, with its last input taken first.
    constexpr Gate turned() const {
        int new_table = 0;
        for (int entry = 0; entry < 8; ++entry) {
            new_table |= (table >> entry & 1) << ((entry << 1 & 7) | entry >> 2);
        }
        return {{reads[2], reads[0], reads[1]}, new_table};
    }
};

struct Circuit {
    Counts rule;
    std::string_view text;

    static constexpr int kLettersInGate = 7;
    constexpr int gates() const { return int(text.size() + 1) / kLettersInGate; }

    constexpr Gate spelled(int number) const {
        const std::string_view word = text.substr(number * kLettersInGate);
        const auto digit = [](char letter) { return letter - (letter < 'a' ? '0' : 'a' - 10); };
        return {{word[0] - 'a', word[1] - 'a', word[2] - 'a'},
                16 * digit(word[4]) + digit(word[5])};
    }

    /// The instruction overwrites its last input. So this turns a gate until that is a signal which
    /// is not needed again, by a later gate or as one of `kept`.
    constexpr Gate gate(int number, unsigned kept) const {
        for (int later = number + 1; later < gates(); ++later) {
            for (const int signal : spelled(later).reads) kept |= 1 << signal;
        }
        Gate gate = spelled(number);
        for (int turns = 0; turns < 2 && kept >> gate.reads[2] & 1; ++turns) gate = gate.turned();
        return gate;
    }
};

inline constexpr Circuit kAll[] = {
    {counts("3", "23"), "bce=e9 afd=da cgh=e6 fih=38"},
    {counts("36", "23"), "fad=bd beg=69 bae=db dai=18 jch=90"},
    {counts("3678", "34678"), "fda=6a ebg=69 dad=5b ibe=2b chj=2b"},
    {counts("2", ""), "cda=be eab=e9 fhg=01"},
    {counts("34", "34"), "dfa=b2 bgd=66 ecg=23 ieh=81"},
    {counts("3", "012345678"), "cda=14 cbe=1e gfh=ec"},
    {counts("36", "125"), "abd=6c dag=6e chf=76 gei=60"},
    {counts("368", "245"), "cad=69 ebf=8e beb=8b dfa=17 hcj=06 gki=c1"},
    {counts("35678", "5678"), "daf=71 dae=87 ebh=ca icg=8e"},
    {counts("1357", "1357"), "fda=96"},
    {counts("3", "12345"), "eeb=fe cdg=5e cad=e9 ibe=14 fhj=e8"},
    {counts("37", "23"), "dfa=25 ceb=43 chf=2c ghi=09"},
    {counts("38", "23"), "bec=e6 fda=bd gch=87 ada=ec jgi=18"},
    {counts("3", "238"), "adf=19 feb=7d cbe=94 hig=1c"},
    {counts("38", "238"), "ecb=37 beg=68 gdf=e4 dfa=25 ihj=2c"},
    {counts("357", "238"), "adf=19 cbg=87 fbe=29 hci=25 jfh=98"},
    {counts("3", "45678"), "adf=19 ceg=da hfc=2e bhe=d1 eji=29"},
    {counts("4678", "35678"), "dcf=ee agd=5a geb=17 cih=2b"},
};

/// The circuit of a rule, or one with no gates.
constexpr Circuit of(Counts rule) {
    for (const Circuit& circuit : kAll) {
        if (circuit.rule == rule) return circuit;
    }
    return {rule, ""};
}

/// What a circuit gives if just these of its inputs are set.
constexpr bool output(const Circuit& circuit, unsigned signals) {
    for (int number = 0; number < circuit.gates(); ++number) {
        const Gate gate = circuit.gate(number, kOfSharedRows);
        const auto read = [&](int which) { return signals >> gate.reads[which] & 1; };
        const unsigned entry = read(0) | read(1) << 1 | read(2) << 2;
        signals |= (gate.table >> entry & 1) << (kInputs + number);
    }
    return signals >> (kInputs + circuit.gates() - 1);
}

constexpr bool follows_its_rule(const Circuit& circuit) {
    for (const int cell : {0, 1}) {
        const unsigned live_after = cell ? circuit.rule.survival : circuit.rule.birth;
        for (int shared = 0; shared <= 5; ++shared) {
            for (int others = 0; others <= 3; ++others) {
                const bool is_live = live_after >> (shared + others) & 1;
                if (output(circuit, (shared + cell) | others << 3 | cell << 5) != is_live) {
                    return false;
                }
            }
        }
    }
    return true;
}

static_assert(std::ranges::all_of(kAll, follows_its_rule));

}  // namespace hashlife::circuits
