// Runs all the grids on one ground together, so that a vector can hold bands of several soups.
#pragma once

#include "engines/soups/grid.hpp"

namespace hashlife::soups {

class Stepper {
public:
    /// Some of a grid's cells that differ from a round ago lie in this area.
    struct Change {
        unsigned grid;
        Area area;
    };

    Stepper(Ground& ground, const Rule& rule, const Kernel& kernel, bool keeps_diaries);

    Grid& grid(unsigned number) { return grids_[number]; }

    /// Advances every grid by a round, and returns all the changes.
    std::span<const Change> run_round();

private:
    void step(bool onward);
    void list_bands(bool onward);
    void note_changes();

    Ground& ground_;
    const Rule& rule_;
    const Kernel& kernel_;
    bool keeps_diaries_;
    std::vector<Grid> grids_;

    struct Listed {
        unsigned place;
        int blocks;
    };
    std::vector<Listed> listed_;
    std::vector<Band> bands_;  // the tallest first
    std::vector<BandCounts> counts_;
    std::vector<Change> changes_;
};

}  // namespace hashlife::soups
