#include "engines/boxes/shapes.hpp"

#include <bit>
#include <random>

namespace hashlife::boxes {

void ShapeList::add(const std::uint64_t* rows, int height, int stride) {
    int top = 0, bottom = height;
    while (top < bottom && rows[top * stride] == 0) ++top;
    while (top < bottom && rows[(bottom - 1) * stride] == 0) --bottom;
    std::uint64_t columns = 0;
    for (int y = top; y < bottom; ++y) columns |= rows[y * stride];
    const int left = columns == 0 ? 0 : std::countr_zero(columns);
    const auto width = std::uint8_t(std::bit_width(columns >> left));
    places_.push_back({std::uint32_t(rows_.size()), width, std::uint8_t(bottom - top)});
    for (int y = top; y < bottom; ++y) rows_.push_back(rows[y * stride] >> left);
}

ShapeList ShapeList::advanced(std::span<const std::uint32_t> chosen, int from, int to,
                              const Rule& rule, const Kernel& kernel) const {
    // Shapes lie side by side, each in its own column of words. The kernel reads a row and a word
    // around those that it steps.
    constexpr int kAtOnce = 8, kSpareRows = 2;
    alignas(64) std::uint64_t bitmaps[2][(64 + 2 * kSpareRows) * kAtOnce];
    alignas(64) std::uint64_t masks[kAtOnce];
    std::fill_n(masks, kAtOnce, ~std::uint64_t{0});
    const auto row = [&](int time, int y) {
        return &bitmaps[time % 2][(y + kSpareRows) * kAtOnce];
    };

    const int time = to - from;
    ShapeList later;
    for (std::size_t first = 0; first < chosen.size(); first += kAtOnce) {
        const auto group =
            chosen.subspan(first, std::min<std::size_t>(kAtOnce, chosen.size() - first));
        int height = 0;
        for (const std::uint32_t index : group) height = std::max(height, (*this)[index].height());
        for (auto& bitmap : bitmaps) {
            std::fill_n(bitmap, (height + 2 * (time + kSpareRows)) * kAtOnce, 0);
        }
        for (std::size_t column = 0; column < group.size(); ++column) {
            int y = time;
            for (const std::uint64_t cells : (*this)[group[column]].rows) {
                row(0, y++)[column] = cells << (time + 1);
            }
        }
        for (int done = 0; done < time; ++done) {
            const int top = time - done - 1;
            kernel.advance_rows(rule.phases[(from + done) % 2], row(done, top), row(done + 1, top),
                                kAtOnce, masks, height + 2 * (done + 1));
        }
        for (std::size_t column = 0; column < group.size(); ++column) {
            later.add(row(time, 0) + column, height + 2 * time, kAtOnce);
        }
    }
    return later;
}

KeyMaker::KeyMaker(const std::vector<Symmetry>& symmetries) : hashes_(4 * kReach * kReach) {
    for (const Symmetry& symmetry : symmetries) {
        if (symmetry.is_square()) orientations_.push_back(symmetry);
    }
    orientations_.resize(kOrientations, Symmetry{1, 0, 0, 1});
    std::vector<std::uint32_t> random(hashes_.size());
    std::generate(random.begin(), random.end(), std::mt19937());
    for (int y = 1 - kReach; y < kReach; ++y) {
        for (int x = 1 - kReach; x < kReach; ++x) {
            for (int which = 0; which < kOrientations; ++which) {
                const Symmetry& turn = orientations_[which];
                hashes_[place_of(x, y)][which] = random[place_of(turn.x_of(x, y), turn.y_of(x, y))];
            }
        }
    }
}

Key KeyMaker::key_of(const Shape& shape, std::vector<std::uint64_t>& words) const {
    struct Cell {
        std::int16_t x, y;
    };
    Cell cells[64 * 64];
    int count = 0;
    Hashes sums{};
    for (int y = 0; y < shape.height(); ++y) {
        const Hashes* const of_row =
            &hashes_[place_of(1 - shape.width, 2 * y + 1 - shape.height())];
        for (std::uint64_t row = shape.rows[y]; row != 0; row &= row - 1) {
            const int x = std::countr_zero(row);
            cells[count++] = {std::int16_t(x), std::int16_t(y)};
            for (int which = 0; which < kOrientations; ++which) sums[which] += of_row[2 * x][which];
        }
    }
    const auto least = std::min_element(sums.begin(), sums.end());
    const Symmetry& turn = orientations_[least - sums.begin()];

    const bool is_transposed = turn.east_x == 0;
    const int width = is_transposed ? shape.height() : shape.width;
    const int height = is_transposed ? shape.width : shape.height();
    // The least of several sums is mostly small, so it is spread out again.
    const Key key{*least * 0x9e3779b1, std::uint32_t(words.size()), std::uint8_t(width),
                  std::uint8_t(height)};
    for (int word = 0; word < key.words(); ++word) words.push_back(0);

    const int left = std::min(turn.x_of(shape.width - 1, shape.height() - 1), 0);
    const int top = std::min(turn.y_of(shape.width - 1, shape.height() - 1), 0);
    const int across = turn.east_x + width * turn.east_y;
    const int down = turn.south_x + width * turn.south_y;
    std::uint64_t* const bits = words.data() + key.first_word;
    for (const auto [x, y] : std::span(cells, count)) {
        const unsigned bit = x * across + y * down - (left + width * top);
        bits[bit / 64] |= std::uint64_t{1} << (bit % 64);
    }
    return key;
}

void ShapeTable::prefetch(const Key& key) const { __builtin_prefetch(&slots_[home_of(key.hash)]); }

ShapeTable::Found ShapeTable::find_or_add(const Key& key, const std::vector<std::uint64_t>& words) {
    if (4 * count_ > 3 * slots_.size()) grow_slots();
    const auto cells = std::span(words).subspan(key.first_word, key.words());
    const auto size = std::uint16_t(key.width << 8 | key.height);
    std::size_t at = home_of(key.hash);
    for (; slots_[at].entry != 0; at = (at + 1) & (slots_.size() - 1)) {
        const auto [hash, entry] = slots_[at];
        if (hash == key.hash && std::uint16_t(words_[entry]) == size &&
            std::equal(cells.begin(), cells.end(), words_.data() + entry + 1)) {
            return {entry, false};
        }
    }
    if (used_ + 1 + cells.size() > words_.size()) words_.resize(2 * words_.size());
    const auto entry = Entry(used_);
    words_[used_++] = size;
    for (const std::uint64_t word : cells) words_[used_++] = word;
    slots_[at] = {key.hash, entry};
    ++count_;
    return {entry, true};
}

Destiny ShapeTable::destiny(Entry entry) const {
    return {std::uint32_t(words_[entry] >> 32), std::uint16_t(words_[entry] >> 16)};
}

void ShapeTable::set_destiny(Entry entry, Destiny destiny) {
    words_[entry] |= std::uint64_t{destiny.future} << 32 | std::uint64_t{destiny.merged_by} << 16;
}

void ShapeTable::grow_slots() {
    const Block<Slot> old = std::exchange(slots_, Block<Slot>(2 * slots_.size()));
    for (const Slot& slot : std::span(old.data(), old.size())) {
        if (slot.entry == 0) continue;
        std::size_t at = home_of(slot.hash);
        while (slots_[at].entry != 0) at = (at + 1) & (slots_.size() - 1);
        slots_[at] = slot;
    }
}

}  // namespace hashlife::boxes
