// Reading MagicaVoxel's .vox models. Its y runs north, where ours runs south.
#include <string.h>

#include "../../model/design/art.h"
#include "vox.h"

enum { HEADER_SIZE = 8, CHUNK_HEADER_SIZE = 12, LONGEST_SIDE = 256, COLORS = 256 };

typedef struct chunk {
    const uint8_t *bytes;
    size_t size, count; // `count` is how many the file has of this kind
} chunk;

typedef struct contents {
    chunk size, voxels, palette;
} contents;

static uint32_t word_at(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

// The children of a chunk follow its content, so they are met in turn without descending.
static bool find_chunks(const uint8_t *at, const uint8_t *end, contents *found) {
    while (end - at >= CHUNK_HEADER_SIZE) {
        size_t size = word_at(at + 4), room = (size_t)(end - at) - CHUNK_HEADER_SIZE;
        if (size > room || word_at(at + 8) > room - size)
            return false;
        chunk *kinds[] = {&found->size, &found->voxels, &found->palette};
        for (size_t k = 0; k < WEFT_LENGTH(kinds); k++)
            if (memcmp(at, &"SIZEXYZIRGBA"[4 * k], 4) == 0)
                *kinds[k] = (chunk){at + CHUNK_HEADER_SIZE, size, kinds[k]->count + 1};
        at += CHUNK_HEADER_SIZE + size;
    }
    return found->size.size >= 12 && found->voxels.size >= 4 &&
           word_at(found->voxels.bytes) < found->voxels.size / 4 &&
           (!found->palette.bytes || found->palette.size >= sizeof(uint32_t) * COLORS);
}

// A file with no palette has a cube of 215 colours, then ramps of red, green, blue and grey.
static weft_color usual_color(uint32_t index) {
    enum { CUBE = 215, RAMP = 10 };
    static const uint8_t ramp[RAMP] = {0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    if (index < CUBE)
        return (weft_color){(uint8_t)(255 - index / 36 * 51), (uint8_t)(255 - index / 6 % 6 * 51),
                            (uint8_t)(255 - index % 6 * 51), UINT8_MAX};
    uint32_t kind = (index - CUBE) / RAMP;
    uint8_t level = ramp[(index - CUBE) % RAMP];
    return (weft_color){kind % 3 == 0 ? level : 0, kind % 2 == 1 ? level : 0, kind >= 2 ? level : 0,
                        UINT8_MAX};
}

static bool fill_voxels(const weft_voxels *voxels, const contents *found) {
    const uint8_t *voxel = found->voxels.bytes + 4;
    for (uint32_t left = word_at(found->voxels.bytes); left > 0; left--, voxel += 4) {
        if (voxel[0] >= voxels->width || voxel[1] >= voxels->height || voxel[2] >= voxels->depth ||
            voxel[3] == 0)
            return false;
        const uint8_t *rgb =
            found->palette.bytes ? found->palette.bytes + 4 * (voxel[3] - 1) : NULL;
        weft_voxels_layer(voxels, voxel[2])
            .pixels[(voxels->height - 1 - voxel[1]) * voxels->width + voxel[0]] =
            rgb ? (weft_color){rgb[0], rgb[1], rgb[2], UINT8_MAX} : usual_color(voxel[3] - 1U);
    }
    return true;
}

static const char *find_fault(weft_text file, contents *found) {
    const uint8_t *bytes = (const uint8_t *)file.bytes;
    if (file.size < HEADER_SIZE || memcmp(bytes, "VOX ", 4) != 0)
        return "it is not a MagicaVoxel .vox file";
    if (!find_chunks(bytes + HEADER_SIZE, bytes + file.size, found))
        return "it is damaged or cut short";
    if (found->size.count > 1 || found->voxels.count > 1)
        return "it holds several models; save one on its own, or merge them";
    for (size_t axis = 0; axis < 3; axis++)
        if (word_at(found->size.bytes + 4 * axis) - 1 >= LONGEST_SIDE)
            return "each side of a model must be from 1 to 256 voxels";
    return NULL;
}

const weft_voxels *weft_decode_vox(weft_pool *pool, weft_text file, weft_error *error) {
    contents found = {0};
    const char *fault = find_fault(file, &found);
    const uint8_t *size = found.size.bytes;
    const weft_voxels *voxels =
        fault ? NULL : weft_voxels_new(pool, word_at(size), word_at(size + 4), word_at(size + 8));
    if (voxels && !fill_voxels(voxels, &found))
        fault = "a voxel lies outside the model, or has no colour";
    if (fault)
        weft_error_set(error, WEFT_ERROR_INPUT, "%s", fault);
    return !fault && weft_pool_ok(pool, error) ? voxels : NULL;
}
