// Biomes: each cell favours the tiles of the band that its height is in.
#include "biomes.h"

enum {
    HALVINGS_PER_BAND = 32, // at a strength of 1
    MOST_HALVINGS = 24,
    MOST_STRENGTH = 100,
    HALVING = 256,
    UNKNOWN_BAND = UINT8_MAX,
    BORDER_MISFIT = BAND_MISFIT * 3 / 4,
    OUTLINED_AT_ONCE = 1024,
    OUTLINED_HALVINGS = 26, // values that would lose more are kept out of a band from the start
};

typedef struct biomes_state {
    weft_cell outlined; // the cells before this one have been
    uint8_t *bands;     // by cell
    uint32_t *factors;  // by value
} biomes_state;

// A pattern lies to the south-east of its cell, and is judged by the height at its middle.
static uint8_t find_band(const biomes_rule *rule, const weft_store *store, weft_cell cell) {
    const weft_map *map = rule->heights.map;
    uint32_t size = map->rules->patterns.size;
    weft_cell middle = size > 2 ? weft_pattern_cell(map, weft_topology_point(map->topology, cell),
                                                    (size - 1) / 2 * (size + 1))
                                : cell;
    uint32_t height = weft_height_at(&rule->heights, store, middle == WEFT_NONE ? cell : middle);
    uint8_t band = 0;
    while (band + 1U < rule->band_count && height > rule->tops[band])
        band++;
    return band;
}

static size_t band_at(const weft_call *call, weft_cell cell) {
    uint8_t *band = &((const biomes_state *)call->state)->bands[cell];
    if (*band == UNKNOWN_BAND)
        *band = find_band(call->data, call->store, cell);
    return *band;
}

static bool is_on_border(const weft_call *call, weft_cell cell) {
    const weft_topology *topology = ((const biomes_rule *)call->data)->heights.map->topology;
    for (uint32_t side = 0; side < topology->side_count; side++) {
        weft_cell next = weft_topology_neighbor(topology, cell, side);
        if (next != WEFT_NONE && band_at(call, next) != band_at(call, cell))
            return true;
    }
    return false;
}

static uint64_t halvings_for(const biomes_rule *rule, uint32_t misfit) {
    return (uint64_t)misfit * rule->steepness / BAND_MISFIT;
}

// Exact at whole halvings, and linear between them.
static uint32_t factor_after(uint64_t halvings) {
    halvings = WEFT_MIN(halvings, MOST_HALVINGS * HALVING);
    uint32_t whole = 1U << (MOST_HALVINGS - halvings / HALVING);
    return whole - (uint32_t)(whole * (halvings % HALVING) / HALVING / 2);
}

// Misfits count from the best that is left, so a cell that cannot have its band still heads for it.
// On a border every value that touches the band is as good, or the two sides would interlock like
// the teeth of combs.
static void bias(const weft_call *call, weft_var var, weft_odds *odds) {
    const biomes_rule *rule = call->data;
    const weft_map *map = rule->heights.map;
    weft_cell cell = weft_map_cell(map, var);
    if (cell == WEFT_NONE || rule->band_count == 0)
        return;
    const uint64_t *domain = cell_domains(call) + cell * map->words;
    const uint16_t *misfits = rule->misfits + band_at(call, cell) * map->rules->value_count;
    uint32_t *factors = ((const biomes_state *)call->state)->factors, best = UINT16_MAX;
    WEFT_EACH_BIT (value, domain, map->words)
        best = WEFT_MIN(best, misfits[value]);
    if (is_on_border(call, cell))
        best = WEFT_MAX(best, BORDER_MISFIT);
    WEFT_EACH_BIT (value, domain, map->words)
        factors[value] = factor_after(halvings_for(rule, WEFT_MAX(misfits[value], best) - best));
    weft_odds_multiply(odds, factors);
}

// Odds alone leave straight borders, because the search goes first where there is least choice and
// so carries one band far into the next. Hence the cells inside a band are first kept to what
// touches it. That is done once, and a patch is free to do otherwise.
static bool outline(const weft_call *call) {
    const biomes_rule *rule = call->data;
    const weft_map *map = rule->heights.map;
    biomes_state *state = call->state;
    while (rule->band_count > 0 && state->outlined < map->cell_count) {
        weft_cell cell = state->outlined++;
        const uint64_t *touching = rule->touching + band_at(call, cell) * map->words;
        if (is_anchor(map, cell) && !is_on_border(call, cell) &&
            weft_propose(call->store, call->first + cell, touching))
            break;
        weft_spend(call->store, 1);
        if (state->outlined % OUTLINED_AT_ONCE == 0)
            return weft_pause(call->store);
    }
    return true;
}

static void enter(const weft_call *call, weft_phase phase) {
    biomes_state *state = call->state;
    if (phase != WEFT_PHASE_START)
        return;
    state->outlined = 0;
    memset(state->bands, UNKNOWN_BAND, ((const biomes_rule *)call->data)->heights.map->cell_count);
}

static void *create(const weft_call *call) {
    const weft_map *map = ((const biomes_rule *)call->data)->heights.map;
    weft_pool *pool = weft_store_pool(call->store);
    biomes_state state = {.bands = WEFT_NEW(pool, uint8_t, map->cell_count),
                          .factors = WEFT_NEW(pool, uint32_t, map->rules->value_count)};
    return state.bands && state.factors ? weft_copy(pool, &state, 1, sizeof state) : NULL;
}

static bool check(const weft_call *call) {
    (void)call;
    return true;
}

