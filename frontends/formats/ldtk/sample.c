// Learns from the levels of an LDtk project. All that the layers have on one cell makes one tile.
#include "../../model/design/art.h"
#include "ldtk.h"

typedef struct learner {
    weft_builder *builder;
    ldtk_project project;
    ldtk_sheets sheets;
    bool has_tiles;        // and not only IntGrid values
    weft_catalog pictures; // by path: its place in `images`
    WEFT_ARRAY(const weft_image *) images;
    // Of the level that is being learnt:
    weft_painting painting;
    ldtk_looks looks;
    weft_color background;
} learner;

static void choose_sheets(learner *job, const char *name) {
    weft_json *json = &job->project.json;
    ldtk_sheets all = weft_ldtk_sheets(&job->project);
    weft_suggestion suggestion = {.word = name ? name : ""};
    weft_error error;
    WEFT_EACH (each, all) {
        weft_suggest(&suggestion, each->name);
        if (each->is_painted && (name ? weft_same_word(each->name, name)
                                      : each->visible && !weft_is_plan_layer(each->name)))
            (void)WEFT_PUSH(json->pool, job->sheets, *each);
    }
    if (name && !(suggestion.nearest && suggestion.distance == 0) &&
        !weft_error_unknown(&error, "IntGrid or tile layer", &suggestion))
        weft_json_blame(json, NULL, &error);
    if (job->sheets.count == 0)
        weft_json_fail(json, NULL, "nothing is painted on %s, so there is nothing to learn",
                       name ? "that layer" : "its visible IntGrid and tile layers");
    const ldtk_sheet *first = job->sheets.items;
    WEFT_EACH (each, job->sheets)
        if (each->grid != first->grid)
            weft_json_fail(json, NULL,
                           "the layers \"%s\" and \"%s\" have grids of %d and %d pixels; choose "
                           "one with --layer",
                           first->name, each->name, (int)first->grid, (int)each->grid);
}

static weft_color read_color(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(weft_json_get(object, key));
    weft_color color;
    return text && weft_parse_color(text, &color, NULL) ? color : (weft_color){0};
}

// `*picture` stays NULL for an Aseprite file and for LDtk's own icons, which weft cannot draw.
static bool load_picture(learner *job, const cJSON *tileset, const weft_image **picture) {
    weft_builder *builder = job->builder;
    const char *name = cJSON_GetStringValue(weft_json_get(tileset, "relPath"));
    if (!name ||
        !weft_has_extension(name, weft_loader_of(builder)->picture_format(name)->extension))
        return true;
    const char *path = weft_join_path(builder->scratch, job->project.path, name);
    uint32_t *number = path ? weft_catalog_at(&job->pictures, path, strlen(path)) : NULL;
    if (number && *number == WEFT_NONE) {
        const weft_image *image = builder->sources->image(builder, path);
        if (!image || !WEFT_PUSH(builder->scratch, job->images, image))
            return false;
        *number = (uint32_t)job->images.count - 1;
    }
    *picture = number ? job->images.items[*number] : NULL;
    return number != NULL;
}

static bool draw_tile(learner *job, const weft_image *canvas, uint32_t entry, weft_pose pose) {
    const cJSON *tileset = job->looks.items[entry].tileset;
    const weft_image *picture = NULL;
    weft_point corner;
    uint32_t side =
        (uint32_t)weft_ldtk_number(&job->project, tileset, "tileGridSize", 1, INT16_MAX);
    if (!load_picture(job, tileset, &picture))
        return false;
    if (!picture ||
        !weft_ldtk_find_tile(&job->project, tileset, job->painting.palette.items[entry].gid - 1,
                             &corner) ||
        (uint32_t)corner.x + side > picture->width || (uint32_t)corner.y + side > picture->height)
        return true;
    const weft_image *art = weft_image_cut(job->builder->scratch, picture, (uint32_t)corner.x,
                                           (uint32_t)corner.y, side, side);
    art = art ? weft_image_posed(job->builder->scratch, art, WEFT_GRID_SQUARE, pose) : NULL;
    if (art)
        weft_image_lay(canvas, art, 0, 0);
    return art != NULL;
}

