// Merges the histories of the patterns in a box, so that each future needs to be run only once.
//
// Two patterns that are images of each other at some generation stay so for ever. They leave the
// same ash, and if either is unsettled at that generation they have the same lifespan. So patterns
// are advanced in *stages*, and each stage has a table of the shapes that have been seen there. A
// pattern whose shape is in a table goes no further. One that is new at every stage, or that grows
// too large to follow, is the *founder* of a new future, and the caller finds out how that ends.
//
// Shapes are compared only at equal generations, so limits and alternating rules need no care.
// The tables only save work: whatever is forgotten, the sums are the same.
//
// For each piece of a box, call `merge`, then `learn`, then `add_up`.
#pragma once

#include <optional>
#include <string>

#include "engines/boxes/shapes.hpp"

namespace hashlife::boxes {

/// The first patterns of new futures.
struct Founders {
    std::vector<std::uint64_t> arrangements;
    /// A bitmap of the box for each, as engines/soups takes them.
    std::string bitmaps;
};

/// Lists of numbers, such as the shapes that each founder leaves.
using Lists = std::vector<std::vector<std::uint32_t>>;

struct ObjectCount {
    std::uint64_t count = 0, first_arrangement = 0;
};

/// A pattern that may be among the longest-lived.
struct Contender {
    std::uint64_t arrangement, founder;
    int merged_by;
    bool dies;
};

/// What became of the patterns of a piece.
struct Sums {
    std::uint64_t patterns = 0, died = 0;
    std::vector<ObjectCount> objects;
    std::vector<Contender> contenders;
    /// The patterns that outlast the limit on generations.
    std::vector<std::uint64_t> too_long;
    /// The patterns whose ends are not known. They count in `patterns` and nowhere else.
    std::vector<std::uint64_t> left_over;
};

class Merger {
public:
    /// `stages` are rising generations, of which the first is positive.
    Merger(Arrangements arrangements, const std::vector<Symmetry>& symmetries,
           std::vector<int> stages, const Rule& rule, const Kernel& kernel);
    Merger(const Merger&) = delete;

    /// Finds the future of each pattern among `count` arrangements from `first` on.
    Founders merge(std::uint64_t first, std::uint64_t count);

    /// Takes, for each of those founders, a generation by which it has settled, if that is known,
    /// and the shapes that it leaves. Each shape is a list of objects, which the caller numbers.
    /// `too_long` has the places of the founders that are known to outlast the limit.
    void learn(const std::vector<std::optional<int>>& settled_by, const Lists& shapes_left,
               const Lists& objects_of_shapes, const std::vector<std::uint32_t>& too_long);

    /// The contenders are those that may outlast the first lifespan, or die after the second.
    Sums add_up(int lifespan_to_beat, int death_to_beat) const;

    /// Forgets what it must, to hold no more than this.
    void trim(std::size_t most_bytes);

private:
    static constexpr int kUnknown = -1, kTooLong = -2;

    struct Future {
        std::uint64_t founder;
        std::uint32_t first_object = 0, object_count = 0;
        int settled_by = kUnknown;
    };

    /// The destinies of the chosen shapes, which are about to go on to that stage. Each comes from
    /// the arrangement in the same place of `origins`.
    std::vector<Destiny> follow(const ShapeList& shapes, std::span<const std::uint32_t> chosen,
                                std::span<const std::uint64_t> origins, std::size_t stage);
    Destiny found_future(std::uint64_t founder);
    std::size_t bytes() const;

    Arrangements arrangements_;
    KeyMaker key_maker_;
    std::vector<int> stages_;
    Rule rule_;
    const Kernel& kernel_;

    std::vector<ShapeTable> tables_;  // one for each stage
    std::vector<Future> futures_;
    std::vector<std::uint32_t> objects_;  // those of each future in turn
    std::size_t kinds_of_object_ = 0;

    // The latest piece
    std::vector<std::uint64_t> patterns_;
    std::vector<Destiny> destinies_;
    std::size_t first_new_future_ = 0;
};

}  // namespace hashlife::boxes
