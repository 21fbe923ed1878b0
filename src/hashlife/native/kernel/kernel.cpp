// Compiled once per instruction set, with the HASHLIFE_ macros that CMakeLists.txt gives it.
//
// Each lane of a vector works on a different square. Lanes then never exchange cells, the code is
// the same for every vector width, and rows that can no longer affect the result are skipped.
#include "kernel/kernel.hpp"

#include "kernel/sweep.hpp"

namespace hashlife {
namespace {

/// Rows that are one word wide. Each generation spoils one more cell at either end of them.
struct Strip {
    Row* rows;

    Line load(int y) const { return {rows[y] << 1, rows[y], rows[y] >> 1}; }
    void store(int y, Row row) const { rows[y] = row; }
};

void advance_squares(const Rule& rule, int generations, const LeafSquare* squares, Leaf* results,
                     int count) {
    const Sweep<Strip> sweeps[] = {sweep_for<Strip>(rule.phases[0]),
                                   sweep_for<Strip>(rule.phases[1])};
    for (int first = 0; first < count; first += kLanes) {
        const int lanes = count - first < kLanes ? count - first : kLanes;
        alignas(Row) std::uint64_t words[2 * kLeafSide][kLanes];
        for (int half = 0; half < 2; ++half) {
            const std::uint32_t *west[kLanes], *east[kLanes];
            for (int lane = 0; lane < kLanes; ++lane) {
                const LeafSquare& square = squares[first + (lane < lanes ? lane : 0)];
                west[lane] = square.quadrants[2 * half]->rows;
                east[lane] = square.quadrants[2 * half + 1]->rows;
            }
            for (int y = 0; y < kLeafSide; ++y) {
                for (int lane = 0; lane < kLanes; ++lane) {
                    words[half * kLeafSide + y][lane] = west[lane][y] | std::uint64_t(east[lane][y])
                                                                            << 32;
                }
            }
        }
        Row* const middle = reinterpret_cast<Row*>(words) + kLeafStep;
        for (int done = 0; done < generations; ++done) {
            const int margin = generations - done - 1;
            sweeps[done % 2](rule.phases[done % 2], Strip{middle - margin}, kLeafSide + 2 * margin);
        }
        for (int lane = 0; lane < lanes; ++lane) {
            for (int y = 0; y < kLeafSide; ++y) {
                results[first + lane].rows[y] =
                    std::uint32_t(words[kLeafStep + y][lane] >> kLeafStep);
            }
        }
    }
}

}  // namespace

extern const Kernel HASHLIFE_KERNEL{HASHLIFE_KERNEL_NAME, kLanes, advance_squares};

}  // namespace hashlife
