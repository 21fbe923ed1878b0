#include "families/packed/packed.hpp"

namespace hashlife {
namespace {

/// A rule that takes more memory than this may take long to search.
constexpr std::size_t kMostBytesOfQuickRule = 1 << 20;

}  // namespace

std::variant<Tree, Natural> evolve_packed(Store& store, const Tree& tree, const PackedRule& rule,
                                          const Natural& generations, Chaos chaos, Run& run) {
    const Store::Loan loan(store, rule.bytes());
    const std::string layout = "packed" + std::to_string(int(rule.packing));
    const auto advance = [&](int scaled, const LeafSquare* squares, Leaf* results, int count) {
        rule.advance(scaled >> added_levels(rule.packing), squares, results, count);
    };
    const bool can_be_slow = rule.bytes() > kMostBytesOfQuickRule;
    const BaseCase base{layout, layout + rule.identity, advance, can_be_slow};
    return evolve_middle(store, tree, base, generations, chaos, run);
}

}  // namespace hashlife
