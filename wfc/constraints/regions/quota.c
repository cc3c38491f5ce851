// Works out how many regions to sow, and how large.
#include "../layout/run.h"
#include "../path/gates.h"
#include "sowing.h"

enum {
    MOST_SHARE = WHOLE / 2, // more would leave no room between regions, unless a count asks for it
    BOXY_RUN = 3,
    LEAST_USUAL_SIZE = 4,
    MOST_COMPARED = 64, // values, in looking for two that mix freely
};

extern const weft_kind weft_run_kind, weft_count_kind, weft_path_kind;

// The setting

static uint32_t share_by_weight(const sowing_rule *rule) {
    const weft_rules *rules = rule->map->rules;
    double inside = 0, all = 0;
    for (uint32_t value = 0; value < rules->value_count; value++) {
        inside += weft_bits_has(rule->values.yes, value) ? rules->weights[value] : 0;
        all += rules->weights[value];
    }
    return all > 0 ? (uint32_t)(inside / all * WHOLE) : 0;
}

static bool always_fit(const weft_rules *rules, uint32_t one, uint32_t other) {
    for (uint32_t side = 0; side < rules->side_count; side++)
        if (!weft_rules_fit(rules, one, side, other))
            return false;
    return true;
}

// Whether the rules leave the outlines to chance, so that a plain map would be mere speckle.
static bool mixes_freely(const sowing_rule *rule) {
    const weft_rules *rules = rule->map->rules;
    uint32_t count = WEFT_MIN(rules->value_count, MOST_COMPARED);
    for (uint32_t in = 0; in < count; in++)
        for (uint32_t out = 0; out < count && weft_bits_has(rule->values.yes, in); out++)
            if (weft_bits_has(rule->values.no, out) && always_fit(rules, in, in) &&
                always_fit(rules, in, out) && always_fit(rules, out, out))
                return true;
    return false;
}

static void heed_run(setting *asked, const weft_run_def *def) {
    for (uint32_t k = 0; k < WEFT_LENGTH(asked->width); k++) {
        range *width = &asked->width[k];
        if (def->axes && !(def->axes >> k & 1))
            continue;
        width->least = WEFT_MAX(width->least, def->min);
        width->most = run_has_max(def) ? WEFT_MIN(width->most, def->max) : width->most;
    }
    asked->boxes |= def->min >= BOXY_RUN;
}

static range counted_cells(const weft_count_def *def, uint32_t cells) {
    range found = {WEFT_MAX(def->min, (uint32_t)(def->min_share * cells)), cells};
    if (def->has_max || def->max > 0)
        found.most = WEFT_MIN(def->max, cells);
    if (def->has_max_share || def->max_share > 0)
        found.most = WEFT_MIN(found.most, (uint32_t)(def->max_share * cells));
    found.least = WEFT_MIN(found.least, cells);
    return found;
}

// A count of just the other tiles bounds the regions too.
static void heed_count(setting *asked, const sowing_rule *rule, const weft_count_def *def,
                       const uint64_t *values) {
    uint32_t cells = rule->map->cell_count;
    range counted = counted_cells(def, cells);
    const uint64_t *own = rule->values.yes, *others = rule->values.no;
    size_t words = rule->map->words;
    range *area = &asked->area;
    if (weft_bits_within(values, own, words))
        area->least = WEFT_MAX(area->least, counted.least);
    if (weft_bits_within(own, values, words))
        area->most = WEFT_MIN(area->most, counted.most);
    if (weft_bits_within(values, others, words))
        area->most = WEFT_MIN(area->most, cells - counted.least);
    if (weft_bits_within(others, values, words))
        area->least = WEFT_MAX(area->least, cells - counted.most);
}

static void heed(setting *asked, const sowing_rule *rule, const posted_spec *spec,
                 uint64_t *values) {
    const weft_map *map = rule->map;
    const weft_run_def *run = spec->kind == &weft_run_kind ? spec->def : NULL;
    const weft_count_def *count = spec->kind == &weft_count_kind ? spec->def : NULL;
    const weft_path_def *path = spec->kind == &weft_path_kind ? spec->def : NULL;
    if (path && path->way.tiles && weft_rules_select(map->rules, path->way.tiles, values, NULL))
        asked->after_paths |=
            path->move_count > 0 || weft_bits_within(values, rule->values.yes, map->words);
    asked->after_paths |= path && path->way.via && rule->thin;
    if (run && weft_rules_select(map->rules, run->tiles, values, NULL) &&
        weft_bits_equal(rule->values.yes, values, map->words))
        heed_run(asked, run);
    if (count && count->place.kind == WEFT_EVERYWHERE &&
        weft_rules_select(map->rules, count->tiles, values, NULL))
        heed_count(asked, rule, count, values);
}

