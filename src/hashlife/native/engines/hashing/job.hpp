// What the workers of one HashLife run share. See task.hpp for the algorithm.
#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "engines/hashing/base_case.hpp"
#include "engines/hashing/task.hpp"

namespace hashlife {

struct Job {
    Job(Store& store, BaseCase base_case, const Natural& generations);

    /// The span of the squares that `task` asks about in the round that it is in.
    ///
    /// A full span is two full spans of the level below. The rest of N is one such span, if N has
    /// that bit, and then the rest at the level below. So any count takes a single pass, and every
    /// square starts on an even generation, as rules that alternate need.
    Span span_of_parts(const Task& task) const {
        if (task.span != Span::kRest) return task.span;
        const std::size_t bit = task.level - 3;
        if (task.stage == Stage::kFirstRound)
            return generations.bit(bit) ? Span::kFull : Span::kNone;
        return lowest_bit < bit ? Span::kRest : Span::kNone;
    }

    ResultKey key(const Quad& square, Span span) const { return tags[int(span)].with(square); }
    ResultKey key(const Task& task) const { return key(task.square, task.span); }

    Store& store;
    const BaseCase base_case;
    const Natural& generations;
    std::size_t lowest_bit;
    ResultKey tags[3];  // by Span

    Block<Task> tasks{1};
    TaskId root = 0;
    Id result = kEmpty;
    bool finished = false;

    /// The most that all workers together can add to the store between two checks for room.
    Amounts margin;

    /// Asks every worker to return, so that one thread can have everything to itself.
    alignas(64) std::atomic<bool> pause{false};

    /// Busy workers leave tasks here while some are idle.
    alignas(64) std::atomic<unsigned> idle{0};
    std::atomic<bool> on_offer{false};
    std::mutex offer_mutex;
    std::vector<TaskId> offer;
};

}  // namespace hashlife
