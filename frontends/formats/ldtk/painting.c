// A level of an LDtk project as a painting: its IntGrid values, its tiles and its entities.
#include "ldtk.h"

typedef struct painter {
    ldtk_project *project;
    weft_painting *painting;
    weft_catalog entries;
    ldtk_looks looks;
} painter;

static const cJSON *layers_of(const cJSON *level) {
    return weft_json_get(level, "layerInstances");
}

static const cJSON *find_layer(ldtk_project *project, const cJSON *level, const char *name) {
    WEFT_EACH_ITEM (&project->json, layer, layers_of(level))
        if (strcmp(weft_ldtk_text(project, layer, "__identifier"), name) == 0)
            return layer;
    return NULL;
}

// The cells of a layer, or none if they are beyond the limit.
static weft_point measure(ldtk_project *project, const cJSON *level, int32_t grid) {
    weft_point size = weft_ldtk_size(project, level, grid);
    if ((int64_t)size.x * size.y > WEFT_MAX_PAINTED_CELLS)
        weft_pool_fail(project->json.pool, WEFT_ERROR_LIMIT,
                       "a level has more than the limit of %u cells", WEFT_MAX_PAINTED_CELLS);
    return weft_json_ok(&project->json) ? size : (weft_point){0};
}

// An entity's pivot on the right or at the bottom lies on the border of the next cell.
weft_cell weft_ldtk_cell_of(ldtk_project *project, const cJSON *item, int32_t grid,
                            weft_point size) {
    const cJSON *pivot = weft_json_get(item, "__pivot");
    int32_t at[2] = {0};
    weft_json_integers(&project->json, weft_json_need(&project->json, item, "px"), "[x, y]", at, 2);
    int64_t x = (int64_t)at[0] - (cJSON_GetNumberValue(cJSON_GetArrayItem(pivot, 0)) >= 1),
            y = (int64_t)at[1] - (cJSON_GetNumberValue(cJSON_GetArrayItem(pivot, 1)) >= 1);
    return x < 0 || y < 0 || x / grid >= size.x || y / grid >= size.y
               ? WEFT_NONE
               : (weft_cell)(y / grid * size.x + x / grid);
}

// How many tiles the fullest cell has, or for an IntGrid whether any has a value.
static uint32_t tallest_stack(ldtk_project *project, const cJSON *level, const cJSON *layer,
                              int32_t grid) {
    weft_catalog heights = {.pool = project->json.pool};
    weft_point size = measure(project, level, grid);
    uint32_t tallest = 0;
    WEFT_EACH_ITEM (&project->json, value, weft_json_get(layer, "intGridCsv"))
        tallest |= value->valueint > 0;
    WEFT_EACH_ITEM (&project->json, tile, weft_json_get(layer, "gridTiles")) {
        uint32_t *top =
            weft_catalog_at(&heights, &(weft_cell){weft_ldtk_cell_of(project, tile, grid, size)},
                            sizeof(weft_cell));
        if (top && ++*top >= tallest)
            tallest = *top + 1;
    }
    return tallest;
}

static void add_sheets(ldtk_project *project, const cJSON *definition, ldtk_sheets *sheets) {
    ldtk_sheet sheet = {weft_ldtk_text(project, definition, "identifier"),
                        .grid = weft_ldtk_number(project, definition, "gridSize", 1, INT16_MAX)};
    uint32_t tallest = 0;
    for (size_t k = project->first; k < project->end; k++) {
        const cJSON *level = project->levels.items[k].item,
                    *layer = find_layer(project, level, sheet.name);
        uint32_t own = layer ? tallest_stack(project, level, layer, sheet.grid) : 0;
        tallest = WEFT_MAX(tallest, own);
        sheet.visible |= layer && !cJSON_IsFalse(weft_json_get(layer, "visible"));
    }
    sheet.is_painted = tallest > 0;
    for (; sheet.height < WEFT_MAX(tallest, 1) && sheets->count <= WEFT_MOST_LAYERS; sheet.height++)
        (void)WEFT_PUSH(project->json.pool, *sheets, sheet);
}

