// The yardstick for ants: a plain loop over a dense array, with no check that the ant stays on it.
// Usage: ant_dense RULE STEPS. Prints the ant's place, the population and the loop's seconds.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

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
    const clock_t start = clock();
    for (long steps = atol(argv[2]); steps > 0; --steps) {
        const unsigned char colour = cells[at];
        heading = (heading + turn[colour]) % 4;
        cells[at] = next[colour];
        at += offsets[heading];
    }
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;

    long population = 0;
    for (long cell = 0; cell < kSide * kSide; ++cell) population += cells[cell] != 0;
    printf("%ld %ld %ld %f\n", at % kSide - kSide / 2, at / kSide - kSide / 2, population, seconds);
}