// Filled outlines would lose the look of a sample's patterns.
static method likeliest_method(const sowing_rule *rule, uint32_t share) {
    bool numbered = rule->count.least > 0 && rule->count.most < UINT32_MAX;
    bool textured = rule->map->rules->patterns.size > 0;
    if (!rule->thin &&
        (rule->shape || (rule->size.least > 1 && mixes_freely(rule)) || (numbered && !textured)))
        return SOLID;
    uint64_t plain_area = (uint64_t)rule->map->cell_count * share / WHOLE;
    return (uint64_t)rule->count.most * rule->size.most < plain_area ? ZONED : PLAIN;
}

setting weft_sowing_setting(const sowing_rule *rule, weft_pool *pool) {
    const weft_map *map = rule->map;
    const range any = {1, UINT32_MAX};
    setting asked = {{0, map->cell_count}, {any, any, any}, .share = share_by_weight(rule)};
    uint64_t *values = WEFT_NEW(pool, uint64_t, map->words);
    for (size_t k = 0; values && k < map->specs.count; k++)
        heed(&asked, rule, &map->specs.items[k], values);
    weft_release(pool, values);
    for (size_t k = 0; k < map->paths.count; k++)
        asked.for_gates |= has_stages(map->paths.items[k]) && !asked.after_paths;
    asked.boxes = rule->shape ? rule->shape == WEFT_SHAPE_BOX
                              : asked.boxes && has_boxes(map->topology) && !rule->thin;
    asked.likeliest = likeliest_method(rule, asked.share);
    return asked;
}

// The quota

static uint32_t clamp(uint64_t value, range bounds) {
    return (uint32_t)WEFT_MAX(WEFT_MIN(value, bounds.most), bounds.least);
}

static uint32_t draw_between(const sowing *state, uint32_t least, uint32_t most) {
    return least + (most > least ? draw(state, (uint64_t)most - least + 1) : 0);
}

quota weft_sowing_quota(const sowing *state) {
    const sowing_rule *rule = state->rule;
    uint64_t room = 0, by_weight = 0;
    for (weft_cell cell = 0; cell < rule->map->cell_count; cell++)
        if (may_be_inside(state, cell)) {
            room++;
            by_weight +=
                WEFT_MIN(state->favor ? state->favor[cell] : state->asked.share, MOST_SHARE);
        }
    range counted = state->asked.area;
    uint32_t slack = counted.most > counted.least ? (counted.most - counted.least) / 4 : 0;
    uint32_t area =
        clamp(by_weight / WHOLE, (range){counted.least + WEFT_MIN(slack, counted.least / 8),
                                         counted.most - WEFT_MIN(slack, counted.most / 8)});
    uint64_t least = WEFT_MAX(rule->size.least, LEAST_USUAL_SIZE);
    uint64_t usual = rule->size.most < room ? (least + rule->size.most) / 2 : 3 * least;
    uint32_t count = clamp(area / usual, rule->count);
    if (rule->count.most < UINT32_MAX) {
        uint64_t needed = counted.least / WEFT_MAX((uint64_t)rule->size.most * 7 / 8, 1) + 1;
        count = draw_between(state, clamp(needed, rule->count), clamp(area / least, rule->count));
    }
    return (quota){.count = count, .area = area};
}

bool weft_sowing_wants_more(const sowing *state) {
    const quota *left = &state->left;
    return left->sown_count + (state->rule->map->symmetries != 0) < state->rule->count.most &&
           (left->sown_count < left->count || left->sown_area < state->asked.area.least);
}

// Sizes vary round what is left of the area for each region, but not so far as to miss a count.
uint32_t weft_sowing_size(const sowing *state) {
    const quota *left = &state->left;
    range size = {WEFT_MAX(state->rule->size.least, 1), state->rule->size.most};
    uint32_t regions = left->count > left->sown_count ? left->count - left->sown_count : 1;
    uint64_t mean = (left->area - WEFT_MIN(left->sown_area, left->area)) / regions;
    uint32_t most = clamp(mean * 3 / 2, size), least = clamp(most / 3, size);
    range counted = state->asked.area;
    if (counted.least > left->sown_area)
        least = WEFT_MAX(least, clamp((counted.least - left->sown_area) / regions + 1, size));
    uint64_t spoken_for = left->sown_area + (uint64_t)(regions - 1) * size.least;
    most = WEFT_MIN(most, clamp(counted.most - WEFT_MIN(spoken_for, counted.most), size));
    return draw_between(state, least, most);
}
