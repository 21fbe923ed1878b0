#include "families/packed/packing.hpp"

#include <algorithm>
#include <span>
#include <stdexcept>

#include "tree/rebuild.hpp"

namespace hashlife {
namespace {

constexpr std::uint64_t kLowBitOfEachByte = 0x0101010101010101;

/// Moves bit i of a byte to the lowest bit of byte i.
std::uint64_t spread(std::uint64_t bits) {
    const std::uint64_t one_in_each = bits * kLowBitOfEachByte & 0x8040201008040201;
    return (one_in_each + 0x7f * kLowBitOfEachByte) >> 7 & kLowBitOfEachByte;
}

/// The reverse of spread(). It ignores the other bits of each byte.
std::uint32_t gather(std::uint64_t bytes) {
    return (bytes & kLowBitOfEachByte) * 0x0102040810204080 >> 56;
}

/// A packed leaf, as rows of single planes.
class PackedRows {
public:
    PackedRows(const Leaf& leaf, Packing packing) : packing_(packing), side_(packed_side(packing)) {
        std::memcpy(words_, &leaf, sizeof leaf);
    }

    std::uint32_t row(int plane, int y) const {
        if (packing_ == Packing::kBytes) return gather(words_[plane / 8 * 8 + y] >> plane % 8);
        const int bit = (plane * side_ + y) * side_;
        return words_[bit / 64] >> bit % 64 & row_mask();
    }

    /// Takes as many of the low bits of `cells` as a row has.
    void add_row(int plane, int y, std::uint32_t cells) {
        const std::uint64_t bits = cells & row_mask();
        if (packing_ == Packing::kBytes) {
            words_[plane / 8 * 8 + y] |= spread(bits) << plane % 8;
        } else {
            const int bit = (plane * side_ + y) * side_;
            words_[bit / 64] |= bits << bit % 64;
        }
    }

    Leaf leaf() const { return std::bit_cast<Leaf>(words_); }

private:
    std::uint32_t row_mask() const { return (1u << side_) - 1; }

    Packing packing_;
    int side_;
    std::uint64_t words_[16];
};

/// Numbers the distinct stacks of a walk, from 1. A stack is the same square of every plane.
class Stacks {
public:
    explicit Stacks(std::size_t planes) : planes_(planes), ids_(planes, kEmpty) {}

    /// Counts the empty stack, whose number is 0.
    std::size_t size() const { return ids_.size() / planes_; }

    std::span<const Id> operator[](std::size_t number) const {
        return {ids_.data() + number * planes_, planes_};
    }

    std::uint32_t number_of(std::span<const Id> stack) {
        // A key has room for two ids, after the number of those that come before them.
        std::uint32_t prefix = 0;
        for (std::size_t plane = 0; plane < planes_; plane += 2) {
            const Id second = plane + 1 < planes_ ? stack[plane + 1] : kEmpty;
            if (stack[plane] == kEmpty && second == kEmpty) continue;
            const Quad key{prefix, Id(plane), stack[plane], second};
            prefix = prefixes_.find_or_add(key, std::uint32_t(prefixes_.size() + 1));
        }
        if (prefix == 0) return 0;
        numbers_.resize(prefixes_.size() + 1);
        if (numbers_[prefix] == 0) {
            numbers_[prefix] = std::uint32_t(size());
            ids_.insert(ids_.end(), stack.begin(), stack.end());
        }
        return numbers_[prefix];
    }

private:
    std::size_t planes_;
    std::vector<Id> ids_;
    QuadMap prefixes_;
    std::vector<std::uint32_t> numbers_;  // by prefix
};

/// Packs the square of a stack of leaves that has this corner and side.
Id pack_leaves(Store& store, std::span<const Id> leaves, Packing packing, int x, int y, int side) {
    if (side > packed_side(packing)) {
        const int half = side / 2;
        const auto part = [&](int dx, int dy) {
            return pack_leaves(store, leaves, packing, x + dx, y + dy, half);
        };
        return store.quad({part(0, 0), part(half, 0), part(0, half), part(half, half)});
    }
    PackedRows packed({}, packing);
    for (std::size_t plane = 0; plane < leaves.size(); ++plane) {
        if (leaves[plane] == kEmpty) continue;
        const Leaf& leaf = store.leaves[leaves[plane]];
        for (int row = 0; row < side; ++row) packed.add_row(plane, row, leaf.rows[y + row] >> x);
    }
    return store.leaf(packed.leaf());
}

/// The key is a packed square.
struct Unpack {
    const Store& store;
    int plane;
    Packing packing;

    std::optional<Id> shortcut(const Quad&, int) const { return std::nullopt; }

    Leaf leaf(const Quad& key) const {
        Leaf result{};
        draw(result, key.nw, 0, 0, kLeafSide);
        return result;
    }

    Quad part(const Quad& key, int, int quadrant) const {
        return {store.quads[key.nw][quadrant], 0, 0, 0};
    }

