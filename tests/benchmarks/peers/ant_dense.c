// The yardstick for ants: a plain loop over a dense array, with no check that the ant stays on it.
// Usage: ant_dense RULE STEPS. Prints the ant's place and the population.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { kSide = 4160 };  // not a power of two, so that rows do not compete for cache sets

static unsigned char cells[kSide * kSide];

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const int colours = strlen(argv[1]);
    unsigned char turn[256], next[256];
    for (int colour = 0; colour < colours; ++colour) {
        turn[colour] = argv[1][colour] == 'R' ? 1 : 3;
        next[colour] = (colour + 1) % colours;
    }

    const long offsets[] = {-kSide, 1, kSide, -1};
    long at = kSide / 2 * kSide + kSide / 2;
    unsigned heading = 0;
    for (long steps = atol(argv[2]); steps > 0; --steps) {
        const unsigned char colour = cells[at];
        heading = (heading + turn[colour]) % 4;
        cells[at] = next[colour];
        at += offsets[heading];
    }

    long population = 0;
    for (long cell = 0; cell < kSide * kSide; ++cell) population += cells[cell] != 0;
    printf("%ld %ld %ld\n", at % kSide - kSide / 2, at / kSide - kSide / 2, population);
}