static weft_pose pose_of(const learner *job, uint32_t entry, bool mirrored) {
    weft_paint paint = job->painting.palette.items[entry];
    return weft_grid_move_pose(WEFT_GRID_SQUARE, (weft_pose){0, paint.turns, paint.mirrored},
                               (weft_pose){.mirrored = mirrored && paint.gid});
}

// A value covers all that is beneath it with its colour.
static bool draw_stack(learner *job, const uint32_t *entries, bool mirrored, weft_look *look) {
    weft_builder *builder = job->builder;
    weft_color color = job->background;
    size_t lowest = 0;
    for (size_t k = 0; k < job->sheets.count; k++)
        if (entries[k] != WEFT_NONE && job->looks.items[entries[k]].value) {
            color = read_color(job->looks.items[entries[k]].value, "color");
            lowest = k + 1;
        }
    look->color = weft_copy(builder->pool, &color, 1, sizeof color);
    if (!job->has_tiles)
        return look->color != NULL;
    weft_image size = {(uint32_t)job->sheets.items->grid, (uint32_t)job->sheets.items->grid, NULL};
    look->image = weft_builder_count_art(builder, &size)
                      ? weft_image_new(builder->pool, size.width, size.height)
                      : NULL;
    for (size_t k = 0; look->image && k < (size_t)size.width * size.height; k++)
        look->image->pixels[k] = color;
    for (size_t k = lowest; look->image && k < job->sheets.count; k++)
        if (entries[k] != WEFT_NONE &&
            !draw_tile(job, look->image, entries[k], pose_of(job, entries[k], mirrored)))
            return false;
    return look->image != NULL;
}

static weft_tile add_stack(learner *job, const uint32_t *entries, bool mirrored) {
    weft_builder *builder = job->builder;
    weft_pool *pool = builder->pool;
    size_t count = job->sheets.count;
    weft_stack stack = {WEFT_NEW(pool, const char *, count), WEFT_NEW(pool, const char *, count)};
    for (size_t k = 0; k < count && !weft_pool_error(pool); k++)
        if (entries[k] != WEFT_NONE &&
            (stack.names[k] = weft_copy_text(pool, job->painting.palette.items[entries[k]].name)))
            stack.posed_names[k] = weft_name_pose(pool, stack.names[k], WEFT_GRID_SQUARE,
                                                  pose_of(job, entries[k], mirrored));
    const char *name =
        weft_pool_error(pool) ? NULL : weft_name_stack(pool, stack.posed_names, count);
    weft_tile tile = name ? weft_tileset_find(builder->tileset, name) : WEFT_NONE;
    weft_look look = {0};
    if (!name || tile != WEFT_NONE || !draw_stack(job, entries, mirrored, &look))
        return tile;
    tile = weft_builder_add_tile(builder, &(weft_tile_def){.name = name}, look);
    for (size_t k = 0; tile != WEFT_NONE && k < count; k++)
        if (stack.names[k] && strcmp(name, stack.names[k]) != 0)
            weft_builder_add_tag(builder, tile, stack.names[k]);
    return tile != WEFT_NONE && WEFT_PUSH(pool, builder->design->stacks, stack) ? tile : WEFT_NONE;
}

static bool learn_cells(learner *job, weft_sample_options options, bool mirrored) {
    size_t count = weft_painting_cell_count(&job->painting), width = (size_t)job->painting.size.x;
    weft_tile *cells = WEFT_NEW(job->painting.pool, weft_tile, count);
    weft_catalog known = {.pool = job->painting.pool};
    for (size_t cell = 0; cells && cell < count; cell++) {
        uint32_t entries[WEFT_MOST_LAYERS] = {0};
        for (size_t k = 0; k < job->sheets.count; k++)
            entries[k] =
                job->painting.cells
                    .items[k * count + (mirrored ? cell + width - 1 - 2 * (cell % width) : cell)];
        uint32_t *tile = weft_catalog_at(&known, entries, job->sheets.count * sizeof *entries);
        if (!tile ||
            (*tile == WEFT_NONE && (*tile = add_stack(job, entries, mirrored)) == WEFT_NONE))
            return false;
        cells[cell] = *tile;
    }
    weft_sample_def sample = {cells, (uint32_t)width, .height = (uint32_t)job->painting.size.y};
    return cells && weft_learn_sample(job->builder, sample, options);
}

