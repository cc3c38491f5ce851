// Gives a model a cost function of its own: from one column of the map to the next, trees should
// grow more common. It prints the cost with hardly any improving, and with the usual effort.
#include <stdio.h>
#include <stdlib.h>

#include <weft/bits.h>
#include <weft/csp.h>
#include <weft/weft.h>
#include <weft/wfc.h>

enum { WIDTH = 40, HEIGHT = 12 };

typedef struct column {
    const uint64_t *trees; // the values that show one
    int64_t wanted;
} column;

static int64_t trees_amiss(const int64_t *values, size_t count, void *user) {
    const column *goal = user;
    int64_t trees = 0;
    for (size_t y = 0; y < count; y++)
        trees += weft_bits_has(goal->trees, (size_t)values[y]);
    return llabs(trees - goal->wanted) * WEFT_UNIT_COST;
}

static void thicken_eastwards(weft_map *map, column columns[WIDTH]) {
    const uint64_t *trees = weft_map_values(map, WEFT_NAMES("tree"));
    for (weft_cell x = 0; x < WIDTH; x++) {
        weft_var cells[HEIGHT];
        for (weft_cell y = 0; y < HEIGHT; y++)
            cells[y] = weft_map_var(map, y * WIDTH + x);
        columns[x] = (column){trees, x * (HEIGHT - 2) / WIDTH};
        weft_post_cost(weft_map_model(map), cells, HEIGHT, trees_amiss, &columns[x]);
    }
}

// Returns the cost of the map that this effort gives, or -1.
static double cost_with(const weft_generator *generator, const char *options, weft_error *error) {
    weft_wave *wave = weft_wave_new(generator, 1, options, error);
    double cost = -1;
    if (wave && weft_wave_solve(wave, error) == WEFT_STATE_SOLVED &&
        weft_wave_cost(wave, &cost, error))
        printf("%s: %g trees amiss\n", options, cost);
    weft_wave_free(wave);
    return cost;
}

int main(int argc, char **argv) {
    weft_error error = {.message = "there is no such map"};
    weft_generator *generator = weft_generator_load(NULL, argc > 1 ? argv[1] : "roads.json",
                                                    "{\"size\": [40, 12]}", &error);
    column columns[WIDTH];
    if (generator)
        thicken_eastwards(weft_generator_map(generator), columns);
    double hasty = generator ? cost_with(generator, "{\"effort\": 0.0001}", &error) : -1;
    double patient = hasty >= 0 ? cost_with(generator, "{\"effort\": 1}", &error) : -1;
    if (patient < 0)
        fprintf(stderr, "%s\n", error.message);
    weft_generator_free(generator);
    return !(patient >= 0 && patient < hasty / 4);
}
