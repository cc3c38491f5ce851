// Cuts the pictures of Tiled's tiles, and puts them together into the look of each pose.
#include <string.h>

#include "../../model/design/art.h"
#include "tiled.h"

enum { MOST_PIXELS = 1 << 16 };

typedef struct sprite {
    const weft_image *image; // or NULL
    weft_spot corner;        // from that of its cell
} sprite;

static uint32_t pixels_in(const weft_element *element, const char *name, uint32_t fallback) {
    return (uint32_t)weft_xml_integer(element, name, 0, MOST_PIXELS, fallback);
}

// Many tiles of a collection may be cut from one file.
static const weft_image *load_picture(weft_builder *builder, const weft_element *image) {
    weft_tiled_source *source = builder->design->tiled;
    const char *path = weft_xml_need(image, "source");
    uint32_t *number = path ? weft_catalog_at(&source->image_numbers, path, strlen(path)) : NULL;
    if (number && *number == WEFT_NONE) {
        const weft_image *picture = builder->sources->image(builder, path);
        if (!picture || !WEFT_PUSH(builder->pool, source->images, picture))
            return NULL;
        *number = (uint32_t)source->images.count - 1;
    }
    return number ? source->images.items[*number] : NULL;
}

static void clear_color_key(const weft_element *image, const weft_image *art) {
    const char *given = weft_xml_text(image, "trans");
    const char *name = given ? weft_print_text(image->pool, "#%s", given + (*given == '#')) : NULL;
    weft_color key;
    weft_error error;
    if (name && !weft_parse_color(name, &key, &error))
        weft_xml_blame(image, &error);
    else
        for (size_t k = 0; name && k < (size_t)art->width * art->height; k++)
            if (memcmp(&art->pixels[k], &key, sizeof key) == 0)
                art->pixels[k] = (weft_color){0};
}

typedef struct sheet_options {
    uint64_t left, top, width, height;
} sheet_options;

static sheet_options place_on_sheet(const weft_element *set, const weft_image *sheet, uint32_t id) {
    uint64_t width = pixels_in(set, "tilewidth", 0), height = pixels_in(set, "tileheight", 0);
    uint64_t margin = pixels_in(set, "margin", 0), spacing = pixels_in(set, "spacing", 0);
    if (width == 0 || margin + width > sheet->width)
        return (sheet_options){0};
    uint64_t columns = (sheet->width - margin + spacing) / (width + spacing);
    return (sheet_options){margin + id % columns * (width + spacing),
                           margin + id / columns * (height + spacing), width, height};
}

static const weft_image *cut_tile(weft_builder *builder, weft_tiled_tile tile) {
    const weft_element *set = tile.set->root, *own = weft_tiled_element(tile);
    const weft_element *sheet = weft_xml_child(set, "image"),
                       *image = !sheet && own ? weft_xml_child(own, "image") : sheet;
    const weft_image *picture = image ? load_picture(builder, image) : NULL;
    if (!image)
        weft_xml_fail(set, "tile %u has no picture", tile.id);
    if (!picture)
        return NULL;
    sheet_options part = sheet ? place_on_sheet(set, picture, tile.id)
                               : (sheet_options){pixels_in(own, "x", 0), pixels_in(own, "y", 0),
                                                 pixels_in(own, "width", picture->width),
                                                 pixels_in(own, "height", picture->height)};
    if (part.width == 0 || part.height == 0 || part.left + part.width > picture->width ||
        part.top + part.height > picture->height) {
        weft_xml_fail(image, "tile %u lies outside this %ux%u picture", tile.id, picture->width,
                      picture->height);
        return NULL;
    }
    weft_image size = {(uint32_t)part.width, (uint32_t)part.height, NULL};
    const weft_image *art = weft_builder_count_art(builder, &size)
                                ? weft_image_cut(builder->scratch, picture, (uint32_t)part.left,
                                                 (uint32_t)part.top, size.width, size.height)
                                : NULL;
    if (art)
        clear_color_key(image, art);
    return art;
}

// An animated tile shows its first frame.
const weft_image *weft_tiled_art(weft_builder *builder, weft_tiled_tile tile) {
    const weft_element *own = weft_tiled_element(tile),
                       *frames = own ? weft_xml_child(own, "animation") : NULL;
    if (frames && frames->children)
        tile.id = (uint32_t)weft_xml_integer(frames->children, "tileid", 0, INT32_MAX, tile.id);
    const weft_image *art = cut_tile(builder, tile);
    return weft_pool_ok(builder->pool, &builder->error) ? art : NULL;
}

// A tile stands on the bottom left of its cell.
static bool make_sprite(weft_builder *builder, weft_tiled_tile tile, double opacity, sprite *made) {
    const weft_image *art = weft_tiled_art(builder, tile);
    if (!art)
        return false;
    for (size_t k = 0; opacity < 1 && k < (size_t)art->width * art->height; k++)
        art->pixels[k].alpha = (uint8_t)((art->pixels[k].alpha * (uint32_t)(opacity * 256)) >> 8);
    uint32_t margin = 0;
    weft_pose pose = weft_tiled_pose(builder->grid, tile.flags);
    made->image = weft_grid_is_hex(builder->grid)
                      ? weft_image_spun(builder->scratch, art, pose, &margin)
                      : weft_image_posed(builder->scratch, art, builder->grid, pose);
    if (!made->image)
        return false;
    const weft_element *offset = weft_xml_child(tile.set->root, "tileoffset");
    made->corner = (weft_spot){-(int64_t)margin, (int64_t)builder->design->projection.tile_height -
                                                     made->image->height + margin};
    if (offset) {
        made->corner.x += weft_xml_integer(offset, "x", -MOST_PIXELS, MOST_PIXELS, 0);
        made->corner.y += weft_xml_integer(offset, "y", -MOST_PIXELS, MOST_PIXELS, 0);
    }
    return weft_pool_ok(builder->pool, &builder->error);
}

