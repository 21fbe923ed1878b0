#include "codec/codecs.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "codec/apgcode.hpp"
#include "codec/bitmap.hpp"
#include "codec/points.hpp"
#include "python/session.hpp"

namespace hashlife {
namespace {

using Cells = std::vector<std::pair<std::int64_t, std::int64_t>>;

/// The text that `encode(store, output)` writes, if that is at most `limit` bytes.
template <class Encode>
nb::bytes encoded(std::size_t limit, Encode encode) {
    Output output(limit);
    with_store([&](Store& store) { encode(store, output); });
    return nb::bytes(output.text().data(), output.text().size());
}

/// The runs of an RLE file, in pieces of about a given size.
class RlePieces {
public:
    RlePieces(const StateTrees& trees, bool with_letters, std::size_t piece_size)
        : output_(SIZE_MAX, piece_size),
          encoder_(with_letters ? state_rle_encoder(trees, output_)
                                : two_state_rle_encoder(trees.at(0), output_)) {}
    RlePieces(const RlePieces&) = delete;

    /// After the last piece, this gives empty ones.
    nb::bytes next_piece() {
        if (is_finished_) return nb::bytes("");
        output_.clear();
        is_finished_ = with_store([&](Store& store) { return encoder_->write_piece(store); });
        return nb::bytes(output_.text().data(), output_.text().size());
    }

private:
    Output output_;
    std::unique_ptr<PieceEncoder> encoder_;
    bool is_finished_ = false;
};

/// The nodes of a macrocell file, in pieces of about a given size.
class MacrocellPieces {
public:
    MacrocellPieces(const StateTrees& trees, bool with_states, std::size_t piece_size)
        : trees_(trees), with_states_(with_states), output_(SIZE_MAX, piece_size) {}
    MacrocellPieces(const MacrocellPieces&) = delete;

    /// After the last piece, this gives empty ones.
    nb::bytes next_piece() {
        with_store([&](Store& store) {
            if (!encoder_ || collections_ != store.statistics.collections) catch_up(store);
            output_.clear();
            encoder_->write_piece(store);
        });
        ++pieces_given_;
        return nb::bytes(output_.text().data(), output_.text().size());
    }

private:
    /// A collection renumbers the nodes, so a new encoder has to get to where the last one was.
    void catch_up(const Store& store) {
        encoder_ = with_states_ ? state_macrocell_encoder(store, trees_, output_)
                                : macrocell_encoder(store, trees_.at(0), output_);
        for (std::size_t piece = 0; piece < pieces_given_; ++piece) {
            output_.clear();
            encoder_->write_piece(store);
        }
        collections_ = store.statistics.collections;
    }

    StateTrees trees_;
    bool with_states_;
    Output output_;
    std::unique_ptr<PieceEncoder> encoder_;
    std::uint64_t collections_ = 0;
    std::size_t pieces_given_ = 0;
};

auto as_tuple(const PlacedTree& placed) {
    return std::tuple(placed.tree, placed.corner.x, placed.corner.y);
}

}  // namespace

void bind_codecs(nb::module_& module) {
    module.attr("NUMBER_LIMIT") = kNumberLimit;

    module.def("decode_rle", in_session(decode_rle));
    module.def("decode_rows", in_session(decode_rows));
    module.def("decode_macrocell", [](std::string_view text, unsigned states, int highest_level) {
        const Macrocell file = in_session(decode_macrocell)(text, states, highest_level);
        return std::tuple(file.trees, file.level);
    });
    module.def("decode_points", [](std::string_view text) {
        return as_tuple(
            with_store([&](Store& store) { return from_points(store, decode_points(text)); }));
    });

    nb::class_<RlePieces>(module, "RlePieces")
        .def(nb::init<const StateTrees&, bool, std::size_t>())
        .def("next_piece", &RlePieces::next_piece);
    nb::class_<MacrocellPieces>(module, "MacrocellPieces")
        .def(nb::init<const StateTrees&, bool, std::size_t>())
        .def("next_piece", &MacrocellPieces::next_piece);
    module.def("encode_rows",
               [](const Tree& tree, char live, std::uint64_t width, std::size_t limit) {
                   return encoded(limit, [&](Store& store, Output& output) {
                       encode_rows(store, tree, live, width, output);
                   });
               });
    module.def("encode_macrocell", [](const Tree& tree, std::size_t limit) {
        return encoded(
            limit, [&](Store& store, Output& output) { encode_macrocell(store, tree, output); });
    });
    module.def("encode_state_macrocell", [](const StateTrees& trees, std::size_t limit) {
        return encoded(limit, [&](Store& store, Output& output) {
            encode_state_macrocell(store, trees, output);
        });
    });
    module.def("encode_points",
               [](const Tree& tree, std::int64_t x, std::int64_t y, std::size_t limit) {
                   return encoded(limit, [&](Store& store, Output& output) {
                       encode_points(store, tree, {y, x}, output);
                   });
               });
    module.def("best_spelling", in_session(best_spelling));

    module.def("from_cells", [](const Cells& cells) {
        std::vector<Point> points;
        for (const auto& [x, y] : cells) points.push_back({y, x});
        return as_tuple(in_session(from_points)(points));
    });
    module.def("to_cells", [](const Tree& tree) {
        Cells cells;
        for (const Point& point : in_session(to_points)(tree)) cells.emplace_back(point.x, point.y);
        return cells;
    });

    module.def("from_bitmap", [](const nb::bytes& bitmap, std::size_t stride) {
        return in_session(from_bitmap)(
            {static_cast<const std::uint8_t*>(bitmap.data()), bitmap.size()}, stride);
    });
    module.def("to_bitmap", [](const Tree& tree, std::size_t stride, std::size_t height) {
        std::vector<std::uint8_t> bitmap(stride * height);
        in_session(to_bitmap)(tree, bitmap, stride);
        return nb::bytes(bitmap.data(), bitmap.size());
    });
}

}  // namespace hashlife
