// Catalogs, against a plain list of the same keys.
#include <weft/catalog.h>

#include "suite.h"

enum { KEYS = 3000, LONGEST = 20 };

typedef struct key {
    uint8_t bytes[LONGEST];
    size_t size;
    uint32_t *value;
} key;

static uint32_t place_in(const key *list, uint32_t count, const key *wanted) {
    for (uint32_t k = 0; k < count; k++)
        if (list[k].size == wanted->size && memcmp(list[k].bytes, wanted->bytes, wanted->size) == 0)
            return k;
    return WEFT_NONE;
}

// Two letters and short keys make for many repeats, and for keys that start with one another.
static key random_key(weft_random *random) {
    key made = {.size = (size_t)weft_random_below(random, LONGEST + 1)};
    for (size_t k = 0; k < made.size; k++)
        made.bytes[k] = (uint8_t)weft_random_below(random, 2);
    return made;
}

START_TEST(keys_are_numbered_in_order_and_keep_their_values) {
    static key list[KEYS];
    uint32_t count = 0;
    weft_random random = {1};
    weft_catalog known = {.pool = weft_pool_new(NULL)};
    for (int round = 0; round < KEYS; round++) {
        key next = random_key(&random);
        uint32_t place = place_in(list, count, &next);
        ck_assert_uint_eq(weft_catalog_find(&known, next.bytes, next.size), place);
        ck_assert_ptr_eq(weft_catalog_value(&known, next.bytes, next.size),
                         place == WEFT_NONE ? NULL : list[place].value);
        if (place == WEFT_NONE) {
            next.value = weft_catalog_at(&known, next.bytes, next.size);
            ck_assert_uint_eq(*next.value, WEFT_NONE);
            *next.value = 7 * count;
            list[place = count++] = next;
        }
        ck_assert_uint_eq(weft_catalog_add(&known, next.bytes, next.size), place);
        ck_assert_uint_eq(*list[place].value, 7 * (uint64_t)place);
        ck_assert_int_eq(memcmp(known.keys.items[place], next.bytes, next.size), 0);
    }
    ck_assert_uint_eq(known.keys.count, count);
    ck_assert_uint_lt(count, KEYS);
    weft_pool_free(known.pool);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, keys_are_numbered_in_order_and_keep_their_values);
}