    void draw(Leaf& result, Id square, int x, int y, int side) const {
        if (square == kEmpty) return;
        if (side == packed_side(packing)) {
            const PackedRows packed(store.leaves[square], packing);
            for (int row = 0; row < side; ++row)
                result.rows[y + row] |= packed.row(plane, row) << x;
            return;
        }
        const int half = side / 2;
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            draw(result, store.quads[square][quadrant], x + quadrant % 2 * half,
                 y + quadrant / 2 * half, half);
        }
    }
};

/// The outlines of the packed squares that have been met.
class PackedOutlines : public Store::Memo {
public:
    PackedOutlines(Store& store, Packing packing) : store_(store), packing_(packing) {}

    /// `side` is in true cells.
    Outline of(Id square, std::int32_t side) {
        if (square == kEmpty) return {};
        const Quad key{square, 0, 0, 0};
        if (const std::uint32_t* number = numbers_.find(key)) return outlines_[*number];
        ticker_.tick();
        const Outline outline = square & kLeafFlag ? of_leaf(square) : of_quad(square, side / 2);
        if (outlines_.size() == outlines_.capacity()) {
            const std::size_t room = 2 * outlines_.size() + 256;
            store_.resize_memo(room * kBytesPerSquare);
            outlines_.reserve(room);
        }
        outlines_.push_back(outline);
        numbers_.find_or_add(key, std::uint32_t(outlines_.size() - 1));
        return outline;
    }

private:
    static constexpr std::size_t kBytesPerSquare = 128;

    Outline of_quad(Id square, std::int32_t half) {
        const Quad children = store_.quads[square];
        for (int i = 0; i < 4; ++i) numbers_.prefetch({children[i], 0, 0, 0});
        Outline sum;
        for (int i = 0; i < 4; ++i) sum.add(of(children[i], half), i % 2 * half, i / 2 * half);
        return sum;
    }

    Outline of_leaf(Id leaf) const {
        const PackedRows packed(store_.leaves[leaf], packing_);
        std::uint32_t population = 0, columns = 0, rows = 0;
        for (int y = 0; y < packed_side(packing_); ++y) {
            std::uint32_t cells = 0;
            for (int plane = 0; plane < most_planes(packing_); ++plane)
                cells |= packed.row(plane, y);
            population += std::popcount(cells);
            columns |= cells;
            rows |= std::uint32_t(cells != 0) << y;
        }
        return Outline::of(population, columns, rows);
    }

    Store& store_;
    const Packing packing_;
    QuadMap numbers_;
    std::vector<Outline> outlines_;
    Ticker ticker_;
};

}  // namespace

Outline outline_packed(Store& store, const Tree& packed, Packing packing) {
    const std::string meaning = "outlines" + std::to_string(int(packing));
    return store.memo<PackedOutlines>(meaning, store, packing)
        .of(packed.id(), 1 << (packed.level - added_levels(packing)));
}

Tree pack(Store& store, const std::vector<Tree>& planes, Packing packing) {
    if (planes.empty() || planes.size() > std::size_t(most_planes(packing))) {
        throw std::invalid_argument("the packing has no room for that many planes");
    }
    Stacks stacks(planes.size());
    std::vector<Id> stack;
    for (const Tree& plane : planes) stack.push_back(plane.id());
    const std::uint32_t root = stacks.number_of(stack);

    // Going down a level at a time numbers every stack before its quadrants.
    Ticker ticker;
    std::vector<Quad> quadrants(1);
    for (int level = planes[0].level; level > kLeafLevel; --level) {
        for (const std::size_t end = stacks.size(); quadrants.size() < end; ticker.tick()) {
            const auto part = [&](int quadrant) {
                for (std::size_t plane = 0; plane < stack.size(); ++plane) {
                    stack[plane] = store.quads[stacks[quadrants.size()][plane]][quadrant];
                }
                return stacks.number_of(stack);
            };
            quadrants.push_back({part(0), part(1), part(2), part(3)});
        }
    }

    std::vector<Id> packed(stacks.size(), kEmpty);
    for (std::size_t number = stacks.size() - 1; number > 0; --number, ticker.tick()) {
        if (number >= quadrants.size()) {
            packed[number] = pack_leaves(store, stacks[number], packing, 0, 0, kLeafSide);
        } else {
            const auto [nw, ne, sw, se] = quadrants[number];
            packed[number] = store.quad({packed[nw], packed[ne], packed[sw], packed[se]});
        }
    }
    return store.keep(packed[root], planes[0].level + added_levels(packing));
}

Tree unpack(Store& store, const Tree& packed, int plane, Packing packing) {
    return rebuild(store, {packed.id(), 0, 0, 0}, packed.level - added_levels(packing),
                   Unpack{store, plane, packing}, {&packed});
}

Tree solid(Store& store, int level) {
    Leaf leaf;
    std::ranges::fill(leaf.rows, ~0u);
    Id square = store.leaf(leaf);
    for (int reached = kLeafLevel; reached < level; ++reached) {
        square = store.quad({square, square, square, square});
    }
    return store.keep(square, level);
}

}  // namespace hashlife
