// Runs one native engine without Python, so that the core can be tried on another processor.
//
// Usage: run_engine ENGINE THREADS GENERATIONS WIDTH HEIGHT
//
// ENGINE is hashlife, tiles or dense. The last runs a torus of WIDTH by HEIGHT whose top-left cell
// is (0, 0), and the others ignore that size. The input is two lines with the rule's tables, as 512
// digits each, and then a line of "x y" for each cell. The output is the number of threads that the
// engine started, and then the cells in the same form.
#include <pthread.h>

#include <algorithm>
#include <iostream>
#include <limits>
#include <sstream>

#include "engines/dense/board.hpp"
#include "engines/hashing/hashlife.hpp"
#include "engines/tiles/runs.hpp"
#include "tree/geometry.hpp"

namespace {

using namespace hashlife;
using Cells = std::vector<Point>;

constexpr double kNever = std::numeric_limits<double>::infinity();

int threads_started = 0;

std::string read_table() {
    std::string table;
    std::getline(std::cin, table);
    for (char& digit : table) digit -= '0';
    return table;
}

Cells read_cells() {
    std::ostringstream text;
    text << std::cin.rdbuf();
    return decode_points(text.str());
}

Cells cells_of(const Store& store, const Tree& tree, Point corner) {
    Cells cells = to_points(store, tree);
    for (Point& cell : cells) {
        cell.x += corner.x;
        cell.y += corner.y;
    }
    return cells;
}

Cells on_hashlife(Store& store, const PlacedTree& start, const Rule& rule,
                  std::uint64_t generations, Run& run) {
    // The result is the middle half of the padded square, and the cells must not spread out of it.
    const int level = std::max<int>(start.tree.level + 2, std::bit_width(generations) + 3);
    const Tree padded = store.perform([&] { return pad(store, start.tree, level); });
    const auto outcome = evolve_middle(store, padded, base_case(run.kernel, rule),
                                       Natural(generations), {kNever, 1}, run);
    const Tree middle = std::get<Tree>(outcome);
    const std::int64_t margin = ((1L << middle.level) - (1L << start.tree.level)) / 2;
    return cells_of(store, middle, {start.corner.y - margin, start.corner.x - margin});
}

Cells on_tiles(Store& store, const PlacedTree& start, const Rule& rule, std::uint64_t generations,
               Run& run) {
    const auto [end, done] = run_tiles(store, start.tree, rule, generations, kNever, run);
    if (done != generations) throw std::runtime_error("the tiles stopped early");
    const Point corner{start.corner.y + end.corner.y, start.corner.x + end.corner.x};
    return cells_of(store, end.tree, corner);
}

Board torus(std::int64_t width, std::int64_t height) {
    const std::int64_t right = width - 1;
    const std::int64_t bottom = height - 1;
    return {std::size_t(width),
            std::size_t(height),
            {
                {{0, -1, 1, 0}, {0, bottom, 1, 0}, width},
                {{0, height, 1, 0}, {0, 0, 1, 0}, width},
                {{-1, 0, 0, 1}, {right, 0, 0, 1}, height},
                {{width, 0, 0, 1}, {0, 0, 0, 1}, height},
                {{-1, -1, 1, 0}, {right, bottom, 1, 0}, 1},
                {{width, -1, 1, 0}, {0, bottom, 1, 0}, 1},
                {{-1, height, 1, 0}, {right, 0, 1, 0}, 1},
                {{width, height, 1, 0}, {0, 0, 1, 0}, 1},
            }};
}

Cells on_torus(Store& store, const PlacedTree& start, const Board& board, const Rule& rule,
               std::uint64_t generations, Run& run) {
    if (start.corner != Point{0, 0}) throw std::runtime_error("the cells must fill the board");
    const BoardOutcome outcome = run_board(store, start.tree, board, rule, generations, false, run);
    if (outcome.generations != generations) throw std::runtime_error("the board repeated");
    return to_points(store, outcome.tree);
}

}  // namespace

// The linker's --wrap option sends every call of pthread_create here.
extern "C" decltype(pthread_create) __real_pthread_create;
extern "C" int __wrap_pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                                     void* (*function)(void*), void* argument) {
    ++threads_started;
    return __real_pthread_create(thread, attributes, function, argument);
}

int main(int count, char** arguments) {
    if (count != 6) {
        std::cerr << "usage: run_engine ENGINE THREADS GENERATIONS WIDTH HEIGHT\n";
        return 2;
    }
    std::ios::sync_with_stdio(false);
    const std::string engine = arguments[1];
    Run run{*available_kernels().back(), unsigned(std::stoul(arguments[2])), {}};
    const std::uint64_t generations = std::stoull(arguments[3]);
    const Board board = torus(std::stoll(arguments[4]), std::stoll(arguments[5]));

    const std::string first_table = read_table();
    const std::string second_table = read_table();
    const Rule rule(first_table, second_table);
    const Cells given = read_cells();
    Store store;
    store.limit = 512 << 20;
    const PlacedTree start = store.perform([&] { return from_points(store, given); });

    Cells cells;
    if (engine == "hashlife") {
        cells = on_hashlife(store, start, rule, generations, run);
    } else if (engine == "tiles") {
        cells = on_tiles(store, start, rule, generations, run);
    } else if (engine == "dense") {
        cells = on_torus(store, start, board, rule, generations, run);
    } else {
        std::cerr << "there is no engine called " << engine << '\n';
        return 2;
    }
    std::cout << threads_started << '\n';
    for (const Point& cell : cells) std::cout << cell.x << ' ' << cell.y << '\n';
}
