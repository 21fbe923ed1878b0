// A rule in the form that the kernels run.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hashlife {

/// The births and survivals of a Life-like rule: bit n stands for n live neighbours.
struct Counts {
    std::uint16_t birth, survival;

    bool operator==(const Counts&) const = default;
};

/// Spells Counts the usual way: counts("3", "23") is Life.
constexpr Counts counts(const char* birth, const char* survival) {
    Counts result{};
    for (; *birth != '\0'; ++birth) result.birth |= 1 << (*birth - '0');
    for (; *survival != '\0'; ++survival) result.survival |= 1 << (*survival - '0');
    return result;
}

/// Rules that get a kernel of their own. circuits.hpp has a part of those for AVX-512.
inline constexpr Counts kWellKnown[] = {
    counts("3", "23"),      counts("36", "23"),   counts("3678", "34678"),
    counts("2", ""),        counts("34", "34"),   counts("3", "012345678"),
    counts("36", "125"),    counts("368", "245"), counts("35678", "5678"),
    counts("1357", "1357"), counts("3", "12345"), counts("37", "23"),
    counts("38", "23"),     counts("3", "238"),   counts("38", "238"),
    counts("357", "238"),   counts("3", "45678"), counts("4678", "35678"),
};

/// One step of a decision diagram: the value of gate `if_live` where the cell `input` of the
/// neighbourhood is live, and of gate `if_dead` elsewhere.
struct Gate {
    std::uint8_t input, if_dead, if_live;
};

/// One generation's function from a cell's neighbourhood to its next state.
struct Transition {
    /// Bits 0 to 7 of an index into the table are the neighbours, clockwise from north, and bit 8
    /// is the cell. Each of its 512 bytes is 0 or 1, and the first must be 0.
    explicit Transition(std::string_view table);

    enum class Form { kWellKnown, kLifeLike, kDiagram };
    Form form;

    Counts counts{};     // unless the form is kDiagram
    int well_known = 0;  // an index into kWellKnown

    /// Gates 0 and 1 are the constants. No function of nine inputs needs more than 141 others.
    static constexpr int kMostGates = 143;
    Gate gates[kMostGates]{};
    int gate_count = 2;
    int output = 0;
};

/// Rules with B0 take turns between two transitions. For all others the two are the same.
struct Rule {
    Rule(std::string_view first, std::string_view second)
        : phases{Transition(first), Transition(second)},
          alternates(first != second),
          identity(std::string(first).append(second)) {}

    Transition phases[2];
    bool alternates;
    std::string identity;  // equal for rules that act alike
};

}  // namespace hashlife
