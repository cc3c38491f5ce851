// What painted maps do to a builder: a mask cuts holes, a fill is kept, and classes limit cells.
#include <string.h>

#include <weft/bits.h>

#include "painting.h"
#include "sources.h"
#include "spelling.h"

weft_painting *weft_builder_load_painting(weft_builder *builder, const char *path) {
    if (!builder->sources || !builder->sources->painting) {
        weft_error_set(&builder->error, WEFT_ERROR_INPUT, "this program cannot read other files");
        return NULL;
    }
    weft_painting *painting = builder->sources->painting(builder, path);
    if (!painting || builder->grid == WEFT_GRID_CUBE || weft_painting_flatten(painting))
        return painting;
    weft_pool_ok(painting->pool, &builder->error);
    weft_painting_discard(painting);
    return NULL;
}

// What people use for "nothing here" in a text, a spreadsheet and a picture.
static bool means_nothing(const char *name) {
    return weft_is_among(name, WEFT_NAMES(" ", ".", "?", "0", "#000000"));
}

bool weft_builder_set_mask(weft_builder *builder, weft_pool *pool, uint32_t *cells,
                           weft_point size) {
    static const weft_paint hole_and_cell[] = {{.name = "0"}, {.name = "1"}};
    weft_painting mask = {.origin = "mask", .size = size};
    mask.cells.items = cells;
    mask.palette.items =
        weft_copy(pool, hole_and_cell, WEFT_LENGTH(hole_and_cell), sizeof *hole_and_cell);
    builder->inline_mask = weft_copy(pool, &mask, 1, sizeof mask);
    return !weft_pool_error(pool);
}

static const bool *holes_of(weft_builder *builder, const weft_painting *mask, weft_point size) {
    uint32_t layer = 0;
    const char *name = builder->overrides.mask ? NULL : builder->mask_layer;
    if (!weft_painting_check_size(mask, size, &builder->error) ||
        !weft_painting_layer(mask, name, "mask", &layer, &builder->error))
        return NULL;
    size_t count = weft_painting_cell_count(mask);
    bool *holes = WEFT_NEW(builder->scratch, bool, count);
    for (size_t cell = 0; holes && cell < count; cell++) {
        uint32_t entry = mask->cells.items[layer * count + cell];
        holes[cell] = entry == WEFT_NONE || means_nothing(mask->palette.items[entry].name);
    }
    return holes;
}

// Without a size of its own, the map takes that of its classes.
static bool size_by_classes(weft_builder *builder, weft_point *size) {
    weft_painting *classes = weft_builder_load_painting(builder, builder->overrides.classes);
    if (classes)
        *size = classes->size;
    weft_painting_discard(classes);
    return classes != NULL;
}

static bool choose_size(weft_builder *builder, const weft_painting *mask, weft_point *size) {
    const weft_painting *painted = builder->design->fill ? builder->design->fill : mask;
    bool cubes = builder->grid == WEFT_GRID_CUBE;
    weft_point given = builder->overrides.size;
    *size =
        (weft_point){(int32_t)builder->width, (int32_t)builder->height, (int32_t)builder->depth};
    if (!cubes)
        size->z = 1;
    if (given.x != 0 || given.y != 0)
        *size = (weft_point){given.x, given.y, given.z ? given.z : size->z};
    else if (painted)
        *size = painted->size;
    else if (builder->overrides.classes && !size_by_classes(builder, size))
        return false;
    return (size->x > 0 && size->y > 0 && (cubes || size->z == 1)) ||
           weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                          "these tiles make flat maps, so the size must be a width and a height, "
                          "each 1 or more");
}

static bool make_topology(weft_builder *builder, const weft_painting *mask) {
    const weft_painting *painted =
        builder->overrides.verified ? builder->overrides.verified : builder->design->fill;
    weft_topology_def def = {
        .grid = builder->grid, .wrap = builder->wrap, .stagger_even = builder->stagger_even};
    if (painted && painted->stagger_even != WEFT_UNSET && weft_grid_is_hex(builder->grid))
        def.stagger_even = painted->stagger_even == WEFT_ON;
    const char *wrap = builder->overrides.wrap;
    if (!choose_size(builder, mask, &def.size) ||
        (wrap && !weft_parse_wrap(wrap, &def.wrap, &builder->error)))
        return false;
    def.holes = mask ? holes_of(builder, mask, def.size) : NULL;
    if (!mask || def.holes)
        builder->design->topology =
            weft_topology_new(&def, weft_pool_allocator(builder->pool), &builder->error);
    return builder->design->topology != NULL;
}