// Tiles have art, so the level's mirror image is a sample of its own.
static bool learn_images(learner *job, weft_sample_options options) {
    for (uint32_t image = 0; image < 2; image++)
        if (options.images >> image & 1 &&
            !learn_cells(job, weft_options_of_image(options, image), image == 1))
            return false;
    return true;
}

// A level that nobody has painted yet would only teach emptiness.
static bool learn_level(learner *job, const cJSON *level, weft_sample_options options) {
    weft_error *error = &job->builder->error;
    job->painting = (weft_painting){.pool = weft_pool_new(weft_pool_allocator(job->builder->pool))};
    job->background = read_color(level, "__bgColor");
    if (job->painting.pool)
        job->looks = weft_ldtk_paint(&job->project, level, &job->sheets, &job->painting);
    bool learnt = weft_pool_ok(job->painting.pool, error) && weft_json_ok(&job->project.json);
    if (learnt && job->painting.palette.count > 0)
        learnt = job->has_tiles ? learn_images(job, options) : learn_cells(job, options, false);
    weft_pool_free(job->painting.pool);
    return learnt || weft_error_prefix(error, "level \"%s\"",
                                       weft_ldtk_text(&job->project, level, "identifier"));
}

static bool join_design(learner *job) {
    weft_builder *builder = job->builder;
    weft_design *design = builder->design;
    if (builder->looks.count > 0 && (!design->ldtk || design->layers.count != job->sheets.count))
        return weft_error_set(
            &builder->error, WEFT_ERROR_INPUT,
            "samples that are learnt together must all be LDtk levels, painted on the same layers");
    for (size_t k = 0; k < job->sheets.count; k++) {
        const cJSON *each = NULL;
        cJSON_ArrayForEach (each, weft_ldtk_definitions(&job->project, "layers"))
            job->has_tiles |= weft_ldtk_is(each, "Tiles") &&
                              strcmp(weft_ldtk_text(&job->project, each, "identifier"),
                                     job->sheets.items[k].name) == 0;
        if (!design->ldtk)
            (void)WEFT_PUSH(
                builder->pool, design->layers,
                (weft_layer_name){weft_copy_text(builder->pool, job->sheets.items[k].name),
                                  job->sheets.items[k].visible});
    }
    for (size_t k = 0; k < job->project.inputs.count; k++)
        if (!weft_builder_add_input(builder, job->project.inputs.items[k]))
            return false;
    design->ldtk =
        design->ldtk ? design->ldtk
                     : weft_ldtk_keep(&job->project, weft_loader_of(builder)->files, builder->pool);
    return design->ldtk && weft_builder_set_grid(builder, WEFT_GRID_SQUARE);
}

static bool learn_levels(learner *job, weft_sample_options options) {
    weft_builder *builder = job->builder;
    choose_sheets(job, builder->overrides.layer ? builder->overrides.layer : options.layer);
    if (!weft_json_ok(&job->project.json) || !join_design(job) ||
        !weft_complete_sample_options(
            builder, (weft_sample_options){.pattern = job->has_tiles ? 2 : 3, .images = 1},
            &options))
        return false;
    if (job->has_tiles && options.images > 3)
        return weft_error_set(
            &builder->error, WEFT_ERROR_INPUT,
            "LDtk cannot turn tiles, so they cannot be learnt turned; use --symmetry mirror");
    for (size_t k = job->project.first; k < job->project.end; k++)
        if (!learn_level(job, job->project.levels.items[k].item, options))
            return false;
    return true;
}

bool weft_read_ldtk_sample(weft_builder *builder, const char *path, weft_sample_options options) {
    learner job = {builder, .pictures = {.pool = builder->scratch}};
    bool learnt = weft_ldtk_load(&job.project, weft_loader_of(builder)->files, path,
                                 weft_pool_allocator(builder->pool)) &&
                  learn_levels(&job, options);
    return weft_json_close(&job.project.json, &builder->error) && learnt;
}
