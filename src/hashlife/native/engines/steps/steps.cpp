#include "engines/steps/steps.hpp"

#include <span>

#include "tree/geometry.hpp"
#include "tree/quad_map.hpp"

namespace hashlife {
namespace {

/// Windows that are handled together, so that their fetches from memory overlap.
constexpr std::size_t kWindowsAtATime = 32;

/// The windows of earlier steps are forgotten once they take this much,
constexpr std::size_t kBytesWorthKeeping = 32 << 20;
/// unless they are fewer than this many times those of one step.
constexpr std::size_t kStepsWorthKeeping = 6;

/// How far to look down a square for cells on its edge. Most lone ships are ruled out by then.
constexpr int kLevelsToLookDown = 4;

/// For each quadrant of a window that goes back, and then onward: a bit for each of its own
/// quadrants that lies next to the square that is being made. That square's own source has none.
constexpr unsigned kNearQuadrants[2][4] = {{0b1000, 0b1100, 0b1010, 0},
                                           {0, 0b0101, 0b0011, 0b0001}};

/// Whether the square may have cells in the leaves along one edge, or at one corner.
bool may_touch(const Store& store, Id square, unsigned near, int levels) {
    if (square == kEmpty) return false;
    if (levels == 0 || (square & kLeafFlag)) return true;
    for (unsigned left = near; left != 0; left &= left - 1) {
        const Id child = store.quads[square][std::countr_zero(left)];
        if (may_touch(store, child, near, levels - 1)) return true;
    }
    return false;
}

/// The windows that have been worked out for one rule and one length of step. They are numbered
/// from 1, and 0 stands for any that is empty.
class Windows : public Store::Memo {
public:
    Windows(Store& store, int length) : store_(store), length_(length) {}

    /// Makes a step from a square whose cells are all at least a leaf from its edges. It returns
    /// the number of the window that has the result.
    std::uint32_t step(Id root, int level, bool onward, int phase, const Rule& rule,
                       const Kernel& kernel) {
        if (!is_sound_ || results_.size() > most_kept()) forget();
        is_sound_ = false;
        onward_ = onward;
        index_ = &indexes_[onward][phase];
        first_fresh_ = results_.size();
        fresh_.clear();

        const std::uint32_t whole = number_of(onward ? Quad{root, 0, 0, 0} : Quad{0, 0, 0, root});
        work_out(0, level, phase, rule, kernel);
        if (first_fresh_ == 1) windows_in_a_step_ = fresh_.size();
        is_sound_ = true;
        return whole;
    }

    Id result(std::uint32_t number) const { return results_[number]; }

    /// After each generation of the step, from the corner of the result.
    std::span<Outline> outlines(std::size_t number) const {
        return {&outlines_[number * length_], length_};
    }

private:
    struct Fresh {
        Quad window;
        std::uint32_t parts[4];  // the numbers of the windows for its result's quadrants
    };

    std::size_t bytes_per_window() const { return length_ * sizeof(Outline) + 160; }

    std::size_t most_kept() const {
        const std::size_t wanted = std::max(kBytesWorthKeeping / bytes_per_window(),
                                            kStepsWorthKeeping * windows_in_a_step_);
        return std::min(wanted, store_.limit / 4 / bytes_per_window());
    }

    void forget() {
        for (auto& by_phase : indexes_) {
            for (QuadMap& index : by_phase) index.clear();
        }
        results_.assign(1, kEmpty);
        if (room_ == 0) make_room();
        std::ranges::fill(outlines(0), Outline{});
    }

    void make_room() {
        const std::size_t room = room_ + room_ / 4 + 256;
        store_.resize_memo(room * bytes_per_window());
        outlines_.resize(room * length_);
        room_ = room;
    }

