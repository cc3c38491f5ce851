// Times live pins on a model, and prints the milliseconds of processor time that each took together
// with the solving after it. Usage: pins MODEL OPTIONS TILES...
#include <stdio.h>
#include <time.h>

#include <weft/support.h>
#include <weft/weft.h>

enum { PINS = 200 };

static bool time_pins(weft_wave *wave, size_t cells, char **tiles, int kinds, weft_error *error) {
    weft_random random = {1};
    for (int k = 0; k < PINS; k++) {
        uint32_t cell = (uint32_t)weft_random_below(&random, cells);
        clock_t start = clock();
        if (!weft_wave_pin(wave, cell, tiles[k % kinds], error) &&
            error->status != WEFT_ERROR_REFUSED)
            return false;
        if (weft_wave_solve(wave, error) != WEFT_STATE_SOLVED)
            return false;
        printf("%f\n", 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fputs("usage: pins MODEL OPTIONS TILES...\n", stderr);
        return 2;
    }
    weft_error error = {0};
    weft_generator *generator = weft_generator_load(NULL, argv[1], argv[2], &error);
    weft_wave *wave = generator ? weft_wave_new(generator, 1, NULL, &error) : NULL;
    bool timed = wave && weft_wave_solve(wave, &error) == WEFT_STATE_SOLVED &&
                 time_pins(wave, weft_generator_cell_count(generator), argv + 3, argc - 3, &error);
    if (!timed)
        fprintf(stderr, "pins: no map. %s\n", error.message);
    weft_wave_free(wave);
    weft_generator_free(generator);
    return !timed;
}
