// Chooses the character that stands for each pose in a text map.
#include "glyphs.h"

#include <string.h>

#include "../model/design/stacking.h"
#include "boxes.h"
#include "legend.h"

// Whether the text is one UTF-8 character that steers neither a terminal nor the flow of a line.
static bool is_printable(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    size_t length = strlen(text);
    if (bytes[0] < 0x80)
        return length == 1 && bytes[0] >= ' ' && bytes[0] <= '~';
    if (bytes[0] < 0xc2 || length != (bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4))
        return false;
    uint32_t code = bytes[0] & (0xffU >> (length + 1));
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return false;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    bool steers_line = (code >= 0x200b && code <= 0x200f) || (code >= 0x2028 && code <= 0x202e) ||
                       (code >= 0x2060 && code <= 0x206f) || code == 0x61c || code == 0xfeff;
    return code >= 0xa0 && !steers_line;
}

static const char *letter(const weft_word *word, weft_pool *pool) {
    return weft_copy_text(pool, (const char[]){word->glyph, '\0'});
}

// The place of a pixel's colour among the design's, darkest first.
static size_t brightness_rank(const weft_design *design, uint32_t pose) {
    uint32_t brightness = weft_color_brightness(*weft_design_look(design, pose)->color);
    size_t rank = 0;
    for (uint32_t other = 0; other < weft_rules_pose_count(weft_design_rules(design)); other++) {
        const weft_color *color = weft_design_look(design, other)->color;
        uint32_t level = color ? weft_color_brightness(*color) : UINT32_MAX;
        rank += level < brightness || (level == brightness && other < pose);
    }
    return rank;
}

// A few colours each get their own shade, in order of brightness. Many share a longer ramp.
static const char *pixel_glyph(const weft_design *design, uint32_t pose) {
    static const char *const blocks[] = {" ", "░", "▒", "▓", "█"};
    static const char *const ramp[] = {" ", ".", ":", "-", "=", "+", "*", "o", "%", "#", "@", "█"};
    size_t count = weft_rules_pose_count(weft_design_rules(design));
    if (count > WEFT_LENGTH(ramp) || count < 2) {
        uint32_t brightness = weft_color_brightness(*weft_design_look(design, pose)->color);
        return ramp[brightness * WEFT_LENGTH(ramp) / 256];
    }
    size_t rank = brightness_rank(design, pose);
    return count <= WEFT_LENGTH(blocks) ? blocks[rank * (WEFT_LENGTH(blocks) - 1) / (count - 1)]
                                        : ramp[rank * (WEFT_LENGTH(ramp) - 1) / (count - 1)];
}

// The main way is light and any other heavy. NULL if the shape has no ways.
static const char *way_glyph(const weft_legend *legend, const weft_shape *shape) {
    for (size_t side = 0; weft_grid_is_hex(legend->grid) && side < WEFT_HEXAGON; side++)
        if (shape->ways[side])
            return shape->ways[side] == legend->main_way ? "+" : "*";
    if (legend->grid == WEFT_GRID_CUBE && (shape->ways[WEFT_UP] || shape->ways[WEFT_DOWN]))
        return !shape->ways[WEFT_DOWN] ? "↑" : shape->ways[WEFT_UP] ? "↕" : "↓";
    char arms[] = "----";
    for (size_t side = 0; side < WEFT_SQUARE; side++)
        if (shape->ways[side])
            arms[side] = shape->ways[side] == legend->main_way ? 'l' : 'h';
    return weft_box_with_arms(arms);
}

// Two terrains are drawn exactly, with a quarter of the character for each corner.
static const char *quadrant_glyph(const weft_legend *legend, const weft_shape *shape) {
    static const char *const quadrants[] = {" ", "▘", "▝", "▀", "▗", "▚", "▐", "▜",
                                            "▖", "▌", "▞", "▛", "▄", "▙", "▟", "█"};
    size_t filled = 0;
    for (size_t corner = 0; corner < WEFT_SQUARE; corner++)
        filled |= (size_t)(shape->corners[corner] == legend->top) << corner;
    return quadrants[filled];
}

// The commonest of the four, and of those the highest.
static const weft_word *prevailing(const weft_word *const words[WEFT_SQUARE]) {
    const weft_word *best = words[0];
    size_t best_count = 0;
    for (size_t i = 0; i < WEFT_SQUARE; i++) {
        size_t count = 0;
        for (size_t other = 0; other < WEFT_SQUARE; other++)
            count += words[other] == words[i];
        if (count > best_count || (count == best_count && words[i]->height > best->height)) {
            best = words[i];
            best_count = count;
        }
    }
    return best;
}

static const char *figure_glyph(const weft_legend *legend, const weft_figure *figure,
                                weft_pool *pool) {
    const weft_shape *shape = &figure->shape;
    const char *way = figure->kind == WEFT_FIGURE_SHAPED ? way_glyph(legend, shape) : NULL;
    if (way)
        return way;
    if (figure->name)
        return letter(figure->name, pool);
    if (figure->kind == WEFT_FIGURE_WEDGES)
        return letter(prevailing(shape->ways), pool);
    if (legend->corner_word_count < 2)
        return " ";
    if (legend->corner_word_count == 2 && !legend->main_way && !weft_grid_is_hex(legend->grid))
        return quadrant_glyph(legend, shape);
    return letter(prevailing(shape->corners), pool);
}

static bool choose_for_tiles(const weft_design *design, const char **glyphs, weft_pool *pool) {
    const weft_rules *rules = weft_design_rules(design);
    weft_legend legend;
    if (!weft_legend_make(&legend, design, pool))
        return false;
    for (uint32_t pose = 0; pose < weft_rules_pose_count(rules); pose++) {
        const char *own = weft_design_look(design, pose)->glyph;
        if (own)
            glyphs[pose] = is_printable(own)
                               ? weft_glyph_posed(own, weft_grid_is_hex(legend.grid)
                                                           ? (weft_pose){0}
                                                           : weft_rules_pose(rules, pose))
                               : "\uFFFD";
        else if (weft_is_pixel(design, pose))
            glyphs[pose] = pixel_glyph(design, pose);
        else
            glyphs[pose] = figure_glyph(&legend, &legend.figures[pose], pool);
    }
    return !weft_pool_error(pool);
}

// A stack shows its highest tile.
bool weft_choose_glyphs(const weft_design *design, const char **glyphs, weft_pool *pool) {
    if (design->stacked.count == 0)
        return choose_for_tiles(design, glyphs, pool);
    const char **layers[WEFT_MAX_LAYERS];
    for (size_t layer = 0; layer < design->stacked.count; layer++) {
        const weft_design *own = design->stacked.items[layer];
        layers[layer] = WEFT_NEW(pool, const char *, weft_rules_pose_count(own->rules));
        if (!layers[layer] || !choose_for_tiles(own, layers[layer], pool))
            return false;
    }
    for (uint32_t pose = 0; pose < weft_rules_pose_count(design->rules); pose++) {
        size_t top = weft_top_layer(design, pose);
        glyphs[pose] = layers[top][weft_rules_layer_pose(design->rules, pose, top)];
    }
    return true;
}