    std::uint32_t number_of(const Quad& window) {
        if (window.empty()) return 0;
        const std::uint32_t number = index_->find_or_add(window, std::uint32_t(results_.size()));
        if (number == results_.size()) {
            if (number == room_) make_room();
            results_.push_back(kEmpty);
            fresh_.push_back({window, {}});
        }
        return number;
    }

    /// Works out the fresh windows from `begin` on, whose results are of this level.
    void work_out(std::size_t begin, int level, int phase, const Rule& rule, const Kernel& kernel) {
        const std::size_t end = fresh_.size();
        const auto in_batches = [&](auto handle) {
            for (std::size_t at = begin; at < end; at += kWindowsAtATime) {
                handle(at, std::min(kWindowsAtATime, end - at));
                if (at / kWindowsAtATime % 64 == 63) poll();
            }
        };
        if (begin == end) return;
        if (level == kLeafLevel) {
            return in_batches([&](auto at, auto count) { run(at, count, phase, rule, kernel); });
        }
        in_batches([&](auto at, auto count) { split(at, count); });
        work_out(end, level - 1, phase, rule, kernel);
        in_batches([&](auto at, auto count) { join(at, count, level); });
    }

    /// The window without those of its squares that are too far off to matter.
    Quad essentials(const Quad& window) const {
        const auto kept = [&](int quadrant) {
            const unsigned near = kNearQuadrants[onward_][quadrant];
            const Id square = window[quadrant];
            return near == 0 || may_touch(store_, square, near, kLevelsToLookDown) ? square
                                                                                   : kEmpty;
        };
        return {kept(0), kept(1), kept(2), kept(3)};
    }

    void split(std::size_t first, std::size_t count) {
        Quad parts[kWindowsAtATime][4];
        const int skip = onward_ ? 0 : 1;
        for (std::size_t i = 0; i < count; ++i) {
            const Grandchildren grid = store_.grandchildren(fresh_[first + i].window);
#pragma GCC unroll 4
            for (int quadrant = 0; quadrant < 4; ++quadrant) {
                parts[i][quadrant] =
                    essentials(grid.square(skip + quadrant % 2, skip + quadrant / 2));
                index_->prefetch(parts[i][quadrant]);
            }
        }
        for (std::size_t i = 0; i < count; ++i) {
            for (int quadrant = 0; quadrant < 4; ++quadrant) {
                const std::uint32_t number = number_of(parts[i][quadrant]);
                fresh_[first + i].parts[quadrant] = number;
            }
        }
    }

    void run(std::size_t first, std::size_t count, int phase, const Rule& rule,
             const Kernel& kernel) {
        LeafSquare squares[kWindowsAtATime] = {};
        Leaf leaves[kWindowsAtATime];
        LeafTrace traces[kWindowsAtATime];
        for (std::size_t i = 0; i < count; ++i) {
            for (int quadrant = 0; quadrant < 4; ++quadrant) {
                squares[i].quadrants[quadrant] = &store_.leaves[fresh_[first + i].window[quadrant]];
            }
        }
        kernel.trace_squares(rule, phase, int(length_), squares, leaves, traces, int(count));
        for (std::size_t i = 0; i < count; ++i) store_.leaves.prefetch_slot(hash(leaves[i]));
        for (std::size_t i = 0; i < count; ++i) {
            const std::span<Outline> made = outlines(first_fresh_ + first + i);
            for (std::size_t done = 0; done < length_; ++done) {
                const auto [population, columns, rows] = traces[i][done];
                made[done] = Outline::of(population, columns, rows);
            }
        }
        for (std::size_t i = 0; i < count; ++i) {
            results_[first_fresh_ + first + i] = store_.leaf(leaves[i]);
        }
    }

