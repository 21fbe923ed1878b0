// Prints a Life pattern's population after an even number of generations, by lifelib's tile engine.
//
// Arguments: FILE.rle GENERATIONS
#include <fstream>
#include <iostream>
#include <string>

#include "upattern.h"

// The taller tile is the one that lifelib has tuned for AVX-512.
#ifdef __AVX512F__
using Universe = apg::upattern<apg::VTile44, 28, 44>;
#else
using Universe = apg::upattern<apg::VTile28, 28, 28>;
#endif

int main(int, char** arguments) {
    std::ifstream file(arguments[1]);
    std::string body;
    for (std::string line; std::getline(file, line);) {
        if (line[0] != '#' && line[0] != 'x') body += line;
    }
    Universe universe;
    universe.insertPattern(body);
    universe.advance(0, 0, std::stoull(arguments[2]));
    std::cout << universe.totalPopulation() << '\n';
}
