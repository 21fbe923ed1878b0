#include "engines/walled/walled.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "kernel/word_column.hpp"
#include "tree/quad_map.hpp"

namespace hashlife {
namespace {

/// The quarter of a square that each wall is in: left, top, right and bottom. A wall that is west
/// or north of the square has kBefore, and one that is east or south of it has kAfter.
using Quarters = std::array<std::int8_t, 4>;
constexpr int kBefore = -1, kAfter = 4;

/// What one remembered result takes, with the slack of its table.
constexpr std::size_t kBytesPerResult = 80;

/// How far a square is advanced, when the whole run is N generations.
enum class Distance : std::int8_t {
    kNone,  // not at all
    kRest,  // N modulo 2^(level-2)
    kFull,  // 2^(level-2)
};

struct Question {
    Quad square;
    int level;
    Quarters quarters;
    Distance distance;
};

/// A question that waits for the answers to its parts: nine in the first round, and then four.
struct Frame {
    Question question;
    Id answers[13];
    int answered = 0;
};

class WalledRun {
public:
    WalledRun(Store& store, const Walls& walls, const Rule& rule, const Natural& generations,
              Run& run)
        : store_(store),
          loan_(store, 0),
          walls_{&walls.left, &walls.top, &walls.right, &walls.bottom},
          rule_(rule),
          generations_(generations),
          lowest_bit_(generations.trailing_zeros()),
          run_(run) {}

    /// The stack is explicit because trees can be a million levels deep.
    Id result_of(const Tree& tree) {
        std::optional<Id> latest = begin(root_question(tree));
        while (!stack_.empty()) {
            Frame& frame = stack_.back();
            if (latest) frame.answers[frame.answered++] = *latest;
            if (frame.answered < 13) {
                latest = begin(next_part(frame));
                continue;
            }
            const Id* quadrants = frame.answers + 9;
            const Id result = store_.quad({quadrants[0], quadrants[1], quadrants[2], quadrants[3]});
            latest = remember(frame.question, result);
            stack_.pop_back();
        }
        return *latest;
    }

private:
    Question root_question(const Tree& tree) const {
        Quarters quarters;
        for (int wall = 0; wall < 4; ++wall) {
            const Natural& at = *walls_[wall];
            const int level = tree.level;
            quarters[wall] = 4 * at.bit(level) + 2 * at.bit(level - 1) + at.bit(level - 2);
        }
        return {store_.quads[tree.id()], tree.level, quarters, Distance::kRest};
    }

    /// The answer, or nothing after pushing a frame for the question.
    std::optional<Id> begin(const Question& question) {
        if (question.square.empty()) return kEmpty;
        if (question.distance == Distance::kNone && question.level > kLowestRoot) {
            return store_.quad(store_.grandchildren(question.square).square(1, 1));
        }
        if (const Id* known = results_like(question).find(question.square)) return *known;
        if (question.level == kLowestRoot) return remember(question, simulate(question));
        stack_.push_back({question, {}});
        return std::nullopt;
    }

    Question next_part(const Frame& frame) const {
        const Question& whole = frame.question;
        const std::size_t bit = whole.level - 3;
        if (frame.answered < 9) {
            const int column = frame.answered % 3, row = frame.answered / 3;
            const bool advances = whole.distance == Distance::kFull || generations_.bit(bit);
            return {store_.grandchildren(whole.square).square(column, row), whole.level - 1,
                    quarters_of_part(whole, 2 * column, 2 * row),
                    advances ? Distance::kFull : Distance::kNone};
        }
        const int column = (frame.answered - 9) % 2, row = (frame.answered - 9) / 2;
        const Id* corner = &frame.answers[3 * row + column];
        const bool is_over = whole.distance == Distance::kRest && lowest_bit_ >= bit;
        return {{corner[0], corner[1], corner[3], corner[4]},
                whole.level - 1,
                quarters_of_part(whole, 2 * column + 1, 2 * row + 1),
                is_over ? Distance::kNone : whole.distance};
    }

    /// The quarters for the half-size square whose corner is that many eighths into the whole.
    Quarters quarters_of_part(const Question& whole, int x_eighths, int y_eighths) const {
        Quarters quarters;
        for (int wall = 0; wall < 4; ++wall) {
            const int eighth = 2 * whole.quarters[wall] + walls_[wall]->bit(whole.level - 3);
            const int corner = wall % 2 == 0 ? x_eighths : y_eighths;
            quarters[wall] = std::int8_t(std::clamp(eighth - corner, kBefore, kAfter));
        }
        return quarters;
    }

    /// Where a wall is in a square of four leaves, from 0 to 64.
    int wall_in_leaves(const Question& question, int wall) const {
        const int into_quarter = int(walls_[wall]->low_bits(kLeafLevel - 1));
        return std::clamp(kLeafStep * question.quarters[wall] + into_quarter, 0, 2 * kLeafSide);
    }

    /// Runs four leaves as a bitmap of one word a row, and returns the leaf in their middle.
    Id simulate(const Question& question) {
        WordColumn column(run_.kernel);
        for (int y = 0; y < WordColumn::kRows; ++y) {
            const int half = y / kLeafSide * 2;
            const std::uint64_t west = store_.leaves[question.square[half]].rows[y % kLeafSide];
            const std::uint64_t east = store_.leaves[question.square[half + 1]].rows[y % kLeafSide];
            column[y] = west | east << kLeafSide;
        }

        const auto columns_before = [](int x) { return std::uint64_t((Wide(1) << x) - 1); };
        const std::uint64_t columns = columns_before(wall_in_leaves(question, 2)) &
                                      ~columns_before(wall_in_leaves(question, 0));
        const int top = wall_in_leaves(question, 1), bottom = wall_in_leaves(question, 3);
        const int counts[] = {0, int(generations_.low_bits(kLeafLevel - 1)), kLeafStep};
        const int count = counts[int(question.distance)];
        for (int done = 0; done < count; ++done) {
            column.step(rule_.phases[done % 2], columns, top, bottom);
        }

        Leaf middle;
        for (int y = 0; y < kLeafSide; ++y) {
            middle.rows[y] = std::uint32_t(column[y + kLeafStep] >> kLeafStep);
        }
        return store_.leaf(middle);
    }

    QuadMap& results_like(const Question& question) {
        return results_[{question.quarters, question.distance}];
    }

    Id remember(const Question& question, Id result) {
        if (++remembered_ % 256 == 0) {
            loan_.resize(remembered_ * kBytesPerResult + stack_.size() * sizeof(Frame));
            if (store_.used().bytes() > store_.allowance()) throw OutOfMemory();
            run_.check_in([] { return Natural(); });
        }
        return results_like(question).find_or_add(question.square, result);
    }

    Store& store_;
    Store::Loan loan_;
    std::array<const Natural*, 4> walls_;  // in the order of Quarters
    const Rule& rule_;
    const Natural& generations_;
    std::size_t lowest_bit_;
    Run& run_;
    std::vector<Frame> stack_;
    std::map<std::pair<Quarters, Distance>, QuadMap> results_;
    std::size_t remembered_ = 0;
};

}  // namespace

Tree evolve_walled(Store& store, const Tree& tree, const Walls& walls, const Rule& rule,
                   const Natural& generations, Run& run) {
    return store.perform([&] {
        const Id result = WalledRun(store, walls, rule, generations, run).result_of(tree);
        return store.keep(result, tree.level - 1);
    });
}

}  // namespace hashlife
