#include "view/shading.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace hashlife {
namespace {

/// Finds a density's shade from the exponent and the first bits of its float.
class Shades {
public:
    Shades() {
        for (std::uint32_t key = 1; key < table_.size(); ++key) {
            const double octaves = std::log2(double(std::bit_cast<float>(key << kDroppedBits)));
            table_[key] = std::uint8_t(std::max(1.0, 255 + kShadesPerOctave * octaves));
        }
    }

    std::uint8_t operator()(float density) const {
        return table_[std::bit_cast<std::uint32_t>(density) >> kDroppedBits];
    }

private:
    static constexpr int kDroppedBits = 16;
    std::array<std::uint8_t, (std::bit_cast<std::uint32_t>(1.0f) >> kDroppedBits) + 1> table_{};
};

const Shades& shades() {
    static const Shades table;
    return table;
}

/// Byte i of kSpread[bits] is bit i of `bits`.
constexpr auto kSpread = [] {
    std::array<std::uint64_t, 256> spread{};
    for (std::uint64_t bits = 0; bits < 256; ++bits) {
        for (int i = 0; i < 8; ++i) spread[bits] |= (bits >> i & 1) << 8 * i;
    }
    return spread;
}();

/// Calls `visit(id, x, y)` on each square of a level that has cells and is in the picture. Places
/// are measured from the picture's corner, in squares of the level `unit`.
template <class Visit>
struct Walk {
    const Store& store;
    int last_level, unit;
    std::int64_t width, height;
    Visit visit;
    Ticker ticker{};

    void over(const Tree& tree, const View& view) {
        // Four squares that are each as large as the picture cover it, wherever it lies.
        const int span = unit + int(std::bit_width(std::uint64_t(std::max(width, height))));
        Quad block{tree.id(), kEmpty, kEmpty, kEmpty};
        int level = tree.level;
        for (; level > std::max(span, last_level); --level) {
            block = store.grandchildren(block).square(view.x.bit(level - 1), view.y.bit(level - 1));
        }
        std::int64_t x = view.left, y = view.top;
        for (int bit = unit; bit < level; ++bit) {
            x -= std::int64_t(view.x.bit(bit)) << (bit - unit);
            y -= std::int64_t(view.y.bit(bit)) << (bit - unit);
        }
        enter(block, level, x, y);
    }

    void enter(const Quad& block, int level, std::int64_t left, std::int64_t top) {
        ticker.tick();
        const std::int64_t side = std::int64_t{1} << (level - unit);
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            const Id id = block[quadrant];
            const std::int64_t x = left + quadrant % 2 * side, y = top + quadrant / 2 * side;
            if (id == kEmpty || x >= width || y >= height || x <= -side || y <= -side) continue;
            level == last_level ? visit(id, x, y) : enter(store.quads[id], level - 1, x, y);
        }
    }
};

void shade_squares(const Store& store, Densities& densities, const Tree& tree, const View& view,
                   std::span<std::uint8_t> pixels) {
    densities.catch_up(store);
    const Shades& shade_of = shades();
    // A tree that is smaller than a pixel is spread thin over one.
    const int level = std::min(view.zoom, tree.level);
    const float thinning = std::ldexp(1.0f, -2 * std::min(view.zoom - level, 10));
    const auto visit = [&](Id id, std::int64_t x, std::int64_t y) {
        pixels[y * view.width + x] = shade_of(densities.of(store, id) * thinning);
    };
    Walk<decltype(visit)>{store, level, level, view.width, view.height, visit}.over(tree, view);
}

/// Adds the cells of leaves to the pixels that they lie in.
template <int kZoom>
class Tally {
public:
    explicit Tally(const View& view)
        : stride_(view.width + 2 * kMargin), counts_(stride_ * (view.height + 2 * kMargin)) {}

    const std::uint16_t* row(std::int64_t y) const {
        return &counts_[(y + kMargin) * stride_ + kMargin];
    }

    bool touched(std::int64_t y) const {
        return std::reduce(row(y), row(y) + stride_ - 2 * kMargin, std::uint16_t{0},
                           std::bit_or()) != 0;
    }

    /// The leaf's corner is (x, y) cells from the picture's.
    void add(const Leaf& leaf, std::int64_t x, std::int64_t y) {
        std::uint16_t* counts =
            &counts_[((y >> kZoom) + kMargin) * stride_ + (x >> kZoom) + kMargin];
        for (int top = -int(y & (kSide - 1)); top < kLeafSide; top += kSide, counts += stride_) {
            std::uint64_t columns[kWords] = {};  // a byte for each
            for (int row = std::max(top, 0); row < std::min(top + kSide, kLeafSide); ++row) {
                const std::uint64_t cells = std::uint64_t(leaf.rows[row]) << (x & (kSide - 1));
                for (int i = 0; i < kWords; ++i) columns[i] += kSpread[cells >> 8 * i & 255];
            }
            add_columns(columns, counts);
        }
    }

private:
    static constexpr int kSide = 1 << kZoom;
    static constexpr int kAcross = kLeafSide / kSide + (kZoom > 0);  // pixels that a leaf touches
    static constexpr int kWords = (kAcross * kSide + 7) / 8;
    static constexpr int kMargin = kAcross;  // so that leaves on the edge need no clipping

    static void add_columns(const std::uint64_t* columns, std::uint16_t* counts) {
        if constexpr (kSide < 8) {
            const auto* bytes = reinterpret_cast<const std::uint8_t*>(columns);
            for (int pixel = 0; pixel < kAcross; ++pixel) {
                for (int i = 0; i < kSide; ++i) counts[pixel] += bytes[pixel * kSide + i];
            }
        } else {
            for (int i = 0; i < kWords; ++i) {
                counts[8 * i / kSide] += columns[i] * 0x0101010101010101 >> 56;  // the bytes' sum
            }
        }
    }

    std::int64_t stride_;
    std::vector<std::uint16_t> counts_;
};

template <int kZoom>
void shade_cells(const Store& store, const Tree& tree, const View& view,
                 std::span<std::uint8_t> pixels) {
    Tally<kZoom> tally(view);
    const auto visit = [&](Id id, std::int64_t x, std::int64_t y) {
        tally.add(store.leaves[id], x, y);
    };
    Walk<decltype(visit)>{store, kLeafLevel, 0, view.width << kZoom, view.height << kZoom, visit}
        .over(tree, view);

    constexpr int kArea = 1 << 2 * kZoom;
    std::uint8_t shade_of[kArea + 1];
    for (int count = 0; count <= kArea; ++count) shade_of[count] = shades()(float(count) / kArea);
    for (std::int64_t y = 0; y < view.height; ++y) {
        if (!tally.touched(y)) continue;
        std::transform(
            tally.row(y), tally.row(y) + view.width, &pixels[y * view.width],
            [&](std::uint16_t count) { return kZoom == 0 ? 255 * count : shade_of[count]; });
    }
}

}  // namespace

void shade(const Store& store, Densities& densities, const Tree& tree, const View& view,
           std::span<std::uint8_t> pixels) {
    constexpr std::array kByZoom{shade_cells<0>, shade_cells<1>, shade_cells<2>, shade_cells<3>,
                                 shade_cells<4>};
    static_assert(kByZoom.size() == kLeafLevel);
    std::ranges::fill(pixels, 0);
    if (view.zoom < kLeafLevel) return kByZoom[view.zoom](store, tree, view, pixels);
    shade_squares(store, densities, tree, view, pixels);
}

}  // namespace hashlife
