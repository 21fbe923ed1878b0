#include "codec/bitmap.hpp"

#include "tree/builder.hpp"
#include "tree/rows.hpp"

namespace hashlife {

static_assert(std::endian::native == std::endian::little, "words are copied as bytes");

constexpr std::size_t kWordBytes = kLeafSide / 8;

Tree from_bitmap(Store& store, std::span<const std::uint8_t> bitmap, std::size_t stride) {
    Builder builder(store);
    for (std::size_t row = 0; stride != 0 && row + stride <= bitmap.size(); row += stride) {
        for (std::size_t at = 0; at < stride; at += kWordBytes) {
            std::uint32_t word = 0;
            std::memcpy(&word, &bitmap[row + at], std::min(kWordBytes, stride - at));
            builder.word(word);
        }
        builder.down(1);
    }
    return builder.finish();
}

void to_bitmap(const Store& store, const Tree& tree, std::span<std::uint8_t> bitmap,
               std::size_t stride) {
    const std::size_t height = stride == 0 ? 0 : bitmap.size() / stride;
    for_each_band(store, tree, [&](std::uint64_t top, const Band& band) {
        poll();
        for (const Stretch& stretch : band) {
            const Leaf& leaf = store.leaves[stretch.value];
            const std::uint64_t end = std::min<std::uint64_t>(stretch.end * kWordBytes, stride);
            for (std::uint64_t at = stretch.begin * kWordBytes; at < end; at += kWordBytes) {
                for (std::uint64_t y = 0; y < kLeafSide && top + y < height; ++y) {
                    std::memcpy(&bitmap[(top + y) * stride + at], &leaf.rows[y],
                                std::min<std::size_t>(kWordBytes, stride - at));
                }
            }
        }
    });
}

}  // namespace hashlife
