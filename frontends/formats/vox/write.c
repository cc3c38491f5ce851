// Writes a map of cubes for MagicaVoxel. A model is at most 256 voxels each way, so a larger map is
// a scene of several. Its y runs north, where ours runs south.
#include <string.h>

#include "../../render/shapes.h"
#include "../common/color_table.h"
#include "vox.h"

enum { MODEL_SIDE = 256, VERSION = 150 };

typedef WEFT_ARRAY(uint8_t) byte_list;

typedef struct scene {
    const weft_writing *writing;
    weft_point block, size, models; // the first two in voxels
    uint8_t **blocks; // by palette entry: the colour of each voxel, or 0 if it is empty
    weft_color_table table;
    byte_list bytes; // all that follows the header of the main chunk
} scene;

static bool number_colors(scene *out, const weft_legend *legend, uint32_t pose) {
    weft_pool *pool = out->writing->pool;
    size_t count = (size_t)out->block.x * (size_t)out->block.y * (size_t)out->block.z;
    const weft_voxels *block =
        weft_block_of(out->writing->result->design, legend, out->block, pose, pool);
    uint8_t *numbers = out->blocks[pose] = block ? WEFT_NEW(pool, uint8_t, count) : NULL;
    for (size_t k = 0; numbers && k < count; k++) {
        if (block->colors[k].alpha == 0)
            continue;
        weft_color_table_add(&out->table, &block->colors[k], 1);
        if (out->table.count == WEFT_MAX_TABLE_COLORS)
            return weft_pool_fail(pool, WEFT_ERROR_LIMIT,
                                  "the tiles have more than the %d colours that a .vox file can "
                                  "hold; give them one palette",
                                  WEFT_MAX_TABLE_COLORS - 1);
        weft_color_table_index(&out->table, &block->colors[k], 1, &numbers[k]);
        numbers[k]++;
    }
    return numbers != NULL;
}

static void put_bytes(scene *out, const void *bytes, size_t count) {
    if (WEFT_RESERVE(out->writing->pool, out->bytes, out->bytes.count + count)) {
        memcpy(out->bytes.items + out->bytes.count, bytes, count);
        out->bytes.count += count;
    }
}

static void set_word(uint8_t *bytes, size_t word) {
    for (size_t k = 0; k < 4; k++)
        bytes[k] = (uint8_t)(word >> 8 * k);
}

static void put_words(scene *out, const int32_t *words, size_t count) {
    for (size_t k = 0; k < count; k++) {
        uint8_t bytes[4];
        set_word(bytes, (uint32_t)words[k]);
        put_bytes(out, bytes, sizeof bytes);
    }
}

#define PUT_WORDS(out, ...) \
    put_words(out, (const int32_t[]){__VA_ARGS__}, WEFT_LENGTH(((const int32_t[]){__VA_ARGS__})))

// Returns where the chunk's content starts, for `end_chunk`.
static size_t start_chunk(scene *out, const char *id) {
    put_bytes(out, id, 4);
    PUT_WORDS(out, 0, 0);
    return out->bytes.count;
}

static void end_chunk(scene *out, size_t start) {
    if (!weft_pool_error(out->writing->pool))
        set_word(out->bytes.items + start - 8, out->bytes.count - start);
}

static uint8_t voxel_at(const scene *out, int32_t x, int32_t y, int32_t z) {
    weft_point block = out->block, cells = out->writing->size;
    y = out->size.y - 1 - y;
    uint32_t pose =
        out->writing->result->poses[(z / block.z * cells.y + y / block.y) * cells.x + x / block.x];
    return pose == WEFT_NONE
               ? 0
               : out->blocks[pose][(z % block.z * block.y + y % block.y) * block.x + x % block.x];
}

static weft_point model_start(const scene *out, int32_t model) {
    weft_point models = out->models;
    return (weft_point){model % models.x * MODEL_SIDE, model / models.x % models.y * MODEL_SIDE,
                        model / models.x / models.y * MODEL_SIDE};
}

static weft_point model_size(const scene *out, weft_point start) {
    return (weft_point){WEFT_MIN(out->size.x - start.x, MODEL_SIDE),
                        WEFT_MIN(out->size.y - start.y, MODEL_SIDE),
                        WEFT_MIN(out->size.z - start.z, MODEL_SIDE)};
}

