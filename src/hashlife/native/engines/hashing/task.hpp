// HashLife, as a graph of small tasks.
//
// Cells influence only their neighbours, so a square of level k fixes its own middle (level k - 1)
// for up to 2^(k-2) generations. That middle, that much later, is the square's *result*. A level-6
// square gets it from the vector kernel. A larger one takes two rounds: the results of its nine
// overlapping half-size squares form four squares, and the results of those four are the quadrants
// of its own. Results are cached, so each distinct square is worked out once.
//
// Written as recursion, that is one cache miss after another, each waiting for the last. Here every
// square in progress is a Task instead. A worker takes a batch of tasks that can go on, whatever
// their levels, and makes all their lookups at once, so the memory accesses overlap. A result that
// is missing starts a new task; one that is being computed is waited for. The same graph lets
// threads share the work, and it needs no native stack however deep the tree is.
//
// A pending cache value is the head of a list of the task slots that wait for it. Each waiting slot
// holds the next link, until the result replaces it.
#pragma once

#include "store/store.hpp"

namespace hashlife {

using TaskId = std::uint32_t;  // 0 is never used

/// How far a task advances its square, when the whole run is N generations.
enum class Span : std::uint8_t {
    kNone,  // not at all
    kRest,  // N modulo 2^(level-2)
    kFull,  // 2^(level-2)
};

enum class Stage : std::uint8_t {
    kFree,
    kNew,
    kFirstRound,   // parts[0..8] are, or will be, the first nine results, row by row
    kSecondRound,  // parts[0..3] are, or will be, the quadrants of the result
};

struct alignas(64) Task {
    Quad square;
    std::uint32_t parts[9];  // ids, or links while pending
    std::uint32_t level;
    std::uint32_t missing;  // whoever takes this to zero moves the task on
    Stage stage;
    Span span;

    /// Once the second round is over.
    Quad result() const { return {parts[0], parts[1], parts[2], parts[3]}; }
};

/// A slot of a task, as a pending value.
struct Link {
    static constexpr TaskId kMostTasks = (TaskId{1} << 27) - 1;
    static constexpr std::uint32_t kEnd = kPending;

    static std::uint32_t to(TaskId task, unsigned slot) { return kPending | task << 4 | slot; }
    static TaskId task(std::uint32_t link) { return (link & ~kPending) >> 4; }
    static unsigned slot(std::uint32_t link) { return link & 15; }
};

}  // namespace hashlife
