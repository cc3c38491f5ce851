// A grid of factors for weights, or of heights for biomes, which is written out or taken from a
// picture.
#include <weft/layout.h>

#include "../design/color.h"
#include "reader.h"

static double read_factor(weft_json *json, const cJSON *item, double fallback) {
    return weft_json_number(json, item, 0, WEFT_MAX_FACTOR, fallback);
}

static const double *read_rows(weft_json *json, const cJSON *rows, double most, weft_point *size) {
    WEFT_ARRAY(double) factors = {0};
    WEFT_EACH_ITEM (json, row, rows) {
        WEFT_EACH_ITEM (json, item, row)
            (void)WEFT_PUSH(json->pool, factors, weft_json_number(json, item, 0, most, 1));
        if (size->y++ == 0)
            size->x = (int32_t)factors.count;
        if (factors.count != (size_t)size->x * (size_t)size->y)
            weft_json_fail(json, row, "expected %d numbers, as in the first row", size->x);
    }
    return factors.items;
}

static const double *read_picture(weft_reader *reader, const cJSON *object, weft_point *size) {
    weft_json *json = reader->json;
    double black = read_factor(json, weft_json_get(object, "black"), 0);
    double white = read_factor(json, weft_json_get(object, "white"), 1);
    const weft_image *image = weft_read_image(reader, weft_json_get(object, "image"));
    size_t count = image ? (size_t)image->width * image->height : 0;
    double *factors = WEFT_NEW(json->pool, double, count);
    if (!image || !factors)
        return NULL;
    for (size_t k = 0; k < count; k++) {
        double light = weft_color_brightness(image->pixels[k]);
        factors[k] = (black * (UINT8_MAX - light) + white * light) / UINT8_MAX;
    }
    *size = (weft_point){(int32_t)image->width, (int32_t)image->height, 1};
    return factors;
}

void weft_read_factors(weft_reader *reader, const cJSON *object, weft_member to) {
    weft_json *json = reader->json;
    const cJSON *rows = weft_json_get(object, "factors");
    if (!weft_json_one_of(json, object, WEFT_NAMES("image", "factors")))
        weft_json_fail(json, object, "expected an \"image\" or rows of \"factors\"");
    weft_json_one_of(json, object, WEFT_NAMES("factors", "black"));
    weft_json_one_of(json, object, WEFT_NAMES("factors", "white"));
    *(const double **)to.value = rows ? read_rows(json, rows, WEFT_MAX_FACTOR, to.companion)
                                      : read_picture(reader, object, to.companion);
}

void weft_read_heights(weft_reader *reader, const cJSON *object, weft_member to) {
    weft_json *json = reader->json;
    const cJSON *rows = weft_json_get(object, "heights");
    if (!weft_json_one_of(json, object, WEFT_NAMES("image", "heights")))
        return;
    const double *heights =
        rows ? read_rows(json, rows, 1, to.companion) : read_picture(reader, object, to.companion);
    if (rows && !heights)
        weft_json_fail(json, rows, "expected rows of numbers");
    *(const double **)to.value = heights;
}
