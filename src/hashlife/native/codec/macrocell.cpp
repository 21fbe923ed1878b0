// A macrocell file is a quadtree like ours, but with 8x8 leaves, or single cells if the rule has
// more than two states. Its nodes below our leaf level are handled as small bitmaps.
#include <array>
#include <optional>

#include "codec/codecs.hpp"
#include "codec/macrocell_walk.hpp"
#include "tree/quad_map.hpp"

namespace hashlife {
namespace {

constexpr int kFileLeafLevel = 3, kFileLeafSide = 8;

/// Reads one of a file's StateTrees.
class MacrocellReader {
public:
    MacrocellReader(Store& store, std::string_view text, unsigned states, int highest_level,
                    std::size_t tree_index)
        : store_(store),
          scanner_{text},
          states_(states),
          highest_level_(highest_level),
          tree_index_(tree_index) {}

    Tree read() {
        for (Ticker ticker; scanner_.skip_space(); ticker.tick()) {
            nodes_.push_back(is_digit(scanner_.peek()) ? read_node() : read_leaf());
            scanner_.expect_line_end();
        }
        const Node root = nodes_.back();
        if (root.level >= kLowestRoot) return store_.keep(root.value, root.level);
        Id leaf = root.value;
        if (root.level < kLeafLevel) {
            Leaf cells{};
            std::ranges::copy(bitmaps_[root.value], cells.rows);
            leaf = store_.leaf(cells);
        }
        return store_.keep(store_.quad({leaf, 0, 0, 0}), kLowestRoot);
    }

    int root_level() const { return nodes_.back().level; }
    /// How many trees the states that have been read need.
    std::size_t tree_count() const { return std::bit_width(tree_bits(highest_state_)); }

private:
    using Bitmap = std::array<std::uint16_t, kLeafSide / 2>;

    struct Node {
        int level;
        std::uint32_t value;  // an id, or below the leaf level an index into bitmaps_
    };

    Node small_node(int level, const Bitmap& bitmap) {
        bitmaps_.push_back(bitmap);
        return {level, std::uint32_t(bitmaps_.size() - 1)};
    }

    Node read_leaf() {
        Bitmap bitmap{};
        for (int x = 0, y = 0;; ++scanner_.at) {
            const char symbol = scanner_.peek();
            if (symbol == '$') {
                x = 0;
                y = std::min(y + 1, kFileLeafSide);
            } else if (symbol == '.' || symbol == '*') {
                if (x == kFileLeafSide || y == kFileLeafSide)
                    throw DecodeError(scanner_.at, "a leaf has at most 8 rows of 8 cells");
                bitmap[y] |= (symbol == '*') << x++;
            } else if (symbol == '\n' || is_blank(symbol)) {
                return small_node(kFileLeafLevel, tree_index_ == 0 ? bitmap : Bitmap{});
            } else {
                scanner_.unexpected("'.', '*' or '$'");
            }
        }
    }

    /// The value of a child of the given level; at level 0, whether the cell is in the tree.
    std::uint32_t read_child(int level) {
        scanner_.skip_blanks();
        const std::size_t begin = scanner_.at;
        const std::uint64_t number = scanner_.number("a node number");
        if (level == 0) {
            const unsigned state = checked_state(number, states_, begin);
            highest_state_ = std::max(highest_state_, state);
            return tree_bits(state) >> tree_index_ & 1;
        }
        if (number >= nodes_.size())
            throw DecodeError(begin,
                              "node " + std::to_string(number) + " has not been defined yet");
        if (number != 0 && nodes_[number].level != level) {
            throw DecodeError(begin, "node " + std::to_string(number) + " is of level " +
                                         std::to_string(nodes_[number].level) + ", but level " +
                                         std::to_string(level) + " is needed here");
        }
        return nodes_[number].value;
    }

    Node read_node() {
        const std::size_t begin = scanner_.at;
        const std::uint64_t number = scanner_.number("a level");
        if (number < 1 || number > std::uint64_t(highest_level_)) {
            throw DecodeError(begin, "a level must be from 1 to " + std::to_string(highest_level_));
        }
        const int level = int(number);
        std::uint32_t children[4];
        for (std::uint32_t& child : children) child = read_child(level - 1);
        if (level > kLeafLevel)
            return {level, store_.quad({children[0], children[1], children[2], children[3]})};

        Leaf cells{};
        const int half = 1 << (level - 1);
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            for (int y = 0; y < half; ++y) {
                const std::uint32_t row =
                    level == 1 ? children[quadrant] : bitmaps_[children[quadrant]][y];
                cells.rows[quadrant / 2 * half + y] |= row << (quadrant % 2 * half);
            }
        }
        if (level == kLeafLevel) return {level, store_.leaf(cells)};
        Bitmap bitmap;
        std::copy_n(cells.rows, bitmap.size(), bitmap.begin());
        return small_node(level, bitmap);
    }

