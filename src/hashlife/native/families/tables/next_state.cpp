#include "families/tables/next_state.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace hashlife {

std::vector<State> NextState::quiet_states() const {
    constexpr std::size_t kMost = 16;  // Each costs a comparison wherever the set is used.
    std::vector<State> quiet{0};
    for (int state = 1; state < states && quiet.size() < kMost; ++state) {
        quiet.push_back(State(state));
        if (!are_quiet(quiet)) quiet.pop_back();
    }
    return quiet;
}

TransitionList::TransitionList(int states, std::vector<int> places,
                               const std::vector<std::vector<State>>& sets,
                               std::span<const std::uint32_t> numbers)
    : NextState(states, std::move(places)) {
    const std::size_t inputs = this->places.size(), length = inputs + 1;
    const std::size_t count = numbers.size() / length;
    for (std::size_t at = 0; at < count; ++at) outputs_.push_back(numbers[at * length + inputs]);
    words_in_row_ = (count + 63) / 64;
    allowed_.resize(inputs * states * words_in_row_);

    // The transitions of one word share a few sets, so each set's states are visited only once.
    std::vector<std::uint64_t> users(sets.size());
    for (std::size_t input = 0; input < inputs; ++input) {
        const auto set_of = [&](std::size_t at) { return numbers[at * length + input]; };
        for (std::size_t word = 0; word < words_in_row_; ++word) {
            const std::size_t begin = 64 * word, end = std::min(begin + 64, count);
            for (std::size_t at = begin; at < end; ++at) users[set_of(at)] |= 1ull << at % 64;
            for (std::size_t at = begin; at < end; ++at) {
                const std::uint64_t bits = std::exchange(users[set_of(at)], 0);
                if (bits == 0) continue;
                for (const State state : sets[set_of(at)])
                    allowed_[row(input, state) + word] |= bits;
            }
        }
    }
}

State TransitionList::of(std::span<const State> inputs) const {
    // A stretch of words at a time makes loops that the compiler can vectorise.
    constexpr std::size_t kStretch = 64;
    for (std::size_t first = 0; first < words_in_row_; first += kStretch) {
        const std::size_t count = std::min(kStretch, words_in_row_ - first);
        std::uint64_t fitting[kStretch], any = ~0ull;
        std::fill_n(fitting, count, any);
        for (std::size_t input = 0; input < inputs.size() && any != 0; ++input) {
            const std::uint64_t* allowed = &allowed_[row(input, inputs[input]) + first];
            any = 0;
            for (std::size_t word = 0; word < count; ++word) any |= fitting[word] &= allowed[word];
        }
        if (any == 0) continue;
        std::size_t word = 0;
        while (fitting[word] == 0) ++word;
        return outputs_[64 * (first + word) + std::countr_zero(fitting[word])];
    }
    return inputs[0];
}

// A transition counts even if earlier ones hide it.
bool TransitionList::are_quiet(std::span<const State> some) const {
    for (std::size_t word = 0; word < words_in_row_; ++word) {
        std::uint64_t fitting = ~0ull;
        for (std::size_t input = 1; input < places.size() && fitting != 0; ++input) {
            std::uint64_t allowed = 0;
            for (const State state : some) allowed |= allowed_[row(input, state) + word];
            fitting &= allowed;
        }
        for (const State own : some) {
            std::uint64_t rest = fitting & allowed_[row(0, own) + word];
            for (; rest != 0; rest &= rest - 1) {
                if (outputs_[64 * word + std::countr_zero(rest)] != own) return false;
            }
        }
    }
    return true;
}

bool DecisionTree::are_quiet(std::span<const State> some) const {
    std::vector<std::size_t> reached{children_.size() / states - 1};
    std::vector<bool> is_reached(children_.size() / states);
    for (std::size_t input = 1; input < places.size(); ++input) {
        for (const std::size_t node : std::exchange(reached, {})) {
            for (const State state : some) {
                const std::size_t child = children_[node * states + state];
                if (!is_reached[child]) reached.push_back(child);
                is_reached[child] = true;
            }
        }
    }
    for (const std::size_t node : reached) {
        for (const State own : some) {
            if (children_[node * states + own] != own) return false;
        }
    }
    return true;
}

State DecisionTree::of(std::span<const State> inputs) const {
    std::size_t node = children_.size() / states - 1;
    for (const State state : inputs) node = children_[node * states + state];
    return State(node);
}

}  // namespace hashlife
