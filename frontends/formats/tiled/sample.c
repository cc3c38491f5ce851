// Learns from a painted Tiled map. All that its layers have on one cell makes one tile.
#include <string.h>

#include <weft/bits.h>

#include "../../model/design/art.h"
#include "tiled.h"

typedef struct sample_reader {
    weft_builder *builder;
    const weft_tiled_map *map;
    weft_tiled_layer layers[WEFT_MOST_LAYERS];
    uint32_t layer_count;
    weft_catalog known; // by the gids of a cell: its tile
} sample_reader;

static bool is_painted(const weft_tiled_map *map, const weft_tiled_layer *layer) {
    for (size_t cell = 0; cell < (size_t)map->layout.size.x * (size_t)map->layout.size.y; cell++)
        if (layer->gids[cell])
            return true;
    return false;
}

static bool choose_layers(sample_reader *reader, const char *name) {
    weft_error *error = &reader->builder->error;
    weft_suggestion suggestion = {.word = name ? name : ""};
    bool painted = false;
    for (size_t k = 0; k < reader->map->layers.count; k++) {
        const weft_tiled_layer *layer = &reader->map->layers.items[k];
        weft_suggest(&suggestion, layer->name);
        if (name ? !weft_same_word(layer->name, name) || reader->layer_count
                 : !layer->visible || weft_is_plan_layer(layer->name))
            continue;
        if (reader->layer_count == WEFT_MOST_LAYERS)
            return weft_error_set(error, WEFT_ERROR_LIMIT,
                                  "a sample may have at most %d layers; hide some",
                                  WEFT_MOST_LAYERS);
        reader->layers[reader->layer_count++] = *layer;
        painted |= is_painted(reader->map, layer);
    }
    if (name && reader->layer_count == 0)
        return weft_error_unknown(error, "tile layer", &suggestion);
    return painted || weft_error_set(error, WEFT_ERROR_INPUT,
                                     "no tile is painted on %s, so there is nothing to learn",
                                     name ? "that layer" : "its visible layers");
}

static bool join_source(const sample_reader *reader) {
    weft_builder *builder = reader->builder;
    weft_tiled_source *source = weft_tiled_open_source(builder, &reader->map->layout);
    if (!source)
        return false;
    for (size_t k = 0; k < reader->map->sets.count; k++)
        if (!weft_tiled_share_set(builder, reader->map->sets.items[k]))
            return false;
    if (source->layers.count > 0)
        return source->layers.count == reader->layer_count ||
               weft_error_set(&builder->error, WEFT_ERROR_INPUT,
                              "it has %u tile layers, but the first sample has %zu",
                              reader->layer_count, source->layers.count);
    source->sample = reader->map;
    builder->stagger_even = weft_tiled_stagger_even(reader->map);
    for (const weft_tiled_layer *layer = reader->layers;
         layer < reader->layers + reader->layer_count; layer++)
        if (!WEFT_PUSH(builder->pool, source->layers, *layer) ||
            !WEFT_PUSH(builder->pool, builder->design->layers,
                       (weft_layer_name){layer->name, layer->visible}))
            return false;
    return true;
}

// Returns NULL if out of memory.
static const char *name_stack(const sample_reader *reader, const weft_tiled_tile *tiles,
                              weft_stack *stack) {
    weft_pool *pool = reader->builder->pool;
    *stack = (weft_stack){WEFT_NEW(pool, const char *, reader->layer_count),
                          WEFT_NEW(pool, const char *, reader->layer_count)};
    for (uint32_t k = 0; k < reader->layer_count && !weft_pool_error(pool); k++) {
        weft_grid grid = reader->builder->grid;
        stack->names[k] = tiles[k].set ? weft_tiled_name(pool, tiles[k]) : NULL;
        if (stack->names[k])
            stack->posed_names[k] =
                weft_name_pose(pool, stack->names[k], grid, weft_tiled_pose(grid, tiles[k].flags));
    }
    return weft_pool_error(pool) ? NULL
                                 : weft_name_stack(pool, stack->posed_names, reader->layer_count);
}

static weft_tile add_stack(const sample_reader *reader, weft_tiled_tile *tiles) {
    weft_builder *builder = reader->builder;
    weft_stack stack;
    const char *name = name_stack(reader, tiles, &stack);
    weft_tile tile = weft_tileset_find(builder->tileset, name);
    if (!name || tile != WEFT_NONE)
        return tile;
    tile = weft_builder_add_tile(builder, &(weft_tile_def){.name = name}, (weft_look){0});
    if (tile == WEFT_NONE || !WEFT_PUSH(builder->pool, builder->design->stacks, stack))
        return WEFT_NONE;
    for (uint32_t k = 0; k < reader->layer_count; k++) {
        if (tiles[k].set) {
            if (strcmp(name, stack.names[k]) != 0)
                weft_builder_add_tag(builder, tile, stack.names[k]);
            weft_tiled_add_tags(builder, tile, tiles[k]);
            tiles[k].set = weft_tiled_set_named(&builder->design->tiled->sets, tiles[k].set->name);
        }
        (void)WEFT_PUSH(builder->pool, builder->design->tiled->tiles, tiles[k]);
    }
    return weft_pool_ok(builder->pool, &builder->error) && weft_builder_tileset_ok(builder)
               ? tile
               : WEFT_NONE;
}