    Store& store_;
    Scanner scanner_;
    unsigned states_;
    int highest_level_;
    std::size_t tree_index_;
    unsigned highest_state_ = 1;
    std::vector<Node> nodes_{Node{kLowestRoot, kEmpty}};  // number 0 is empty at any level
    std::vector<Bitmap> bitmaps_{Bitmap{}};
};

class MacrocellWriter : public MacrocellWalk<MacrocellWriter, Id> {
public:
    MacrocellWriter(const Store& store, const Tree& tree, Output& output)
        : MacrocellWalk(tree.id(), tree.level, output), store_(store) {}

private:
    friend MacrocellWalk;

    static bool is_empty(Id id) { return id == kEmpty; }
    Id child_of(Id id, int quadrant) const { return store_.quads[id][quadrant]; }
    const std::uint32_t* number_of(Id id) { return written_.find({id, 0, 0, 0}); }
    void remember(Id id, std::uint32_t number) { written_.find_or_add({id, 0, 0, 0}, number); }

    /// The 8x8 cells at (x, y) within a leaf, a byte to a row.
    static std::uint64_t cells_at(const Leaf& leaf, int x, int y) {
        std::uint64_t cells = 0;
        for (int row = 0; row < kFileLeafSide; ++row)
            cells |= std::uint64_t(leaf.rows[y + row] >> x & 0xff) << 8 * row;
        return cells;
    }

    static Quad key_of(std::uint64_t cells) { return {Id(cells), Id(cells >> 32), 0, 0}; }

    /// In a large file each lookup waits for memory, so those of a leaf are started together.
    std::uint32_t write_leaf(Id id) {
        const Leaf& leaf = store_.leaves[id];
        static_assert(kLeafSide == 4 * kFileLeafSide);
        std::uint64_t parts[4][4];  // by the leaf's quadrant, and then by that one's
        for (int y = 0; y < 4; ++y) {
            for (int x = 0; x < 4; ++x) {
                const std::uint64_t cells = cells_at(leaf, x * kFileLeafSide, y * kFileLeafSide);
                parts[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2] = cells;
                file_leaves_.prefetch(key_of(cells));
            }
        }
        std::uint32_t numbers[4];
        for (int quadrant = 0; quadrant < 4; ++quadrant)
            numbers[quadrant] = write_quadrant(parts[quadrant]);
        return write_node(kLeafLevel, numbers);
    }

    /// The number of a quadrant of a leaf, which is written if it is new.
    std::uint32_t write_quadrant(const std::uint64_t (&parts)[4]) {
        std::uint32_t numbers[4];
        for (int part = 0; part < 4; ++part) numbers[part] = write_file_leaf(parts[part]);
        return write_if_new(small_nodes_, kLeafLevel - 1, numbers);
    }

    std::uint32_t write_file_leaf(std::uint64_t cells) {
        if (cells == 0) return 0;
        const std::uint32_t number = file_leaves_.find_or_add(key_of(cells), lines_ + 1);
        if (number <= lines_) return number;
        char* end = output_.reserve(kFileLeafSide * (kFileLeafSide + 1) + 1);
        for (; cells != 0; cells >>= 8) {
            for (unsigned row = cells & 0xff; row != 0; row >>= 1) *end++ = ".*"[row & 1];
            *end++ = '$';
        }
        *end++ = '\n';
        output_.advance_to(end);
        return ++lines_;
    }

    const Store& store_;
    QuadMap written_, small_nodes_, file_leaves_;
};

}  // namespace

Macrocell decode_macrocell(Store& store, std::string_view text, unsigned states,
                           int highest_level) {
    Macrocell file{};
    for (std::size_t index = 0, count = 1; index < count; ++index) {
        MacrocellReader reader(store, text, states, highest_level, index);
        file.trees.push_back(reader.read());
        file.level = reader.root_level();
        count = reader.tree_count();
    }
    return file;
}

void encode_macrocell(const Store& store, const Tree& tree, Output& output) {
    MacrocellWriter(store, tree, output).write_piece(store);
}

std::unique_ptr<PieceEncoder> macrocell_encoder(const Store& store, const Tree& tree,
                                                Output& output) {
    return std::make_unique<MacrocellWriter>(store, tree, output);
}

}  // namespace hashlife
