// The cells of each file format, to and from trees. Python's grammars read everything around them.
//
// A decoder throws DecodeError for text that it cannot read. Unless it says otherwise, the text's
// first cell is the tree's north-west corner, and the same goes for the encoders.
#pragma once

#include <memory>

#include "codec/text.hpp"
#include "store/store.hpp"

namespace hashlife {

/// Cells in up to 256 states, as trees with one corner. The first holds the cells that are not in
/// state 0, and tree i + 1 those in which bit i of (state - 1) is set. Two states need one tree.
using StateTrees = std::vector<Tree>;
inline constexpr std::size_t kMostStateTrees = 9;

/// RLE has the letters 'A' to 'X' for states, and uses them again after each prefix.
inline constexpr unsigned kStateLetters = 24;
inline constexpr std::size_t kRleLineLength = 70;

/// Decodes the runs that come before an RLE's '!', under a rule with that many states.
StateTrees decode_rle(Store& store, std::string_view text, unsigned states);

/// Writes to its Output, a piece at a time.
class PieceEncoder {
public:
    virtual ~PieceEncoder() = default;
    /// Writes the next piece, and returns whether that was the last.
    virtual bool write_piece(const Store& store) = 0;
};

/// Writes 'b' and 'o'.
std::unique_ptr<PieceEncoder> two_state_rle_encoder(const Tree& tree, Output& output);
/// Writes '.', 'A', 'B' and so on. The trees must be of one level.
std::unique_ptr<PieceEncoder> state_rle_encoder(const StateTrees& trees, Output& output);

/// Decodes rows of '.' and 'O', 'o' or '*'. Trailing blanks and a common indent are ignored.
Tree decode_rows(Store& store, std::string_view text);
/// Writes rows of '.' and `live`, each filled out to at least `width` cells.
void encode_rows(const Store& store, const Tree& tree, char live, std::uint64_t width,
                 Output& output);

struct Macrocell {
    StateTrees trees;
    int level;  // of the file's root, which may be only the north-west corner of the trees
};

/// Decodes node lines, under a rule with that many states.
Macrocell decode_macrocell(Store& store, std::string_view text, unsigned states, int highest_level);
/// Writes nodes down to 8x8 leaves.
void encode_macrocell(const Store& store, const Tree& tree, Output& output);
/// Writes nodes down to the states of single cells. The trees must be of one level.
void encode_state_macrocell(const Store& store, const StateTrees& trees, Output& output);
/// The same two, a piece at a time. These keep Ids, so they are good only until a collection.
std::unique_ptr<PieceEncoder> macrocell_encoder(const Store& store, const Tree& tree,
                                                Output& output);
std::unique_ptr<PieceEncoder> state_macrocell_encoder(const Store& store, const StateTrees& trees,
                                                      Output& output);

/// Bit i of the result says whether a cell in that state is in tree i of its StateTrees.
inline unsigned tree_bits(unsigned state) { return state == 0 ? 0 : 2 * state - 1; }

/// Returns a state that is written at `offset`, if a rule with that many states has it.
inline unsigned checked_state(std::uint64_t state, unsigned states, std::size_t offset) {
    if (state < states) return unsigned(state);
    throw DecodeError(offset, "there is no cell state " + std::to_string(state) +
                                  " in a rule whose highest is " + std::to_string(states - 1));
}

/// Writes the line of a macrocell's node.
inline void put_node(Output& output, int level, const std::uint32_t (&children)[4]) {
    output.put_number(level);
    for (const std::uint32_t child : children) {
        output.put(' ');
        output.put_number(child);
    }
    output.put('\n');
}

}  // namespace hashlife
