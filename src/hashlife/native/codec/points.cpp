#include "codec/points.hpp"

#include "tree/builder.hpp"
#include "tree/rows.hpp"

namespace hashlife {
namespace {

std::int64_t take_coordinate(Scanner& scanner, const char* name) {
    const bool negative = scanner.peek() == '-';
    scanner.at += negative || scanner.peek() == '+';
    const auto size = std::int64_t(scanner.number(name));
    return negative ? -size : size;
}

}  // namespace

PlacedTree from_points(Store& store, std::vector<Point> points) {
    if (!std::ranges::is_sorted(points)) {
        Ticker ticker;
        std::ranges::sort(points,
                          [&](const Point& a, const Point& b) { return ticker.tick(), a < b; });
    }
    const Point corner =
        points.empty() ? Point{} : Point{points[0].y, std::ranges::min(points, {}, &Point::x).x};
    Builder builder(store);
    for (const Point& point : points) {
        const std::uint64_t x = point.x - corner.x, y = point.y - corner.y;
        if (y != builder.y()) builder.down(y - builder.y());
        if (x < builder.x()) continue;
        builder.run(false, x - builder.x());
        builder.run(true, 1);
    }
    return {builder.finish(), corner};
}

std::vector<Point> to_points(const Store& store, const Tree& tree) {
    std::vector<Point> points;
    for_each_run(store, tree, [&](std::int64_t x, std::int64_t y, std::int64_t length) {
        for (std::int64_t i = 0; i < length; ++i) points.push_back({y, x + i});
    });
    return points;
}

std::vector<Point> decode_points(std::string_view text) {
    std::vector<Point> points;
    Scanner scanner{text};
    for (Ticker ticker; scanner.skip_space(); ticker.tick()) {
        const std::int64_t x = take_coordinate(scanner, "an x coordinate");
        if (!is_blank(scanner.peek())) scanner.unexpected("a space and a y coordinate");
        scanner.skip_blanks();
        points.push_back({take_coordinate(scanner, "a y coordinate"), x});
        scanner.expect_line_end();
    }
    return points;
}

void encode_points(const Store& store, const Tree& tree, Point corner, Output& output) {
    Ticker ticker;
    for_each_run(store, tree, [&](std::int64_t x, std::int64_t y, std::int64_t length) {
        for (std::int64_t i = 0; i < length; ++i, ticker.tick()) {
            output.put_number(corner.x + x + i);
            output.put(' ');
            output.put_number(corner.y + y);
            output.put('\n');
        }
    });
}

}  // namespace hashlife
