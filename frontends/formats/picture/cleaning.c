// Undoes what saving does to a sample: it was enlarged, or its colours have drifted.
#include <stdlib.h>

#include "../../model/design/art.h"
#include "../../model/design/color.h"
#include "picture.h"

// With more colours than the second, those that are near none of these stay as they are.
enum { MOST_SHADES = 1 << 20, MOST_KEPT = 256 };

typedef struct shade {
    weft_color color;
    uint32_t number, count; // the first is its order of appearance
} shade;

typedef WEFT_ARRAY(shade) shade_list;

const weft_image *weft_shrink_picture(weft_builder *builder, const weft_image *picture,
                                      uint32_t times) {
    if (picture->width % times != 0 || picture->height % times != 0) {
        weft_error_set(
            &builder->error, WEFT_ERROR_INPUT,
            "its %ux%u pixels cannot have been enlarged %u times; give another --pixel-size",
            picture->width, picture->height, times);
        return NULL;
    }
    weft_image *small =
        weft_image_new(builder->scratch, picture->width / times, picture->height / times);
    for (size_t k = 0; small && k < (size_t)small->width * small->height; k++)
        small->pixels[k] = picture->pixels[(k / small->width * times + times / 2) * picture->width +
                                           k % small->width * times + times / 2];
    return small;
}

static int commonest_first(const void *left, const void *right) {
    const shade *one = left, *other = right;
    if (one->count != other->count)
        return one->count > other->count ? -1 : 1;
    return (one->number > other->number) - (one->number < other->number);
}

// The colours of earlier samples are kept before any of this one.
static size_t recall_colors(const weft_builder *builder, weft_color *kept) {
    size_t count = 0;
    for (size_t k = 0; k < builder->looks.count && count < MOST_KEPT; k++)
        if (builder->looks.items[k].color)
            kept[count++] = *builder->looks.items[k].color;
    return count;
}

// By shade's number: the nearest commoner colour within the tolerance, or else its own.
static weft_color *choose_colors(weft_builder *builder, shade_list *shades, uint32_t tolerance) {
    weft_color kept[MOST_KEPT], *chosen = WEFT_NEW(builder->scratch, weft_color, shades->count);
    size_t count = recall_colors(builder, kept);
    qsort(shades->items, shades->count, sizeof *shades->items, commonest_first);
    for (const shade *each = shades->items; chosen && each < shades->items + shades->count;
         each++) {
        uint32_t least = tolerance + 1;
        chosen[each->number] = each->color;
        for (size_t k = 0; k < count; k++)
            if (weft_color_distance(kept[k], each->color) < least) {
                least = weft_color_distance(kept[k], each->color);
                chosen[each->number] = kept[k];
            }
        if (least > tolerance && count < MOST_KEPT)
            kept[count++] = each->color;
    }
    return chosen;
}

bool weft_merge_colors(weft_builder *builder, const weft_image *picture, uint32_t tolerance) {
    weft_pool *pool = builder->scratch;
    size_t count = (size_t)picture->width * picture->height;
    weft_catalog known = {.pool = pool};
    shade_list shades = {0};
    for (const weft_color *pixel = picture->pixels; pixel < picture->pixels + count; pixel++) {
        uint32_t number = weft_catalog_add(&known, pixel, sizeof *pixel);
        if (number == MOST_SHADES)
            return weft_error_set(&builder->error, WEFT_ERROR_LIMIT,
                                  "it has more than %d different colours", MOST_SHADES);
        if (number >= shades.count &&
            (number == WEFT_NONE || !WEFT_PUSH(pool, shades, (shade){*pixel, number, 0})))
            return false;
        shades.items[number].count++;
    }
    const weft_color *chosen = shades.items ? choose_colors(builder, &shades, tolerance) : NULL;
    for (weft_color *pixel = picture->pixels; chosen && pixel < picture->pixels + count; pixel++)
        *pixel = chosen[weft_catalog_find(&known, pixel, sizeof *pixel)];
    return chosen != NULL;
}
