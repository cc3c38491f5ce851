// How undecided each cell of a wave is.
#include <math.h>

#include "twins.h"

static float entropy_of(const weft_rules *rules, const uint64_t *domain, size_t words) {
    if (!weft_bits_several(domain, words))
        return 0;
    double total = 0, weighted = 0;
    WEFT_EACH_BIT (value, domain, words) {
        double weight = weft_rules_value_weight(rules, (uint32_t)value);
        total += weight;
        weighted += weight > 0 ? weight * log2(weight) : 0;
    }
    // Values that are all last resorts are equally likely.
    return (float)(total > 0 ? fmax(log2(total) - weighted / total, 0)
                             : log2((double)weft_bits_count(domain, words)));
}

bool weft_wave_entropy(const weft_wave *wave, float *bits, size_t count, weft_error *error) {
    if (!weft_wave_ok(wave, error))
        return false;
    const weft_generator *generator = wave->generator;
    size_t cell_count = weft_generator_cell_count(generator);
    if (!weft_has_room(bits, count, cell_count, error))
        return false;
    weft_twins twins;
    weft_twins_open(&twins, wave);
    for (weft_cell cell = 0; cell < cell_count; cell++) {
        if (weft_topology_is_hole(generator->topology, cell)) {
            bits[cell] = 0;
            continue;
        }
        weft_cell twin = weft_twins_find(&twins, cell);
        bits[cell] = twin < cell ? bits[twin]
                                 : entropy_of(generator->rules, weft_twins_domain(&twins, cell),
                                              twins.domains.words);
    }
    return true;
}
