// What painted maps do to a draft: a mask cuts holes, a fill is kept, and classes limit cells.
#include <string.h>

#include <weft/bits.h>

#include "painting.h"
#include "sources.h"
#include "spelling.h"

static weft_painting *load(weft_draft *draft, const char *path) {
    if (!draft->sources || !draft->sources->painting) {
        weft_error_set(&draft->error, WEFT_ERROR_INPUT, "this program cannot read other files");
        return NULL;
    }
    weft_painting *painting = draft->sources->painting(draft, path);
    if (!painting || draft->grid == WEFT_GRID_CUBE || weft_painting_flatten(painting))
        return painting;
    weft_pool_ok(painting->pool, &draft->error);
    weft_painting_discard(painting);
    return NULL;
}

// What people use for "nothing here" in a text, a spreadsheet and a picture.
static bool means_nothing(const char *name) {
    return weft_is_among(name, WEFT_NAMES(" ", ".", "?", "0", "#000000"));
}

bool weft_draft_set_mask(weft_draft *draft, weft_pool *pool, uint32_t *cells, weft_point size) {
    static const weft_paint hole_and_cell[] = {{.name = "0"}, {.name = "1"}};
    weft_painting mask = {.origin = "mask", .size = size};
    mask.cells.items = cells;
    mask.palette.items =
        weft_copy(pool, hole_and_cell, WEFT_LENGTH(hole_and_cell), sizeof *hole_and_cell);
    draft->inline_mask = weft_copy(pool, &mask, 1, sizeof mask);
    return !weft_pool_error(pool);
}

static const bool *holes_of(weft_draft *draft, const weft_painting *mask, weft_point size) {
    uint32_t layer = 0;
    const char *name = draft->overrides.mask ? NULL : draft->mask_layer;
    if (!weft_painting_check_size(mask, size, &draft->error) ||
        !weft_painting_layer(mask, name, "mask", &layer, &draft->error))
        return NULL;
    size_t count = weft_painting_cell_count(mask);
    bool *holes = WEFT_NEW(draft->scratch, bool, count);
    for (size_t cell = 0; holes && cell < count; cell++) {
        uint32_t entry = mask->cells.items[layer * count + cell];
        holes[cell] = entry == WEFT_NONE || means_nothing(mask->palette.items[entry].name);
    }
    return holes;
}

// Without a size of its own, the map takes that of its classes.
static bool size_by_classes(weft_draft *draft, weft_point *size) {
    weft_painting *classes = load(draft, draft->overrides.classes);
    if (classes)
        *size = classes->size;
    weft_painting_discard(classes);
    return classes != NULL;
}

static bool choose_size(weft_draft *draft, const weft_painting *mask, weft_point *size) {
    const weft_painting *painted = draft->design->fill ? draft->design->fill : mask;
    bool cubes = draft->grid == WEFT_GRID_CUBE;
    weft_point given = draft->overrides.size;
    *size = (weft_point){(int32_t)draft->width, (int32_t)draft->height, (int32_t)draft->depth};
    if (!cubes)
        size->z = 1;
    if (given.x != 0 || given.y != 0)
        *size = (weft_point){given.x, given.y, given.z ? given.z : size->z};
    else if (painted)
        *size = painted->size;
    else if (draft->overrides.classes && !size_by_classes(draft, size))
        return false;
    return (size->x > 0 && size->y > 0 && (cubes || size->z == 1)) ||
           weft_error_set(&draft->error, WEFT_ERROR_INPUT,
                          "these tiles make flat maps, so the size must be a width and a height, "
                          "each 1 or more");
}

static bool make_topology(weft_draft *draft, const weft_painting *mask) {
    const weft_painting *painted =
        draft->overrides.verified ? draft->overrides.verified : draft->design->fill;
    weft_topology_def def = {
        .grid = draft->grid, .wrap = draft->wrap, .stagger_even = draft->stagger_even};
    if (painted && painted->stagger_even != WEFT_UNSET && weft_grid_is_hex(draft->grid))
        def.stagger_even = painted->stagger_even == WEFT_ON;
    const char *wrap = draft->overrides.wrap;
    if (!choose_size(draft, mask, &def.size) ||
        (wrap && !weft_parse_wrap(wrap, &def.wrap, &draft->error)))
        return false;
    def.holes = mask ? holes_of(draft, mask, def.size) : NULL;
    if (!mask || def.holes)
        draft->design->topology =
            weft_topology_new(&def, weft_pool_allocator(draft->pool), &draft->error);
    return draft->design->topology != NULL;
}

