// Files for the readers' tests, in a folder that lasts as long as one test.
#ifndef WEFT_TESTS_READ_SUPPORT_H
#define WEFT_TESTS_READ_SUPPORT_H

#include <weft/load.h>
#include <weft/support.h>

#include "suite.h"

// Runs each test in an empty folder of its own.
void use_scratch_folder(TCase *tests);

// These make the file's folders too.
void save_bytes(const char *path, const void *bytes, size_t size);
void save_text(const char *path, const char *text);

// As save_text, with a double quote for each single one.
void save_quoted(const char *path, const char *text);

// Saves rows of letters that are parted by spaces: "rg bw" is 2x2.
void save_picture(const char *path, const char *letters);
weft_color color_of(char letter);

// Asserts that a picture is those rows of letters.
void assert_picture(const weft_image *image, const char *letters);

// Assert that the file loads.
weft_design *load_file(const char *path, const weft_overrides *overrides);
weft_design *load_model(const char *quoted);

// Asserts that the file does not load, and that the message holds `expected`.
void assert_refused(const char *path, const weft_overrides *overrides, weft_status status,
                    const char *expected);

// The palette entry of a tile in a pose.
uint32_t pose_of(const weft_design *design, const char *name, uint8_t turns, bool mirrored);

// Asserts that two designs have the same tiles, values, weights and neighbours.
void assert_same_rules(const weft_rules *a, const weft_rules *b);

#endif