ldtk_sheets weft_ldtk_sheets(ldtk_project *project) {
    const cJSON *list = weft_ldtk_definitions(project, "layers");
    ldtk_sheets sheets = {0};
    // LDtk lists the top layer first, and cJSON links the first item back to the last.
    for (const cJSON *each = list->child ? list->child->prev : NULL; each;
         each = each == list->child ? NULL : each->prev)
        if (weft_ldtk_is(each, "IntGrid") || weft_ldtk_is(each, "Tiles"))
            add_sheets(project, each, &sheets);
    if (sheets.count > WEFT_MOST_LAYERS)
        weft_pool_fail(project->json.pool, WEFT_ERROR_LIMIT,
                       "it has more than %d layers of values and tiles, counting stacked tiles",
                       WEFT_MOST_LAYERS);
    if (sheets.count == 0)
        weft_json_fail(&project->json, NULL, "it has no IntGrid or tile layer");
    return sheets;
}

int32_t weft_ldtk_usual_grid(const ldtk_sheets *sheets) {
    size_t most = 0;
    int32_t usual = 1;
    WEFT_EACH (each, *sheets) {
        size_t count = 0;
        for (size_t k = 0; k < sheets->count; k++)
            count += sheets->items[k].grid == each->grid && sheets->items[k].height == 0;
        usual = count > most ? each->grid : usual;
        most = WEFT_MAX(most, count);
    }
    return usual;
}

// The entry for a value or a tile of a definition, or WEFT_NONE if it is new or out of memory.
static uint32_t *entry_of(painter *job, const cJSON *definition, int64_t number) {
    int64_t key[] = {(int64_t)(intptr_t)definition, number};
    return weft_catalog_at(&job->entries, key, sizeof key);
}

static uint32_t add_entry(painter *job, const char *name, weft_paint paint, ldtk_look look) {
    paint.name = weft_copy_text(job->painting->pool, name ? name : "");
    return WEFT_PUSH(job->project->json.pool, job->looks, look)
               ? weft_painting_add(job->painting, paint)
               : WEFT_NONE;
}

static uint32_t add_value(painter *job, const cJSON *layer, const cJSON *definition,
                          const cJSON *cell) {
    ldtk_project *project = job->project;
    WEFT_EACH_ITEM (&project->json, value, weft_json_get(definition, "intGridValues"))
        if (weft_ldtk_number(project, value, "value", 1, INT32_MAX) == cell->valueint)
            return add_entry(job, weft_ldtk_value_name(project, layer, value), (weft_paint){0},
                             (ldtk_look){value, NULL});
    weft_json_fail(&project->json, cell, "the layer defines no value %d", cell->valueint);
    return WEFT_NONE;
}

static void paint_values(painter *job, const cJSON *layer, uint32_t *cells) {
    weft_json *json = &job->project->json;
    const cJSON *list = weft_json_need(json, layer, "intGridCsv"),
                *definition = weft_ldtk_definition(job->project, "layers", layer, "layerDefUid");
    if ((size_t)cJSON_GetArraySize(list) != weft_painting_cell_count(job->painting))
        weft_json_fail(json, list, "expected a value for each of the level's %zu cells",
                       weft_painting_cell_count(job->painting));
    WEFT_EACH_ITEM (json, cell, list) {
        int64_t number = weft_json_integer(json, cell, 0, INT32_MAX, 0);
        uint32_t *entry = number > 0 ? entry_of(job, definition, number) : NULL;
        if (entry && *entry == WEFT_NONE)
            *entry = add_value(job, layer, definition, cell);
        *cells++ = entry ? *entry : WEFT_NONE;
    }
}

static uint32_t tile_entry(painter *job, const cJSON *tileset, const cJSON *tile) {
    ldtk_project *project = job->project;
    int32_t id = weft_ldtk_number(project, tile, "t", 0, INT32_MAX),
            flips = weft_ldtk_number(project, tile, "f", 0, FLIP_X | FLIP_Y);
    uint32_t *entry = entry_of(job, tileset, 4 * (int64_t)id + flips);
    weft_pose pose = weft_ldtk_pose(flips);
    if (entry && *entry == WEFT_NONE)
        *entry = add_entry(
            job,
            weft_print_text(project->json.pool, "%s:%d",
                            weft_ldtk_text(project, tileset, "identifier"), (int)id),
            (weft_paint){.turns = pose.turns, .mirrored = pose.mirrored, .gid = (uint32_t)id + 1},
            (ldtk_look){NULL, tileset});
    return entry ? *entry : WEFT_NONE;
}

