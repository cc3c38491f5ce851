// Files for the readers' tests.
#define _XOPEN_SOURCE 700
#include "read_support.h"

#include <ftw.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[4096];

static void enter_folder(void) {
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/weft-test-XXXXXX", parent ? parent : "/tmp");
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ck_assert_int_eq(chdir(folder), 0);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

static void remove_folder(void) {
    ck_assert_int_eq(nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
}

void use_scratch_folder(TCase *tests) {
    tcase_add_checked_fixture(tests, enter_folder, remove_folder);
}

static FILE *create(const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char parent[256];
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        mkdir(parent, 0777);
    }
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    return file;
}

void save_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = create(path);
    fwrite(bytes, 1, size, file);
    ck_assert_int_eq(fclose(file), 0);
}

void save_text(const char *path, const char *text) {
    save_bytes(path, text, strlen(text));
}

void save_quoted(const char *path, const char *text) {
    FILE *file = create(path);
    for (; *text; text++)
        fputc(*text == '\'' ? '"' : *text, file);
    ck_assert_int_eq(fclose(file), 0);
}

weft_color color_of(char letter) {
    return (weft_color){strchr("rwt", letter) ? 255 : 0, strchr("gw", letter) ? 255 : 0,
                        strchr("bw", letter) ? 255 : 0, letter == 't' ? 128 : 255};
}

enum { MOST_PIXELS = 64 };

static weft_image paint(const char *letters, weft_color *pixels) {
    uint32_t count = 0, width = (uint32_t)strcspn(letters, " ");
    for (; *letters; letters++)
        if (*letters != ' ')
            pixels[count++] = color_of(*letters);
    return (weft_image){width, count / WEFT_MAX(width, 1), pixels};
}

void save_picture(const char *path, const char *letters) {
    weft_color pixels[MOST_PIXELS];
    weft_image image = paint(letters, pixels);
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = image.width,
                     .height = image.height,
                     .format = PNG_FORMAT_RGBA};
    FILE *file = create(path);
    ck_assert(png_image_write_to_stdio(&png, file, 0, pixels, 0, NULL));
    ck_assert_int_eq(fclose(file), 0);
}

void assert_picture(const weft_image *image, const char *letters) {
    weft_color pixels[MOST_PIXELS];
    weft_image expected = paint(letters, pixels);
    ck_assert_ptr_nonnull(image);
    ck_assert_uint_eq(image->width, expected.width);
    ck_assert_uint_eq(image->height, expected.height);
    ck_assert_mem_eq(image->pixels, pixels, sizeof *pixels * image->width * image->height);
}

weft_design *load_file(const char *path, const weft_overrides *overrides) {
    weft_error error = {0};
    weft_design *design = weft_design_load(path, overrides, NULL, &error);
    ck_assert_msg(design, "%s", error.message);
    return design;
}

weft_design *load_model(const char *quoted) {
    save_quoted("model.json", quoted);
    return load_file("model.json", NULL);
}

void assert_refused(const char *path, const weft_overrides *overrides, weft_status status,
                    const char *expected) {
    weft_error error = {0};
    ck_assert_msg(!weft_design_load(path, overrides, NULL, &error), "loaded, but expected: %s",
                  expected);
    ck_assert_msg(strncmp(error.message, path, strlen(path)) == 0 &&
                      strstr(error.message, expected),
                  "expected: %s\n     got: %s", expected, error.message);
    ck_assert_int_eq(error.status, status);
    ck_assert_ptr_null(weft_design_load(path, overrides, NULL, NULL));
}

uint32_t pose_of(const weft_design *design, const char *name, uint8_t turns, bool mirrored) {
    const weft_rules *rules = weft_design_rules(design);
    for (weft_tile tile = 0; tile < weft_rules_tile_count(rules); tile++)
        if (strcmp(weft_rules_tile_name(rules, tile), name) == 0)
            return weft_rules_find_pose(rules, (weft_pose){tile, turns, mirrored});
    ck_abort_msg("there is no tile \"%s\"", name);
    return WEFT_NONE;
}

void assert_same_rules(const weft_rules *a, const weft_rules *b) {
    ck_assert_uint_eq(weft_rules_tile_count(a), weft_rules_tile_count(b));
    for (weft_tile tile = 0; tile < weft_rules_tile_count(a); tile++)
        ck_assert_str_eq(weft_rules_tile_name(a, tile), weft_rules_tile_name(b, tile));
    size_t count = weft_rules_value_count(a), differences = 0;
    ck_assert_uint_eq(count, weft_rules_value_count(b));
    ck_assert_uint_eq(weft_rules_side_count(a), weft_rules_side_count(b));
    for (uint32_t value = 0; value < count; value++) {
        differences += weft_rules_value_pose(a, value) != weft_rules_value_pose(b, value);
        differences += weft_rules_value_weight(a, value) != weft_rules_value_weight(b, value);
        for (uint32_t side = 0; side < weft_rules_side_count(a); side++)
            for (uint32_t other = 0; other < count; other++)
                differences +=
                    weft_rules_fit(a, value, side, other) != weft_rules_fit(b, value, side, other);
    }
    ck_assert_uint_eq(differences, 0);
}