static bool is_redoing(const weft_overrides *given) {
    return given->redo_size.x != 0 || given->redo_count > 0;
}

bool weft_draft_make_topology(weft_draft *draft) {
    const weft_overrides *given = &draft->overrides;
    weft_design *design = draft->design;
    if (!given->redo && given->redo_count > 0)
        return weft_error_set(&draft->error, WEFT_ERROR_INPUT, "redo_count is %u, but redo is NULL",
                              given->redo_count);
    if (is_redoing(given) && !given->fill)
        return weft_error_set(&draft->error, WEFT_ERROR_INPUT,
                              "there is no map to redo a part of; name it with --fill");
    if (given->layer && !given->fill && !given->verifying && !weft_has_tiled_sample(design))
        return weft_error_set(
            &draft->error, WEFT_ERROR_INPUT,
            "a layer is part of a Tiled map to learn from or to fill, and there is none here");
    design->fill_layer = given->layer ? weft_copy_text(draft->pool, given->layer) : NULL;
    design->fill = given->fill ? load(draft, given->fill) : NULL;
    if (given->fill && !design->fill)
        return false;
    if (design->fill && !weft_painting_fit(design->fill, given->size))
        return weft_pool_ok(design->fill->pool, &draft->error);
    const char *path = given->mask ? given->mask : draft->mask;
    weft_painting *mask = path ? load(draft, path) : NULL;
    bool made = (mask || !path) && make_topology(draft, path ? mask : draft->inline_mask);
    weft_painting_discard(mask);
    return made;
}

// `kind` and `origin` are for the label: "the class in plan.txt".
static bool add_paint(weft_draft *draft, const weft_paint_def *def, const char *kind,
                      const char *origin) {
    weft_model *model = weft_map_model(draft->design->map);
    const char *label = weft_print_text(draft->scratch, "the %s in %s", kind, origin);
    weft_model_set_label(model, weft_map_paint(draft->design->map, def), label ? label : kind);
    return weft_draft_map_ok(draft);
}

// Makes a negative start count from the far side. Returns whether the stretch is on the map.
static bool place_stretch(int32_t *start, int32_t length, int32_t whole) {
    *start += *start < 0 ? whole : 0;
    return *start >= 0 && length >= 0 && length <= whole - *start;
}

static bool clear_area(weft_draft *draft, weft_area area, bool *kept) {
    const weft_topology *topology = draft->design->topology;
    weft_point at = area.at, size = area.size, whole = weft_topology_size(topology);
    size.z = size.z ? size.z : whole.z - WEFT_MAX(at.z, 0);
    char name[WEFT_POINT_NAME_SIZE];
    if (!place_stretch(&at.x, size.x, whole.x) || !place_stretch(&at.y, size.y, whole.y) ||
        !place_stretch(&at.z, size.z, whole.z))
        return weft_error_set(&draft->error, WEFT_ERROR_INPUT,
                              "the part to redo at %d,%d leaves the %s map", area.at.x, area.at.y,
                              weft_name_size(whole, name));
    for (weft_cell cell = 0; cell < weft_topology_cell_count(topology); cell++) {
        weft_point own = weft_topology_point(topology, cell);
        kept[cell] &= own.x < at.x || own.x >= at.x + size.x || own.y < at.y ||
                      own.y >= at.y + size.y || own.z < at.z || own.z >= at.z + size.z;
    }
    return true;
}

static const bool *cells_kept(weft_draft *draft) {
    const weft_overrides *given = &draft->overrides;
    size_t count = weft_topology_cell_count(draft->design->topology);
    bool *kept = WEFT_NEW(draft->pool, bool, count);
    for (size_t cell = 0; kept && cell < count; cell++)
        kept[cell] = true;
    bool cleared = kept && clear_area(draft, (weft_area){given->redo_at, given->redo_size}, kept);
    for (uint32_t k = 0; cleared && k < given->redo_count; k++)
        cleared = clear_area(draft, given->redo[k], kept);
    return cleared ? kept : NULL;
}

