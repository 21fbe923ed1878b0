// Remembers the answers to recent questions, for any number of threads and with no lock.
//
// A question is a word and, if the answer is only a byte, one byte more. The word is scrambled in a
// way that loses nothing, and the top bits of that choose a slot. What is left of the question then
// fits in one word with the answer, so no thread can ever see half of an entry.
#pragma once

#include "store/node.hpp"
#include "support/atomic.hpp"
#include "support/block.hpp"

namespace hashlife {

/// `Answer` is std::uint8_t or std::uint16_t.
template <class Answer>
class AnswerCache {
public:
    /// What `work_out()` gives, or has given. With answers of two bytes, `extra` must be 0.
    template <class WorkOut>
    Answer get(std::uint64_t word, std::uint64_t extra, WorkOut work_out) const {
        const std::uint64_t scrambled = word * kOddConstants[0];
        const std::uint64_t question = scrambled << kSlotBits | kInUse | extra << 8;
        std::uint64_t& slot = slots_[scrambled >> (64 - kSlotBits) ^ extra];
        const std::uint64_t difference = atomic::peek(slot) ^ question;
        if (difference == Answer(difference)) [[likely]]
            return Answer(difference);
        const Answer answer = work_out();
        atomic::poke(slot, question | answer);
        return answer;
    }

private:
    static constexpr int kSlotBits = 17;
    static constexpr std::uint64_t kInUse = 1 << 16;

    Block<std::uint64_t> slots_{1 << kSlotBits};
};

}  // namespace hashlife