// The tile of a cell, once the map has been moved.
static weft_tile tile_at(sample_reader *reader, size_t cell, weft_pose move) {
    weft_grid grid = reader->builder->grid;
    uint32_t gids[WEFT_MOST_LAYERS] = {0};
    for (uint32_t k = 0; k < reader->layer_count; k++) {
        gids[k] = reader->layers[k].gids[cell];
        if (gids[k] && (move.turns || move.mirrored))
            gids[k] = (gids[k] & ~WEFT_TILED_FLAGS) |
                      weft_tiled_flags(
                          grid, weft_grid_move_pose(grid, weft_tiled_pose(grid, gids[k]), move));
    }
    uint32_t *tile = weft_catalog_at(&reader->known, gids, reader->layer_count * sizeof *gids);
    if (tile && *tile == WEFT_NONE) {
        weft_tiled_tile tiles[WEFT_MOST_LAYERS] = {0};
        for (uint32_t k = 0; k < reader->layer_count; k++)
            tiles[k] = weft_tiled_tile_of(reader->map, gids[k]);
        *tile = add_stack(reader, tiles);
    }
    return tile ? *tile : WEFT_NONE;
}

// The tiles of a mirrored or turned sample must be flipped with it, so each image is a sample.
static bool learn_image(sample_reader *reader, weft_sample_options options, uint32_t image) {
    weft_pose move = weft_move_of_image(image);
    weft_image drawn = {(uint32_t)reader->map->layout.size.x, (uint32_t)reader->map->layout.size.y,
                        NULL};
    weft_tile *cells =
        WEFT_NEW(reader->builder->scratch, weft_tile, (size_t)drawn.width * drawn.height);
    weft_sample_def sample = {.cells = cells,
                              .width = move.turns % 2 ? drawn.height : drawn.width,
                              .height = move.turns % 2 ? drawn.width : drawn.height,
                              .stagger_even = weft_tiled_stagger_even(reader->map)};
    for (uint32_t cell = 0; cells && cell < drawn.width * drawn.height; cell++) {
        cells[cell] = tile_at(
            reader, weft_posed_source(&drawn, move, cell % sample.width, cell / sample.width),
            move);
        if (cells[cell] == WEFT_NONE)
            return false;
    }
    bool learnt =
        cells && weft_learn_sample(reader->builder, sample, weft_options_of_image(options, image));
    weft_release(reader->builder->scratch, cells);
    return learnt;
}

static bool check_shape(const sample_reader *reader, weft_sample_options options) {
    const weft_layout *layout = &reader->map->layout;
    const char *fault = NULL;
    if (reader->map->staggered)
        fault = "it is a staggered isometric map, whose rows are not a grid of neighbours; paint "
                "the sample on an isometric map, or use its Wang set with --as tileset";
    else if (options.images > 1 && (layout->isometric || layout->grid != WEFT_GRID_SQUARE))
        fault = "only an orthogonal map can be learnt with a symmetry";
    else if (options.images > 3 && layout->box.width != layout->box.height)
        fault = "its tiles are not square, so it cannot be learnt turned";
    return !fault || weft_error_set(&reader->builder->error, WEFT_ERROR_INPUT, "%s", fault);
}

bool weft_read_tiled_sample(weft_builder *builder, const char *path, weft_sample_options options) {
    sample_reader reader = {
        .builder = builder,
        .map = weft_tiled_read_map(weft_loader_of(builder)->files, builder->pool, path),
        .known = {.pool = builder->scratch}};
    const char *layer = builder->overrides.layer ? builder->overrides.layer : options.layer;
    if (!weft_pool_ok(builder->pool, &builder->error) || !reader.map ||
        !weft_builder_add_input(builder, path) || !choose_layers(&reader, layer) ||
        !join_source(&reader) ||
        !weft_complete_sample_options(builder, (weft_sample_options){.pattern = 2, .images = 1},
                                      &options) ||
        !check_shape(&reader, options))
        return false;
    for (size_t k = 0; k < reader.map->sets.count; k++)
        weft_tiled_find_terrains(builder, reader.map->sets.items[k]);
    if (!weft_pool_ok(builder->pool, &builder->error))
        return false;
    WEFT_EACH_BIT (image, &(uint64_t){options.images}, 1)
        if (!learn_image(&reader, options, image))
            return false;
    return true;
}
