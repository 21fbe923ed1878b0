// A libFuzzer harness for the decoders; tests/native/fuzz runs it. The first byte of an input picks
// the decoder. Whatever decodes must come back the same through each encoder that can hold it.
#include <cstdlib>

#include "codec/codecs.hpp"
#include "codec/points.hpp"
#include "tree/measure.hpp"

namespace {

using namespace hashlife;

constexpr int kHighestLevel = 300;
constexpr std::size_t kMostOutput = 1 << 16;
constexpr std::size_t kPieceSize = 20;

void require(bool holds) {
    if (!holds) std::abort();
}

/// Bits 0 and 1 of `choice` pick the format, and bits 2 and 3 the number of states.
StateTrees decode(Store& store, unsigned choice, std::string_view text) {
    constexpr unsigned kStates[] = {2, 256, 3, 26};
    const unsigned states = kStates[choice / 4 % 4];
    switch (choice % 4) {
        case 0: return decode_rle(store, text, states);
        case 1: return {decode_rows(store, text)};
        case 2: return decode_macrocell(store, text, states, kHighestLevel).trees;
        default: return {from_points(store, decode_points(text)).tree};
    }
}

/// As many trees as any states need, all of one level and with the corner that they had.
StateTrees framed(Store& store, StateTrees trees, int level) {
    trees.resize(kMostStateTrees, store.keep(kEmpty, kLowestRoot));
    for (Tree& tree : trees) tree = reframe(store, tree, {}, {}, level);
    return trees;
}

int highest_level(const StateTrees& trees) {
    return std::ranges::max(trees, {}, &Tree::level).level;
}

bool same_cells(Store& store, const StateTrees& first, const StateTrees& second) {
    const int level = std::max(highest_level(first), highest_level(second));
    return std::ranges::equal(framed(store, first, level), framed(store, second, level), {},
                              &Tree::id, &Tree::id);
}

StateTrees decode_runs(Store& store, const Output& runs) {
    return decode_rle(store, runs.text().substr(0, runs.text().find('!')), 256);
}

/// Files are written a piece at a time, and the pieces must add up to the text as written whole.
template <class MakeEncoder>
void check_pieces(const Store& store, const Output& whole, MakeEncoder make_encoder) {
    Output piece(SIZE_MAX, kPieceSize);
    const std::unique_ptr<PieceEncoder> encoder = make_encoder(piece);
    std::string text;
    for (bool is_finished = false; !is_finished;) {
        piece.clear();
        is_finished = encoder->write_piece(store);
        text += piece.text();
    }
    require(text == whole.text());
}

/// Python makes the same checks before it calls a flat encoder.
bool is_flat(Store& store, const Tree& tree) {
    return tree.level <= 58 && population(store, tree).bit_width() <= 16;
}

void check_two_states(Store& store, const Tree& tree) {
    Output nodes(SIZE_MAX), runs(kMostOutput), rows(kMostOutput);
    encode_macrocell(store, tree, nodes);
    check_pieces(store, nodes, [&](Output& out) { return macrocell_encoder(store, tree, out); });
    require(same_cells(store, {tree}, decode(store, 2, nodes.text())));

    require(bounds(store, tree).has_value() == (population(store, tree).bit_width() != 0));
    if (!is_flat(store, tree)) return;
    two_state_rle_encoder(tree, runs)->write_piece(store);
    check_pieces(store, runs, [&](Output& out) { return two_state_rle_encoder(tree, out); });
    require(same_cells(store, {tree}, decode_runs(store, runs)));
    if (tree.level > 8) return;
    encode_rows(store, tree, 'O', 0, rows);
    require(same_cells(store, {tree}, decode(store, 1, rows.text())));
}

void check_more_states(Store& store, const StateTrees& decoded) {
    const StateTrees trees = framed(store, decoded, highest_level(decoded));
    Output nodes(SIZE_MAX), runs(kMostOutput);
    encode_state_macrocell(store, trees, nodes);
    check_pieces(store, nodes,
                 [&](Output& out) { return state_macrocell_encoder(store, trees, out); });
    require(same_cells(store, trees, decode(store, 6, nodes.text())));
    if (!is_flat(store, trees[0])) return;
    state_rle_encoder(trees, runs)->write_piece(store);
    check_pieces(store, runs, [&](Output& out) { return state_rle_encoder(trees, out); });
    require(same_cells(store, trees, decode_runs(store, runs)));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) return 0;
    Store store;
    store.limit = 64 << 20;
    const std::string_view text(reinterpret_cast<const char*>(data + 1), size - 1);
    StateTrees trees;
    try {
        trees = store.perform([&] { return decode(store, data[0], text); });
    } catch (const DecodeError& error) {
        require(error.offset <= text.size());
        return 0;
    }
    try {
        if (trees.size() == 1) {
            check_two_states(store, trees[0]);
        } else {
            check_more_states(store, trees);
        }
    } catch (const OutputTooLong&) {
    }
    return 0;
}