static bool is_redoing(const weft_overrides *given) {
    return given->redo_size.x != 0 || given->redo_count > 0;
}

bool weft_builder_make_topology(weft_builder *builder) {
    const weft_overrides *given = &builder->overrides;
    weft_design *design = builder->design;
    if (!given->redo && given->redo_count > 0)
        return weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                              "redo_count is %u, but redo is NULL", given->redo_count);
    if (is_redoing(given) && !given->fill)
        return weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                              "there is no map to redo a part of; name it with --fill");
    if (given->layer && !given->fill && !given->verifying && !weft_has_editor_sample(design))
        return weft_error_set(
            &builder->error, WEFT_ERROR_INPUT,
            "a layer is part of a Tiled map to learn from or to fill, and there is none here");
    design->fill_layer = given->layer ? weft_copy_text(builder->pool, given->layer) : NULL;
    design->fill = given->fill ? weft_builder_load_painting(builder, given->fill) : NULL;
    if (given->fill && !design->fill)
        return false;
    if (design->fill && !weft_painting_fit(design->fill, given->size))
        return weft_pool_ok(design->fill->pool, &builder->error);
    const char *path = given->mask ? given->mask : builder->mask;
    weft_painting *mask = path ? weft_builder_load_painting(builder, path) : NULL;
    bool made = (mask || !path) && make_topology(builder, path ? mask : builder->inline_mask);
    weft_painting_discard(mask);
    return made;
}

// `kind` and `origin` are for the label: "the class in plan.txt".
static bool add_paint(weft_builder *builder, const weft_paint_def *def, const char *kind,
                      const char *origin) {
    weft_model *model = weft_map_model(builder->design->map);
    const char *label = weft_print_text(builder->scratch, "the %s in %s", kind, origin);
    weft_model_set_label(model, weft_map_paint(builder->design->map, def), label ? label : kind);
    return weft_builder_map_ok(builder);
}

// Makes a negative start count from the far side. Returns whether the stretch is on the map.
static bool place_stretch(int32_t *start, int32_t length, int32_t whole) {
    *start += *start < 0 ? whole : 0;
    return *start >= 0 && length >= 0 && length <= whole - *start;
}

static bool clear_area(weft_builder *builder, weft_area area, bool *kept) {
    const weft_topology *topology = builder->design->topology;
    weft_point at = area.at, size = area.size, whole = weft_topology_size(topology);
    size.z = size.z ? size.z : whole.z - WEFT_MAX(at.z, 0);
    char name[WEFT_POINT_NAME_SIZE];
    if (!place_stretch(&at.x, size.x, whole.x) || !place_stretch(&at.y, size.y, whole.y) ||
        !place_stretch(&at.z, size.z, whole.z))
        return weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                              "the part to redo at %d,%d leaves the %s map", area.at.x, area.at.y,
                              weft_name_size(whole, name));
    for (weft_cell cell = 0; cell < weft_topology_cell_count(topology); cell++) {
        weft_point own = weft_topology_point(topology, cell);
        kept[cell] &= own.x < at.x || own.x >= at.x + size.x || own.y < at.y ||
                      own.y >= at.y + size.y || own.z < at.z || own.z >= at.z + size.z;
    }
    return true;
}

static const bool *cells_kept(weft_builder *builder) {
    const weft_overrides *given = &builder->overrides;
    size_t count = weft_topology_cell_count(builder->design->topology);
    bool *kept = WEFT_NEW(builder->pool, bool, count);
    for (size_t cell = 0; kept && cell < count; cell++)
        kept[cell] = true;
    bool cleared = kept && clear_area(builder, (weft_area){given->redo_at, given->redo_size}, kept);
    for (uint32_t k = 0; cleared && k < given->redo_count; k++)
        cleared = clear_area(builder, given->redo[k], kept);
    return cleared ? kept : NULL;
}

bool weft_builder_add_fill(weft_builder *builder) {
    weft_design *design = builder->design;
    weft_paint_def def = {0};
    if (!builder->overrides.fill)
        return true;
    design->kept = cells_kept(builder);
    if (!design->kept)
        return false;
    if (!weft_match_painting(design->fill, design, design->kept, is_redoing(&builder->overrides),
                             builder->scratch, &def))
        return weft_pool_ok(builder->scratch, &builder->error);
    return add_paint(builder, &def, "paint", design->fill->origin);
}