static void put_model(scene *out, int32_t model) {
    weft_point start = model_start(out, model), size = model_size(out, start);
    size_t chunk = start_chunk(out, "SIZE");
    PUT_WORDS(out, size.x, size.y, size.z);
    end_chunk(out, chunk);
    chunk = start_chunk(out, "XYZI");
    PUT_WORDS(out, 0);
    for (int32_t z = 0; z < size.z; z++)
        for (int32_t y = 0; y < size.y; y++)
            for (int32_t x = 0; x < size.x; x++) {
                uint8_t voxel[] = {(uint8_t)x, (uint8_t)y, (uint8_t)z,
                                   voxel_at(out, start.x + x, start.y + y, start.z + z)};
                if (voxel[3])
                    put_bytes(out, voxel, sizeof voxel);
            }
    end_chunk(out, chunk);
    if (!weft_pool_error(out->writing->pool))
        set_word(out->bytes.items + chunk, (out->bytes.count - chunk) / 4 - 1);
}

// A node that puts the centre of the next one somewhere.
static void put_move(scene *out, int32_t node, weft_point to) {
    char text[48];
    int length = snprintf(text, sizeof text, "%d %d %d", to.x, to.y, to.z);
    size_t chunk = start_chunk(out, "nTRN");
    PUT_WORDS(out, node, 0, node + 1, -1, node == 0 ? -1 : 0, 1, 1, 2);
    put_bytes(out, "_t", 2);
    PUT_WORDS(out, length);
    put_bytes(out, text, (size_t)length);
    end_chunk(out, chunk);
}

static void put_graph(scene *out, int32_t count) {
    put_move(out, 0, (weft_point){0});
    size_t chunk = start_chunk(out, "nGRP");
    PUT_WORDS(out, 1, 0, count);
    for (int32_t model = 0; model < count; model++)
        PUT_WORDS(out, 2 + 2 * model);
    end_chunk(out, chunk);
    for (int32_t model = 0; model < count; model++) {
        weft_point start = model_start(out, model), size = model_size(out, start);
        put_move(out, 2 + 2 * model,
                 (weft_point){start.x + size.x / 2 - out->size.x / 2,
                              start.y + size.y / 2 - out->size.y / 2, start.z + size.z / 2});
        chunk = start_chunk(out, "nSHP");
        PUT_WORDS(out, 3 + 2 * model, 0, 1, model, 0);
        end_chunk(out, chunk);
    }
}

static void put_scene(scene *out) {
    int32_t count = out->models.x * out->models.y * out->models.z;
    for (int32_t model = 0; model < count; model++)
        put_model(out, model);
    if (count > 1)
        put_graph(out, count);
    size_t chunk = start_chunk(out, "RGBA");
    put_bytes(out, out->table.colors, sizeof out->table.colors);
    end_chunk(out, chunk);
}

void weft_write_vox(const weft_writing *writing) {
    const weft_design *design = writing->result->design;
    weft_point block = weft_layout_of(design).block;
    weft_point size = {writing->size.x * block.x, writing->size.y * block.y,
                       writing->size.z * block.z};
    size_t count = weft_rules_pose_count(writing->rules);
    scene out = {.writing = writing,
                 .block = block,
                 .size = size,
                 .models = {(size.x - 1) / MODEL_SIDE + 1, (size.y - 1) / MODEL_SIDE + 1,
                            (size.z - 1) / MODEL_SIDE + 1},
                 .blocks = WEFT_NEW(writing->pool, uint8_t *, count)};
    weft_legend legend;
    if (!out.blocks || !weft_legend_make(&legend, design, writing->pool))
        return;
    for (uint32_t pose = 0; pose < count; pose++)
        if (!number_colors(&out, &legend, pose))
            return;
    put_scene(&out);
    if (weft_pool_error(writing->pool))
        return;
    uint8_t header[20] = {'V', 'O', 'X', ' ', VERSION, 0, 0, 0, 'M', 'A', 'I', 'N'};
    set_word(header + 16, out.bytes.count);
    weft_put(writing->sink, header, sizeof header);
    weft_put(writing->sink, out.bytes.items, out.bytes.count);
}