    void join(std::size_t first, std::size_t count, int level) {
        const std::int32_t half = 1 << (level - 1);
        Quad squares[kWindowsAtATime];
        for (std::size_t i = 0; i < count; ++i) {
            const auto [nw, ne, sw, se] = fresh_[first + i].parts;
            squares[i] = {results_[nw], results_[ne], results_[sw], results_[se]};
            store_.quads.prefetch_slot(hash(squares[i]));
        }
        for (std::size_t i = 0; i < count; ++i) {
            const auto [nw, ne, sw, se] = fresh_[first + i].parts;
            const std::span<Outline> made = outlines(first_fresh_ + first + i);
            for (std::size_t done = 0; done < length_; ++done) {
                Outline sum = outlines(nw)[done];
                sum.add(outlines(ne)[done], half, 0);
                sum.add(outlines(sw)[done], 0, half);
                sum.add(outlines(se)[done], half, half);
                made[done] = sum;
            }
            results_[first_fresh_ + first + i] = store_.quad(squares[i]);
        }
    }

    Store& store_;
    const std::size_t length_;

    QuadMap indexes_[2][2];  // by direction, and by the rule's phase
    std::vector<Id> results_;
    Block<Outline> outlines_;
    std::size_t room_ = 0;  // for windows
    std::size_t windows_in_a_step_ = 0;
    bool is_sound_ = false;  // as it is unless a step has ended in an exception

    // These are of the current step.
    bool onward_ = true;
    QuadMap* index_ = nullptr;
    std::vector<Fresh> fresh_;  // larger before smaller
    std::size_t first_fresh_ = 0;
};

/// Whether all the cells are in the middle half of a square that is at least four leaves across.
bool has_margin(const Store& store, const Tree& tree) {
    if (tree.level == kLowestRoot) return false;
    const auto [nw, ne, sw, se] = store.grandchildren(store.quads[tree.id()]);
    return (nw.nw | nw.ne | nw.sw | ne.nw | ne.ne | ne.se | sw.nw | sw.sw | sw.se | se.ne | se.sw |
            se.se) == kEmpty;
}

/// Takes the step that begins at that generation, and adds its outlines. If it throws, the cells
/// are those that they were.
void take_step(Store& store, Windows& windows, Stepped& stepped, std::uint64_t generation,
               const Rule& rule, const StepPlan& plan, const Kernel& kernel) {
    auto& [tree, corner] = stepped.cells;
    if (!has_margin(store, tree)) {
        const std::int64_t margin = std::int64_t{1} << (tree.level - 1);
        tree = pad(store, tree, tree.level + 1);
        corner = {corner.y - margin, corner.x - margin};
    }
    const bool onward = generation / plan.length % 2 == 0;
    const std::uint32_t whole =
        windows.step(tree.id(), tree.level, onward, int(generation % 2), rule, kernel);
    const int shift = onward ? kLeafStep : -kLeafStep;
    tree = store.keep(windows.result(whole), tree.level);
    corner = {corner.y + shift, corner.x + shift};
    for (int at = plan.every - 1; at < plan.length; at += plan.every) {
        stepped.outlines.figures.push_back(windows.outlines(whole)[at].at(corner.x, corner.y));
    }
}

}  // namespace

Stepped take_steps(Store& store, const PlacedTree& start, const Rule& rule, const StepPlan& plan,
                   const Kernel& kernel) {
    const Clock::time_point began = Clock::now();
    const std::string meaning = "steps" + std::to_string(plan.length) + rule.identity;
    Windows& windows = store.memo<Windows>(meaning, store, plan.length);
    Stepped stepped{start, {}};
    for (std::uint64_t done = 0; done < plan.steps; ++done) {
        if (stepped.cells.tree.level >= Outline::kHighestLevel) break;
        const std::uint64_t generation = plan.generation + done * plan.length;
        try {
            take_step(store, windows, stepped, generation, rule, plan, kernel);
        } catch (const OutOfMemory&) {
            if (done == 0) throw;
            break;  // The next call has the store collected.
        }
        if (std::chrono::duration<double>(Clock::now() - began).count() > plan.seconds) break;
    }
    return stepped;
}

}  // namespace hashlife