weft_names weft_find_in_legend(const weft_legend_entry *legend, const char *painted) {
    for (; legend && legend->painted; legend++)
        if (strcmp(legend->painted, painted) == 0 ||
            (painted[0] == '#' && weft_same_word(legend->painted, painted)))
            return legend->tiles;
    return NULL;
}

static bool select_poses(weft_builder *builder, weft_names tiles, uint64_t *set) {
    const weft_rules *rules = builder->design->rules;
    uint64_t values[2 * WEFT_MAX_TILES / 64]; // patterns, and a stand-in for each tile
    if (!weft_rules_select(rules, tiles, values, &builder->error))
        return false;
    WEFT_EACH_BIT (value, values, weft_bits_words(weft_rules_value_count(rules)))
        weft_bits_add(set, weft_rules_value_pose(rules, value));
    return true;
}

// A legend has the painting's own names; `name` is the design's. The set stays empty if the paint
// only means that nothing is painted.
static bool select_class(weft_builder *builder, weft_paint paint, const char *name,
                         weft_class_options options, uint64_t *set) {
    const char *const own[] = {paint.class_name ? paint.class_name : name, NULL};
    weft_names listed = weft_find_in_legend(options.legend, paint.name),
               tiles = listed ? listed : own;
    weft_error untouched = builder->error;
    if (select_poses(builder, tiles, set))
        return true;
    if (!(tiles[0] && !tiles[1] && means_nothing(tiles[0])) && (listed || !options.fallback))
        return false;
    builder->error = untouched;
    return true;
}

// There is a set for each entry of the plan's palette, and then one for the fallback.
static bool paint_classes(weft_builder *builder, const weft_painting *plan, uint32_t layer,
                          weft_class_options options, weft_paint_def *def) {
    size_t words = weft_bits_words(weft_rules_pose_count(builder->design->rules));
    size_t count = weft_painting_cell_count(plan), entries = plan->palette.count;
    uint32_t *cells =
        weft_copy(builder->scratch, plan->cells.items + layer * count, count, sizeof *cells);
    uint64_t *sets = WEFT_NEW(builder->scratch, uint64_t, (entries + 1) * words);
    bool *selected = WEFT_NEW(builder->scratch, bool, entries);
    const weft_paint *named = weft_painting_palette(plan, builder->design, builder->scratch);
    if (!sets || !selected || weft_pool_error(builder->scratch))
        return false;
    if (options.fallback && !select_poses(builder, options.fallback, sets + entries * words))
        return weft_error_prefix(&builder->error, "default");
    for (weft_cell cell = 0; cell < count; cell++) {
        uint32_t entry = cells[cell];
        if (entry != WEFT_NONE && !selected[entry]) {
            if (!select_class(builder, plan->palette.items[entry], named[entry].name, options,
                              sets + entry * words))
                return weft_painting_locate(plan, cell, &builder->error);
            selected[entry] = true;
        }
        if (entry == WEFT_NONE || weft_bits_next(sets + entry * words, words, 0) == WEFT_NONE)
            cells[cell] = options.fallback ? (uint32_t)entries : WEFT_NONE;
    }
    *def = (weft_paint_def){
        .cells = cells, .sets = sets, .set_count = entries + (options.fallback != NULL)};
    return true;
}

static bool match_classes(weft_builder *builder, const weft_painting *plan,
                          weft_class_options options, weft_paint_def *def) {
    uint32_t index = 0;
    return weft_painting_check_size(plan, weft_topology_size(builder->design->topology),
                                    &builder->error) &&
           weft_painting_layer(plan, options.layer, "classes", &index, &builder->error) &&
           paint_classes(builder, plan, index, options, def);
}

bool weft_builder_read_classes(weft_builder *builder, const char *path, weft_class_options options,
                               weft_paint_def *def) {
    weft_painting *plan = weft_builder_load_painting(builder, path);
    bool matched = plan && match_classes(builder, plan, options, def);
    weft_painting_discard(plan);
    return matched;
}

bool weft_builder_add_classes(weft_builder *builder) {
    if (!builder->overrides.classes)
        return true;
    weft_painting *plan = weft_builder_load_painting(builder, builder->overrides.classes);
    weft_paint_def def = {0};
    bool added = plan && match_classes(builder, plan, (weft_class_options){0}, &def) &&
                 add_paint(builder, &def, "class", plan->origin);
    weft_painting_discard(plan);
    return added;
}
