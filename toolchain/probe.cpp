// A compiler is suitable if it builds this, which uses the newest features that the core does.
#include <algorithm>
#include <atomic>
#include <bit>
#include <span>

using Vector = unsigned __attribute__((vector_size(16)));

struct Pair {
    int first, second;
    auto operator<=>(const Pair&) const = default;
};

int main() {
    std::atomic<int> count{1};
    count.wait(0);
    Pair pairs[2] = {};
    std::ranges::sort(std::span(pairs));
    return std::bit_cast<int>(Vector{}[0]);
}