static void paint_tiles(painter *job, const cJSON *layer, ldtk_sheet sheet, uint32_t *cells) {
    ldtk_project *project = job->project;
    const cJSON *tileset = weft_ldtk_definition(project, "tilesets", layer, "__tilesetDefUid");
    uint8_t *heights =
        WEFT_NEW(project->json.pool, uint8_t, weft_painting_cell_count(job->painting));
    WEFT_EACH_ITEM (&project->json, tile, weft_json_need(&project->json, layer, "gridTiles")) {
        weft_cell cell = weft_ldtk_cell_of(project, tile, sheet.grid, job->painting->size);
        if (!tileset)
            weft_json_fail(&project->json, layer, "it has tiles, but no tileset");
        else if (cell != WEFT_NONE && heights[cell]++ == sheet.height)
            cells[cell] = tile_entry(job, tileset, tile);
    }
    weft_release(project->json.pool, heights);
}

ldtk_looks weft_ldtk_paint(ldtk_project *project, const cJSON *level, const ldtk_sheets *sheets,
                           weft_painting *painting) {
    painter job = {project, painting, {.pool = project->json.pool}, {0}};
    painting->size = measure(project, level, sheets->items->grid);
    size_t count = weft_painting_cell_count(painting);
    if (count * sheets->count > WEFT_MAX_PAINTED_CELLS)
        weft_pool_fail(project->json.pool, WEFT_ERROR_LIMIT,
                       "a level has more than the limit of %u cells, counting each layer",
                       WEFT_MAX_PAINTED_CELLS);
    if (!weft_json_ok(&project->json) ||
        !WEFT_RESERVE(painting->pool, painting->cells, count * sheets->count))
        return job.looks;
    painting->cells.count = count * sheets->count;
    memset(painting->cells.items, 0xff, painting->cells.count * sizeof *painting->cells.items);
    for (size_t k = 0; k < sheets->count; k++) {
        ldtk_sheet sheet = sheets->items[k];
        const cJSON *layer = find_layer(project, level, sheet.name);
        if (weft_ldtk_is(layer, "IntGrid"))
            paint_values(&job, layer, painting->cells.items + k * count);
        else if (layer)
            paint_tiles(&job, layer, sheet, painting->cells.items + k * count);
        (void)WEFT_PUSH(
            painting->pool, painting->layers,
            (weft_layer_name){weft_copy_text(painting->pool, sheet.name), sheet.visible});
    }
    return job.looks;
}

static void add_entities(ldtk_project *project, const cJSON *level, int32_t grid,
                         weft_painting *painting) {
    WEFT_EACH_ITEM (&project->json, layer, layers_of(level))
        WEFT_EACH_ITEM (&project->json, entity, weft_json_get(layer, "entityInstances")) {
            weft_tile_object placed = {
                weft_ldtk_cell_of(project, entity, grid, painting->size),
                .name = weft_copy_text(painting->pool,
                                       weft_ldtk_text(project, entity, "__identifier"))};
            if (placed.cell == WEFT_NONE)
                continue;
            placed.corner = (weft_point){(int32_t)placed.cell % painting->size.x,
                                         (int32_t)placed.cell / painting->size.x, 0};
            (void)WEFT_PUSH(painting->pool, painting->objects, placed);
        }
}

static void read_level(ldtk_project *project, const weft_file_system *files,
                       weft_painting *painting) {
    const cJSON *level = project->levels.items[project->first].item;
    if (project->end > project->first + 1)
        weft_json_fail(
            &project->json, NULL, "it has %zu levels; name one, as in \"%s#%s\"", project->end,
            project->path,
            weft_ldtk_text(project, project->levels.items[project->end - 1].item, "identifier"));
    ldtk_sheets all = weft_ldtk_sheets(project), usual = {0};
    int32_t grid = weft_ldtk_usual_grid(&all);
    for (size_t k = 0; k < all.count; k++)
        if (all.items[k].grid == grid)
            (void)WEFT_PUSH(project->json.pool, usual, all.items[k]);
    if (!weft_json_ok(&project->json) || !usual.items)
        return;
    weft_ldtk_paint(project, level, &usual, painting);
    add_entities(project, level, grid, painting);
    const char **inputs = WEFT_NEW(painting->pool, const char *, project->inputs.count + 1);
    for (size_t k = 0; inputs && k < project->inputs.count; k++)
        inputs[k] = weft_copy_text(painting->pool, project->inputs.items[k]);
    painting->inputs = inputs;
    painting->blank_tile = WEFT_EMPTY_TILE;
    painting->ldtk = weft_ldtk_keep(project, files, painting->pool);
}

bool weft_read_ldtk_painting(weft_painting *painting, const weft_loader *loader, const char *path,
                             weft_error *error) {
    ldtk_project project;
    if (weft_ldtk_load(&project, loader->files, path, weft_pool_allocator(painting->pool)))
        read_level(&project, loader->files, painting);
    return weft_json_close(&project.json, error);
}
