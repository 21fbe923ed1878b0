#include "kernel/rule.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <stdexcept>

namespace hashlife {
namespace {

constexpr unsigned kInputs = 9, kCentre = 1 << 8;

/// The table as counts, if the number of live neighbours is all that matters.
std::optional<Counts> as_counts(std::string_view table) {
    Counts result{};
    for (unsigned live = 0; live <= 8; ++live) {
        const unsigned neighbours = (1u << live) - 1;
        result.birth |= table[neighbours] << live;
        result.survival |= table[neighbours | kCentre] << live;
    }
    for (unsigned index = 0; index < table.size(); ++index) {
        const unsigned wanted = index & kCentre ? result.survival : result.birth;
        if (table[index] != char(wanted >> std::popcount(index % kCentre) & 1)) return std::nullopt;
    }
    return result;
}

/// Adds the gates for a table of `inputs` inputs, reusing equal ones, and returns the last.
std::uint8_t add_gates(Transition& transition, std::string_view table, unsigned inputs) {
    if (inputs == 0) return table[0];
    const std::size_t half = table.size() / 2;
    const Gate gate{std::uint8_t(inputs - 1),
                    add_gates(transition, table.substr(0, half), inputs - 1),
                    add_gates(transition, table.substr(half), inputs - 1)};
    if (gate.if_dead == gate.if_live) return gate.if_dead;
    for (int i = 2; i < transition.gate_count; ++i) {
        const Gate& old = transition.gates[i];
        if (old.input == gate.input && old.if_dead == gate.if_dead && old.if_live == gate.if_live) {
            return i;
        }
    }
    transition.gates[transition.gate_count] = gate;
    return transition.gate_count++;
}

}  // namespace

Transition::Transition(std::string_view table) {
    const auto is_state = [](char state) { return state == 0 || state == 1; };
    if (table.size() != 1 << kInputs || table[0] != 0 || !std::ranges::all_of(table, is_state)) {
        throw std::invalid_argument("not a transition table");
    }
    if (const auto life_like = as_counts(table)) {
        counts = *life_like;
        const auto known = std::ranges::find(kWellKnown, counts);
        well_known = int(known - std::begin(kWellKnown));
        form = known != std::end(kWellKnown) ? Form::kWellKnown : Form::kLifeLike;
    } else {
        form = Form::kDiagram;
        output = add_gates(*this, table, kInputs);
    }
}

}  // namespace hashlife
