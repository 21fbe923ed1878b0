// The order in which a macrocell's nodes are written, whatever the number of states.
#pragma once

#include <vector>

#include "codec/codecs.hpp"
#include "tree/quad_map.hpp"

namespace hashlife {

/// Writes each distinct square once, children first, and hands out their line numbers.
///
/// `Writer` derives from this, and says what a `Square` is: it has `is_empty`, `child_of` and
/// `write_leaf`, and its `number_of` gives what it was told to `remember`, or else null.
template <class Writer, class Square>
class MacrocellWalk : public PieceEncoder {
public:
    bool write_piece(const Store&) override {
        Writer& writer = static_cast<Writer&>(*this);
        for (Ticker ticker; !stack_.empty(); ticker.tick()) {
            if (output_.text().size() >= output_.piece_size()) return false;
            Frame& frame = stack_.back();
            const int level = root_level_ + 1 - int(stack_.size());
            if (level == kLeafLevel || frame.done == 4) {
                const std::uint32_t number = level == kLeafLevel ? writer.write_leaf(frame.square)
                                                                 : write_node(level, frame.numbers);
                writer.remember(frame.square, number);
                stack_.pop_back();
                continue;
            }
            const Square child = writer.child_of(frame.square, frame.done);
            if (Writer::is_empty(child)) {
                ++frame.done;
            } else if (const std::uint32_t* number = writer.number_of(child)) {
                frame.numbers[frame.done++] = *number;
            } else {
                stack_.push_back({child, {}, 0});
            }
        }
        return true;
    }

protected:
    MacrocellWalk(const Square& root, int level, Output& output)
        : output_(output), root_level_(level) {
        if (!Writer::is_empty(root)) stack_.push_back({root, {}, 0});
    }

    std::uint32_t write_node(int level, const std::uint32_t (&children)[4]) {
        put_node(output_, level, children);
        return ++lines_;
    }

    /// The number of a node within a leaf, which is written unless it is empty or `known`.
    std::uint32_t write_if_new(QuadMap& known, int level, const std::uint32_t (&children)[4]) {
        const Quad key{children[0], children[1], children[2], children[3]};
        if (key.empty()) return 0;
        const std::uint32_t number = known.find_or_add(key, lines_ + 1);
        return number > lines_ ? write_node(level, children) : number;
    }

    Output& output_;
    std::uint32_t lines_ = 0;

private:
    struct Frame {
        Square square;
        std::uint32_t numbers[4];
        int done;
    };

    int root_level_;
    std::vector<Frame> stack_;  // since a tree may be too deep for recursion
};

}  // namespace hashlife