// Finds the sprites of every pose, and the frame that holds them all.
static bool make_sprites(weft_builder *builder, sprite *sprites, weft_extent *frame) {
    weft_design *design = builder->design;
    size_t layers = design->tiled->layers.count;
    weft_spot low = {0}, high = {design->projection.tile_width, design->projection.tile_height};
    for (size_t k = 0; k < weft_rules_pose_count(design->rules) * layers; k++) {
        uint32_t pose = (uint32_t)(k / layers), layer = (uint32_t)(k % layers);
        weft_tiled_tile tile = weft_tiled_has_pose(design, pose)
                                   ? weft_tiled_tile_in(design, pose, layer)
                                   : (weft_tiled_tile){0};
        if (!tile.set)
            continue;
        if (!make_sprite(builder, tile, design->tiled->layers.items[layer].opacity, &sprites[k]))
            return false;
        weft_spot corner = sprites[k].corner;
        low = (weft_spot){WEFT_MIN(low.x, corner.x), WEFT_MIN(low.y, corner.y)};
        high = (weft_spot){WEFT_MAX(high.x, corner.x + sprites[k].image->width),
                           WEFT_MAX(high.y, corner.y + sprites[k].image->height)};
    }
    design->projection.left = (int32_t)low.x;
    design->projection.top = (int32_t)low.y;
    *frame = (weft_extent){(uint32_t)(high.x - low.x), (uint32_t)(high.y - low.y)};
    return true;
}

// What the model adds to a tile's look lies on top: its image, or a spot of its colour.
static void lay_own_look(const weft_projection *projection, const weft_image *canvas,
                         const weft_look *own) {
    int64_t width = projection->tile_width, height = projection->tile_height;
    if (own->image)
        weft_image_lay(canvas, own->image, (width - own->image->width) / 2 - projection->left,
                       (height - own->image->height) / 2 - projection->top);
    for (int64_t y = height / 4; !own->image && own->color && y < height - height / 4; y++)
        for (int64_t x = width / 4; x < width - width / 4; x++)
            weft_image_lay(canvas, &(weft_image){1, 1, (weft_color *)own->color},
                           x - projection->left, y - projection->top);
}

// The layers lie `apart` pixels below each other.
static const weft_image *assemble(weft_builder *builder, uint32_t pose, const sprite *sprites,
                                  weft_extent frame, uint32_t apart) {
    const weft_design *design = builder->design;
    uint32_t layers = (uint32_t)design->tiled->layers.count;
    weft_image size = {frame.width, frame.height + apart * (layers - 1), NULL};
    weft_image *image = weft_builder_count_art(builder, &size)
                            ? weft_image_clear(builder->pool, size.width, size.height)
                            : NULL;
    for (uint32_t layer = 0; image && layer < layers; layer++) {
        weft_image canvas = {frame.width, frame.height,
                             image->pixels + (size_t)layer * apart * frame.width};
        sprite own = sprites[(size_t)pose * layers + layer];
        if (own.image)
            weft_image_lay(&canvas, own.image, own.corner.x - design->projection.left,
                           own.corner.y - design->projection.top);
        if (layer + 1 == layers)
            lay_own_look(&design->projection, &canvas, &design->looks[pose]);
    }
    return image;
}

// A picture is drawn in the order of the map that would be written.
static void take_render_order(weft_design *design) {
    const weft_tiled_map *map =
        design->fill && design->fill->tiled ? design->fill->tiled : design->tiled->sample;
    bool in_rows =
        weft_rules_grid(design->rules) == WEFT_GRID_SQUARE && !design->projection.isometric;
    design->projection.upwards = map && in_rows && map->layout.upwards;
    design->projection.leftwards = map && in_rows && map->layout.leftwards;
}

bool weft_tiled_finish_looks(weft_builder *builder) {
    weft_design *design = builder->design;
    weft_projection *projection = &design->projection;
    size_t count = weft_rules_pose_count(design->rules), layers = design->tiled->layers.count;
    sprite *sprites = WEFT_NEW(builder->scratch, sprite, count * layers);
    const weft_image **layered = WEFT_NEW(builder->pool, const weft_image *, count);
    weft_extent frame;
    if (!sprites || !layered || !make_sprites(builder, sprites, &frame))
        return false;
    take_render_order(design);
    bool overlaps = projection->isometric || builder->grid != WEFT_GRID_SQUARE ||
                    frame.width != projection->tile_width ||
                    frame.height != projection->tile_height;
    projection->layered = overlaps && layers > 1 ? layered : NULL;
    for (uint32_t pose = 0; pose < count; pose++) {
        if (!weft_tiled_has_pose(design, pose) && !design->looks[pose].image &&
            !projection->layered)
            continue;
        layered[pose] =
            projection->layered ? assemble(builder, pose, sprites, frame, frame.height) : NULL;
        design->looks[pose].image = assemble(builder, pose, sprites, frame, 0);
        if (!design->looks[pose].image || (projection->layered && !layered[pose]))
            return false;
    }
    return true;
}