static const weft_propagator propagator = {
    .name = "biomes",
    .check = check,
    .create = create,
    .steer = outline,
    .bias = bias,
    .enter = enter,
    .priority = WEFT_PRIORITY_EARLY,
};

static const uint64_t *find_touching(weft_map *map, const biomes_rule *rule) {
    size_t count = map->rules->value_count;
    uint64_t *sets = WEFT_NEW(map->pool, uint64_t, (rule->band_count + 1) * map->words);
    for (size_t k = 0; sets && rule->misfits && k < rule->band_count * count; k++)
        if (halvings_for(rule, rule->misfits[k]) <= OUTLINED_HALVINGS * HALVING)
            weft_bits_add(sets + k / count * map->words, k % count);
    return sets;
}

// Bands that give no top share the heights up to the next one that does.
static bool find_tops(weft_pool *pool, const weft_biomes_def *def, uint16_t *tops) {
    double floor = 0;
    for (size_t band = 0; band < def->band_count; band++) {
        size_t bounded = band;
        while (bounded + 1 < def->band_count && def->bands[bounded].up_to == 0)
            bounded++;
        double ceiling = def->bands[bounded].up_to == 0 ? 1 : def->bands[bounded].up_to;
        if (!(ceiling > floor && ceiling <= 1))
            return weft_pool_fail(pool, WEFT_ERROR_INPUT,
                                  "the bands must rise from 0 to 1, and bands[%zu] does not",
                                  bounded);
        floor += (ceiling - floor) / (double)(bounded - band + 1);
        tops[band] = height_of(floor);
    }
    return def->band_count == 0 || tops[def->band_count - 1] == TOP ||
           weft_pool_fail(pool, WEFT_ERROR_INPUT,
                          "the last band must go up to 1; a band without tiles leaves the weights "
                          "alone");
}

static bool check_limits(weft_pool *pool, const weft_biomes_def *def) {
    if (def->band_count > WEFT_MAX_BANDS || (def->band_count > 0 && !def->bands))
        return weft_pool_fail(pool, WEFT_ERROR_LIMIT, "biomes have a list of at most %d bands",
                              WEFT_MAX_BANDS);
    return (def->strength >= 0 && def->strength <= MOST_STRENGTH) ||
           weft_pool_fail(pool, WEFT_ERROR_INPUT, "the strength must be above 0 and at most %d",
                          MOST_STRENGTH);
}

static weft_constraint post(weft_map *map, const void *given) {
    const weft_biomes_def *def = given;
    biomes_rule rule = {.band_count = (uint32_t)def->band_count};
    if (!WEFT_POOL_CHECK_RESERVED(map->pool, weft_biomes_def, def) ||
        !check_limits(map->pool, def) || !find_tops(map->pool, def, rule.tops) ||
        !weft_heights_compile(map, def, &rule.heights))
        return WEFT_NONE;
    double strength = def->strength > 0 ? def->strength : 1;
    rule.steepness = (uint32_t)(strength * (HALVINGS_PER_BAND * HALVING));
    rule.misfits = weft_band_misfits(map, def->bands, def->band_count);
    rule.touching = find_touching(map, &rule);
    const biomes_rule *kept = weft_copy(map->pool, &rule, 1, sizeof rule);
    (void)WEFT_PUSH(map->pool, map->biomes, kept);
    map->varies_weights = true;
    return weft_map_post(map, &propagator, &rule, sizeof rule, WEFT_WAKE_NEVER);
}

static const weft_field noise_fields[] = {
    {.key = "scale",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_noise, scale),
     .presence = WEFT_REQUIRED},
    {.key = "detail", .type = WEFT_FIELD_INTEGER, .offset = offsetof(weft_noise, detail)},
    {.key = "seed",
     .type = WEFT_FIELD_INTEGER,
     .offset = offsetof(weft_noise, seed),
     .companion = offsetof(weft_noise, has_seed)},
    {.key = "share", .type = WEFT_FIELD_SHARE, .offset = offsetof(weft_noise, share)},
    {0},
};

static const weft_field band_fields[] = {
    {.key = "tiles", .type = WEFT_FIELD_TILES, .offset = offsetof(weft_band, tiles)},
    {.key = "up_to", .type = WEFT_FIELD_POSITIVE, .offset = offsetof(weft_band, up_to)},
    {0},
};

static const weft_field fields[] = {
    {.type = WEFT_FIELD_HEIGHTS,
     .offset = offsetof(weft_biomes_def, heights),
     .companion = offsetof(weft_biomes_def, size)},
    {.key = "noise",
     .type = WEFT_FIELD_OBJECT,
     .offset = offsetof(weft_biomes_def, noise),
     .fields = noise_fields},
    {.key = "bands",
     .type = WEFT_FIELD_LIST,
     .offset = offsetof(weft_biomes_def, bands),
     .companion = offsetof(weft_biomes_def, band_count),
     .item_size = sizeof(weft_band),
     .fields = &(const weft_field){.type = WEFT_FIELD_OBJECT, .fields = band_fields}},
    {.key = "strength", .type = WEFT_FIELD_POSITIVE, .offset = offsetof(weft_biomes_def, strength)},
    {0},
};

const weft_kind weft_biomes_kind = {
    .name = "biomes",
    .fields = fields,
    .size = sizeof(weft_biomes_def),
    .post = post,
    .reach = reach_own_cell,
};

weft_constraint weft_map_biomes(weft_map *map, const weft_biomes_def *def) {
    return weft_map_add(map, &(weft_spec){.kind = &weft_biomes_kind, .def = def});
}
