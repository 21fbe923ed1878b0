// A whole number of any size, with only the arithmetic that trees need: Python does the rest.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace hashlife {

using Wide = unsigned __int128;

struct Natural {
    /// Least significant first. There may be zeros at the top.
    std::vector<std::uint64_t> limbs;

    Natural() = default;
    Natural(Wide value) : limbs{std::uint64_t(value), std::uint64_t(value >> 64)} {}

    bool bit(std::size_t index) const {
        return index / 64 < limbs.size() && (limbs[index / 64] >> index % 64 & 1);
    }

    /// The number modulo 2^count, for a count under 64.
    std::uint64_t low_bits(int count) const {
        return limbs.empty() ? 0 : limbs[0] & ((std::uint64_t{1} << count) - 1);
    }

    /// The index of the lowest set bit, or SIZE_MAX for zero.
    std::size_t trailing_zeros() const {
        for (std::size_t i = 0; i < limbs.size(); ++i) {
            if (limbs[i] != 0) return i * 64 + std::countr_zero(limbs[i]);
        }
        return SIZE_MAX;
    }

    std::size_t bit_width() const {
        for (std::size_t i = limbs.size(); i-- > 0;) {
            if (limbs[i] != 0) return i * 64 + std::bit_width(limbs[i]);
        }
        return 0;
    }

    /// Adds amount * 2^shift.
    void add_shifted(std::uint64_t amount, std::size_t shift) {
        carry_into(shift / 64, Wide(amount) << shift % 64);
    }

    /// Adds other * factor.
    void add_multiple(const Natural& other, std::uint32_t factor) {
        const std::size_t count = other.limbs.size();
        if (limbs.size() < count) limbs.resize(count);
        std::uint64_t carry = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const Wide sum = Wide(other.limbs[i]) * factor + limbs[i] + carry;
            limbs[i] = std::uint64_t(sum);
            carry = std::uint64_t(sum >> 64);
        }
        carry_into(count, carry);
    }

    bool operator==(const Natural&) const = default;

private:
    void carry_into(std::size_t index, Wide carry) {
        for (; carry != 0; ++index, carry >>= 64) {
            if (index >= limbs.size()) limbs.resize(index + 1);
            carry += limbs[index];
            limbs[index] = std::uint64_t(carry);
        }
    }
};

}  // namespace hashlife
