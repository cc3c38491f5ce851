// Observes and propagates by scanning every cell.
#include "plain_wave.h"

#include <math.h>

#include <weft/bits.h>

static uint64_t *fitting(const plain_wave *wave, size_t value, size_t side) {
    return wave->fitting + (value * wave->sides + side) * wave->words;
}

uint64_t *wave_domain(const plain_wave *wave, size_t cell) {
    return wave->domains + cell * wave->words;
}

static void clear(plain_wave *wave) {
    for (size_t cell = 0; cell < wave->cells; cell++) {
        weft_bits_range(wave_domain(wave, cell), wave->words, 0, wave->values);
        wave->changed[cell] = true;
    }
}

plain_wave wave_new(const scene *of) {
    plain_wave wave = {.of = of,
                       .pool = weft_pool_new(NULL),
                       .cells = weft_topology_cell_count(of->topology),
                       .values = weft_rules_value_count(of->rules),
                       .sides = weft_rules_side_count(of->rules)};
    wave.words = weft_bits_words(wave.values);
    wave.fitting = WEFT_NEW(wave.pool, uint64_t, wave.values * wave.sides * wave.words);
    wave.domains = WEFT_NEW(wave.pool, uint64_t, wave.cells * wave.words);
    wave.changed = WEFT_NEW(wave.pool, bool, wave.cells);
    wave.entropies = WEFT_NEW(wave.pool, double, wave.cells);
    for (uint32_t value = 0; value < wave.values; value++)
        for (uint32_t side = 0; side < wave.sides; side++)
            for (uint32_t other = 0; other < wave.values; other++)
                if (weft_rules_fit(of->rules, value, side, other))
                    weft_bits_add(fitting(&wave, value, side), other);
    clear(&wave);
    return wave;
}

void wave_narrow(plain_wave *wave, size_t cell, const uint64_t *values) {
    wave->changed[cell] |= !weft_bits_within(wave_domain(wave, cell), values, wave->words);
    weft_bits_and(wave_domain(wave, cell), values, wave->words);
}

static void revise_neighbors(plain_wave *wave, weft_cell cell) {
    for (uint32_t side = 0; side < wave->sides; side++) {
        weft_cell neighbor = weft_topology_neighbor(wave->of->topology, cell, side);
        if (neighbor == WEFT_NONE)
            continue;
        uint64_t supported[WEFT_MAX_PATTERNS / 64];
        memset(supported, 0, wave->words * sizeof *supported);
        WEFT_EACH_BIT (value, wave_domain(wave, cell), wave->words)
            weft_bits_or(supported, fitting(wave, value, side), wave->words);
        wave_narrow(wave, neighbor, supported);
    }
}

static double entropy(const plain_wave *wave, size_t cell) {
    if (!weft_bits_several(wave_domain(wave, cell), wave->words))
        return INFINITY;
    double total = 0, weighted_logs = 0;
    WEFT_EACH_BIT (value, wave_domain(wave, cell), wave->words) {
        double weight = weft_rules_value_weight(wave->of->rules, value);
        total += weight;
        weighted_logs += weight * log(weight);
    }
    return log(total) - weighted_logs / total;
}

bool wave_propagate(plain_wave *wave) {
    for (bool busy = true; busy;) {
        busy = false;
        for (weft_cell cell = 0; cell < wave->cells; cell++) {
            if (!wave->changed[cell])
                continue;
            if (weft_bits_count(wave_domain(wave, cell), wave->words) == 0)
                return false;
            busy = true;
            wave->changed[cell] = false;
            wave->entropies[cell] = entropy(wave, cell);
            revise_neighbors(wave, cell);
        }
    }
    return true;
}

static double random_fraction(weft_random *random) {
    return (double)(weft_random_next(random) >> 11) * 0x1p-53;
}

static size_t least_entropy(const plain_wave *wave, weft_random *random) {
    size_t best = wave->cells;
    double least = INFINITY;
    for (size_t cell = 0; cell < wave->cells; cell++) {
        double noisy = wave->entropies[cell] + 1e-6 * random_fraction(random);
        if (noisy < least) {
            least = noisy;
            best = cell;
        }
    }
    return best;
}

static void observe(plain_wave *wave, size_t cell, weft_random *random) {
    double total = 0;
    uint32_t chosen = 0;
    WEFT_EACH_BIT (value, wave_domain(wave, cell), wave->words) {
        double weight = weft_rules_value_weight(wave->of->rules, value);
        total += weight;
        if (random_fraction(random) * total < weight)
            chosen = value;
    }
    weft_bits_range(wave_domain(wave, cell), wave->words, chosen, chosen + 1);
    wave->changed[cell] = true;
}

bool wave_collapse(plain_wave *wave, weft_random *random) {
    clear(wave);
    while (wave_propagate(wave)) {
        size_t cell = least_entropy(wave, random);
        if (cell == wave->cells)
            return true;
        observe(wave, cell, random);
    }
    return false;
}
