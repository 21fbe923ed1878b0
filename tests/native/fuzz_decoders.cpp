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

void require(bool holds) {
    if (!holds) std::abort();
}

Tree decode(Store& store, unsigned choice, std::string_view text) {
    const bool history = choice & 4;
    switch (choice % 4) {
        case 0: return decode_rle(store, text, history);
        case 1: return decode_rows(store, text);
        case 2: return decode_macrocell(store, text, history, kHighestLevel).tree;
        default: return from_points(store, decode_points(text)).tree;
    }
}

/// Trees with the same corner are the same cells if they differ only in empty levels on top.
bool same_cells(Store& store, const Tree& first, const Tree& second) {
    const int level = std::max(first.level, second.level);
    return reframe(store, first, {}, {}, level).id() == reframe(store, second, {}, {}, level).id();
}

void check_round_trips(Store& store, const Tree& tree) {
    Output nodes(SIZE_MAX), runs(kMostOutput), rows(kMostOutput);
    encode_macrocell(store, tree, nodes);
    require(same_cells(store, tree, decode(store, 2, nodes.text())));

    const Natural cells = population(store, tree);
    require(bounds(store, tree).has_value() == (cells.bit_width() != 0));
    // Python makes the same checks before it calls a flat encoder.
    if (tree.level > 58 || cells.bit_width() > 16) return;
    encode_rle(store, tree, runs);
    require(
        same_cells(store, tree, decode(store, 0, runs.text().substr(0, runs.text().find('!')))));
    if (tree.level > 8) return;
    encode_rows(store, tree, 'O', 0, rows);
    require(same_cells(store, tree, decode(store, 1, rows.text())));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) return 0;
    Store store;
    store.limit = 64 << 20;
    const std::string_view text(reinterpret_cast<const char*>(data + 1), size - 1);
    std::optional<Tree> tree;
    try {
        tree = store.perform([&] { return decode(store, data[0], text); });
    } catch (const DecodeError& error) {
        require(error.offset <= text.size());
        return 0;
    }
    try {
        check_round_trips(store, *tree);
    } catch (const OutputTooLong&) {
    }
    return 0;
}
