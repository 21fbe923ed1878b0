// The two ways in which a rule file says what becomes of a cell.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace hashlife {

using State = std::uint8_t;

/// A function of the states of some of the 3x3 cells around one.
class NextState {
public:
    /// `places` has each input's place among the nine, which are numbered in reading order.
    NextState(int states, std::vector<int> places) : states(states), places(std::move(places)) {}
    virtual ~NextState() = default;

    /// Each input must be less than `states`.
    virtual State of(std::span<const State> inputs) const = 0;
    virtual std::size_t bytes() const = 0;

    /// Some states, 0 among them, such that a cell cannot change while it and its neighbours have
    /// only those. Most of a circuit, or of a worm's track, is in such states.
    std::vector<State> quiet_states() const;

    const int states;
    const std::vector<int> places;

private:
    /// Whether a cell is sure to keep its state if all the inputs are among these.
    virtual bool are_quiet(std::span<const State> some) const = 0;
};

/// Transitions, of which the first that fits applies. If none does, the first input is kept.
///
/// For each input and state, a row of bits says which transitions allow that state there. So one
/// word from each input's row tests 64 transitions.
class TransitionList : public NextState {
public:
    /// A transition is a run of `numbers`: an index into `sets` for each input, and the new state.
    TransitionList(int states, std::vector<int> places, const std::vector<std::vector<State>>& sets,
                   std::span<const std::uint32_t> numbers);

    State of(std::span<const State> inputs) const override;
    std::size_t bytes() const override { return 8 * allowed_.size() + outputs_.size(); }

private:
    bool are_quiet(std::span<const State> some) const override;

    std::size_t row(std::size_t input, State state) const {
        return (input * states + state) * words_in_row_;
    }

    std::vector<State> outputs_;
    std::size_t words_in_row_;
    std::vector<std::uint64_t> allowed_;
};

/// Nodes that each choose among their children by the state of one input. The root is the last.
/// The last input is the cell itself.
class DecisionTree : public NextState {
public:
    /// Each node has `states` children: the numbers of nodes, or for the last input new states.
    DecisionTree(int states, std::vector<int> places, std::span<const std::uint32_t> children)
        : NextState(states, std::move(places)), children_(children.begin(), children.end()) {}

    State of(std::span<const State> inputs) const override;
    std::size_t bytes() const override { return 4 * children_.size(); }

private:
    bool are_quiet(std::span<const State> some) const override;

    std::vector<std::uint32_t> children_;
};

}  // namespace hashlife
