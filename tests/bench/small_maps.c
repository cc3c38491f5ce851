// Prints the seconds that some 32x32 maps take in C, for bindings to be compared with.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <weft/weft.h>

enum { CELLS = 32 * 32 };

static double now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    weft_error error = {.message = "usage: small_maps MODEL COUNT"};
    weft_generator *generator =
        argc == 3 ? weft_generator_load(NULL, argv[1], "{\"size\": [32, 32]}", &error) : NULL;
    uint64_t count = generator ? strtoull(argv[2], NULL, 10) : 0;
    bool made = generator != NULL;
    double start = now();
    for (uint64_t seed = 0; made && seed < count; seed++) {
        uint32_t cells[CELLS];
        weft_wave *wave = weft_wave_new(generator, seed, NULL, &error);
        made = wave && weft_wave_solve(wave, &error) == WEFT_STATE_SOLVED &&
               weft_wave_cells(wave, cells, CELLS, &error);
        weft_wave_free(wave);
    }
    if (made)
        printf("%f\n", now() - start);
    else
        fprintf(stderr, "%s\n", error.message);
    weft_generator_free(generator);
    return made ? EXIT_SUCCESS : EXIT_FAILURE;
}
