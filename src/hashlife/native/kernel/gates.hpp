// Logic on rows of cells. AVX-512 has any function of three inputs as one instruction, but
// compilers find few of them unaided.
#pragma once

#include "kernel/formula.hpp"
#include "kernel/vector.hpp"

namespace hashlife {
namespace {

/// An expression in these is the truth table of a gate's first, second and third inputs.
constexpr int kA = formula::kInputs[0], kB = formula::kInputs[1], kC = formula::kInputs[2];

#ifdef __AVX512F__

/// Whether any function of three inputs is one instruction.
constexpr bool kHasAnyGate = true;

/// The instruction overwrites `c`, so that should be an input that is not needed again.
template <int kTable>
[[gnu::always_inline]] inline Row gate(Row a, Row b, Row c) {
    return Row(_mm512_ternarylogic_epi64(__m512i(c), __m512i(b), __m512i(a), kTable & 0xff));
}

[[gnu::always_inline]] inline Row choose(Row which, Row if_dead, Row if_live) {
    return gate<(kA & kB) | (~kA & kC)>(which, if_live, if_dead);
}

template <formula::Table kTable>
[[gnu::always_inline]] inline Row gate(const Row (&inputs)[4]) {
    const auto [a, b, c, d] = inputs;
    if constexpr (formula::plan(kTable).cost <= 3) return formula::evaluate<kTable>(inputs);
    return choose(d, gate<kTable>(a, b, c), gate<(kTable >> 8)>(a, b, c));
}

[[gnu::always_inline]] inline void add(Row a, Row b, Row c, Row& sum, Row& carry) {
    sum = gate<kA ^ kB ^ kC>(c, b, a);
    carry = gate<(kB & kC) | (~kA & (kB | kC))>(sum, c, b);
}

#else

constexpr bool kHasAnyGate = false;

template <formula::Table kTable>
[[gnu::always_inline]] inline Row gate(const Row (&inputs)[4]) {
    return formula::evaluate<kTable>(inputs);
}

template <int kTable>
[[gnu::always_inline]] inline Row gate(Row a, Row b, Row c) {
    return gate<formula::Table(kTable)>({a, b, c, Row{}});
}

[[gnu::always_inline]] inline Row choose(Row which, Row if_dead, Row if_live) {
    return if_dead ^ (which & (if_dead ^ if_live));
}

[[gnu::always_inline]] inline void add(Row a, Row b, Row c, Row& sum, Row& carry) {
    sum = (a ^ b) ^ c;
    carry = (a & b) | ((a ^ b) & c);
}

#endif

}  // namespace
}  // namespace hashlife
