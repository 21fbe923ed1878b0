#include "engines/soups/stepper.hpp"

#include <utility>

namespace hashlife::soups {

Stepper::Stepper(Ground& ground, const Rule& rule, const Kernel& kernel, bool keeps_diaries)
    : ground_(ground), rule_(rule), kernel_(kernel), keeps_diaries_(keeps_diaries) {
    for (int number = 0; number < kGrids; ++number)
        grids_.emplace_back(ground_, number, keeps_diaries);
}

std::span<const Stepper::Change> Stepper::run_round() {
    for (Grid& grid : grids_) {
        ++grid.rounds_;
        grid.is_asleep_ = true;
        if (grid.diary) grid.diary->begin_round();
    }
    step(true);
    step(false);
    note_changes();
    return changes_;
}

void Stepper::step(bool onward) {
    list_bands(onward);
    const auto diary_of = [&](const Band& band) {
        return &*grids_[Place::of(band.place).grid].diary;
    };
    if (keeps_diaries_) counts_.resize(std::max(counts_.size(), bands_.size()));
    if (keeps_diaries_ && !onward) {
        for (const Band& band : bands_) {
            diary_of(band)->remember({band.words, std::size_t(band.blocks * kBlockRows)});
        }
    }

    const std::ptrdiff_t west =
        onward ? -Ground::kSideStride : Ground::kSideStride - Ground::kStripStride - kRound;
    const BandStep step{rule_, onward, west, west + Ground::kStripStride,
                        keeps_diaries_ ? counts_.data() : nullptr};
    kernel_.bands->advance(step, bands_.data(), int(bands_.size()));

    for (const Band& band : bands_) {
        ground_.wake(!onward, band.place, band.changed_blocks, band.changed_at_edge);
    }
    for (std::size_t at = 0; keeps_diaries_ && at < bands_.size(); ++at) {
        const Band& band = bands_[at];
        diary_of(band)->count(onward, std::span(counts_[at].blocks).first(band.blocks),
                              ground_.counts(onward, Place::of(band.place)));
    }
}

void Stepper::list_bands(bool onward) {
    listed_.clear();
    int of_height[kTallestBand + 1] = {};
    ground_.agenda(onward).take_bands([&](unsigned place, int blocks) {
        if (Place::of(place).is_at_rim()) {
            grids_[Place::of(place).grid].has_overflowed_ = true;
            return;
        }
        listed_.push_back({place, blocks});
        ++of_height[blocks];
    });

    int next_of_height[kTallestBand + 1];
    for (int blocks = kTallestBand, taller = 0; blocks > 0; taller += of_height[blocks--]) {
        next_of_height[blocks] = taller;
    }
    bands_.resize(listed_.size());
    for (const auto [place, blocks] : listed_) {
        Band& band = bands_[next_of_height[blocks]++];
        band.words = ground_.words(Place::of(place)) + (onward ? Ground::kSideStride : 0);
        band.place = place;
        band.blocks = blocks;
    }
}

void Stepper::note_changes() {
    std::size_t count = 0;
    for (const Band& band : bands_) {
        bands_[count] = band;
        count += band.changed_blocks != 0;
    }
    changes_.resize(count);
    for (std::size_t at = 0; at < count; ++at) {
        const Band& band = bands_[at];
        const Place place = Place::of(band.place);
        const Area within_band{std::countr_zero(band.changed_columns),
                               std::countr_zero(band.changed_blocks) * kBlockRows,
                               int(std::bit_width(band.changed_columns)),
                               int(std::bit_width(band.changed_blocks)) * kBlockRows};
        const Area area = within_band.moved(place.strip * kTileWidth, place.block * kBlockRows);
        changes_[at] = {place.grid, area};
        Grid& grid = grids_[place.grid];
        grid.note_change(area);
        if (grid.diary) grid.diary->note_changes(area);
    }
}

}  // namespace hashlife::soups