bool weft_draft_add_fill(weft_draft *draft) {
    weft_design *design = draft->design;
    weft_paint_def def = {0};
    if (!draft->overrides.fill)
        return true;
    design->kept = cells_kept(draft);
    if (!design->kept)
        return false;
    if (!weft_match_painting(design->fill, design, design->kept, is_redoing(&draft->overrides),
                             draft->scratch, &def))
        return weft_pool_ok(draft->scratch, &draft->error);
    return add_paint(draft, &def, "paint", design->fill->origin);
}

// A legend has the painting's own names; `name` is the design's.
static const char *class_of(weft_paint paint, const char *name, weft_names legend) {
    for (; legend && *legend; legend += 2)
        if (strcmp(legend[0], paint.name) == 0 ||
            (paint.name[0] == '#' && weft_same_word(legend[0], paint.name)))
            return legend[1];
    return paint.class_name ? paint.class_name : name;
}

// Leaves the set empty if the word only means that nothing is painted.
static bool select_poses(weft_draft *draft, const char *word, uint64_t *set) {
    const weft_rules *rules = draft->design->rules;
    size_t words = weft_bits_words(weft_rules_value_count(rules));
    uint64_t *values = WEFT_NEW(draft->scratch, uint64_t, words);
    if (!values)
        return false;
    if (!weft_rules_select(rules, WEFT_NAMES(word), values, &draft->error))
        return means_nothing(word);
    WEFT_EACH_BIT (value, values, words)
        weft_bits_add(set, weft_rules_value_pose(rules, value));
    return true;
}

static bool paint_classes(weft_draft *draft, const weft_painting *plan, uint32_t layer,
                          weft_names legend, weft_paint_def *def) {
    size_t words = weft_bits_words(weft_rules_pose_count(draft->design->rules));
    size_t count = weft_painting_cell_count(plan);
    uint32_t *cells =
        weft_copy(draft->scratch, plan->cells.items + layer * count, count, sizeof *cells);
    uint64_t *sets = WEFT_NEW(draft->scratch, uint64_t, plan->palette.count * words);
    bool *selected = WEFT_NEW(draft->scratch, bool, plan->palette.count);
    const weft_paint *named = weft_painting_palette(plan, draft->design, draft->scratch);
    if (!sets || !selected || weft_pool_error(draft->scratch))
        return false;
    for (weft_cell cell = 0; cell < count; cell++) {
        uint32_t entry = cells[cell];
        if (entry == WEFT_NONE)
            continue;
        if (!selected[entry] &&
            !select_poses(draft, class_of(plan->palette.items[entry], named[entry].name, legend),
                          sets + entry * words))
            return weft_painting_locate(plan, cell, &draft->error);
        selected[entry] = true;
        if (weft_bits_next(sets + entry * words, words, 0) == WEFT_NONE)
            cells[cell] = WEFT_NONE;
    }
    *def = (weft_paint_def){.cells = cells, .sets = sets, .set_count = plan->palette.count};
    return true;
}

static bool match_classes(weft_draft *draft, const weft_painting *plan, const char *layer,
                          weft_names legend, weft_paint_def *def) {
    uint32_t index = 0;
    return weft_painting_check_size(plan, weft_topology_size(draft->design->topology),
                                    &draft->error) &&
           weft_painting_layer(plan, layer, "classes", &index, &draft->error) &&
           paint_classes(draft, plan, index, legend, def);
}

bool weft_draft_read_classes(weft_draft *draft, const char *path, const char *layer,
                             weft_names legend, weft_paint_def *def) {
    weft_painting *plan = load(draft, path);
    bool matched = plan && match_classes(draft, plan, layer, legend, def);
    weft_painting_discard(plan);
    return matched;
}

bool weft_draft_add_classes(weft_draft *draft) {
    if (!draft->overrides.classes)
        return true;
    weft_painting *plan = load(draft, draft->overrides.classes);
    weft_paint_def def = {0};
    bool added = plan && match_classes(draft, plan, NULL, NULL, &def) &&
                 add_paint(draft, &def, "class", plan->origin);
    weft_painting_discard(plan);
    return added;
}
