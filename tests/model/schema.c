// The schema of models says of each constraint and preference what its kind says: keys, types and
// what is required.
#include <stdio.h>
#include <stdlib.h>

#include <cJSON.h>
#include <weft/design.h>
#include <weft/preferences.h>
#include <weft/support.h>

#include "suite.h"

enum { TEXT_SIZE = 256 };

// The keys of each type of field, and what the schema must say of them. NULL is the field's own.
static const struct {
    const char *key, *shape;
    weft_field_type type;
    bool required;
} shapes[] = {
    {NULL, "{'type': 'string'}", WEFT_FIELD_COMMENT, false},
    {NULL, "{'type': 'string'}", WEFT_FIELD_TEXT, false},
    {NULL, "{'$ref': '#/$defs/names'}", WEFT_FIELD_TILES, false},
    {NULL, "{'$ref': '#/$defs/names'}", WEFT_FIELD_WORDS, false},
    {NULL, "{'type': 'boolean'}", WEFT_FIELD_FLAG, false},
    {NULL, "{'type': 'integer', 'minimum': 0}", WEFT_FIELD_INTEGER, false},
    {NULL, "{'type': 'number', 'minimum': 0, 'maximum': 1}", WEFT_FIELD_SHARE, false},
    {NULL, "{'type': 'number', 'exclusiveMinimum': 0}", WEFT_FIELD_POSITIVE, false},
    {NULL, "{}", WEFT_FIELD_CHOICE, false},
    {NULL, "{'$ref': '#/$defs/map_sides'}", WEFT_FIELD_SIDES, false},
    {NULL, "{'$ref': '#/$defs/point'}", WEFT_FIELD_OFFSET, false},
    {NULL, "{}", WEFT_FIELD_OBJECT, false},
    {NULL, "{'type': 'array'}", WEFT_FIELD_LIST, false},
    {"at", "{'$ref': '#/$defs/point'}", WEFT_FIELD_PLACE, false},
    {"area", "{'$ref': '#/$defs/area'}", WEFT_FIELD_PLACE, false},
    {"side", "{'$ref': '#/$defs/map_sides'}", WEFT_FIELD_PLACE, false},
    {"depth", "{'$ref': '#/$defs/depth'}", WEFT_FIELD_PLACE, false},
    {"image", "{'type': 'string'}", WEFT_FIELD_FACTORS, false},
    {"black", "{'type': 'number'}", WEFT_FIELD_FACTORS, false},
    {"white", "{'type': 'number'}", WEFT_FIELD_FACTORS, false},
    {"factors", "{'type': 'array'}", WEFT_FIELD_FACTORS, false},
    {"image", "{'type': 'string'}", WEFT_FIELD_HEIGHTS, false},
    {"heights", "{'type': 'array'}", WEFT_FIELD_HEIGHTS, false},
    {"palette", "{'type': 'array'}", WEFT_FIELD_PAINT, true},
    {"cells", "{}", WEFT_FIELD_PAINT, true},
    {"file", "{'type': 'string'}", WEFT_FIELD_CLASSES, true},
    {"layer", "{'type': 'string'}", WEFT_FIELD_CLASSES, false},
    {"legend", "{'type': 'object'}", WEFT_FIELD_CLASSES, false},
    {"default", "{'$ref': '#/$defs/names'}", WEFT_FIELD_CLASSES, false},
    {"cells", "{'type': 'array'}", WEFT_FIELD_DRAWING, false},
    {"file", "{'type': 'string'}", WEFT_FIELD_DRAWING, false},
    {"layer", "{'type': 'string'}", WEFT_FIELD_DRAWING, false},
    {"legend", "{'type': 'object'}", WEFT_FIELD_DRAWING, false},
};

static const weft_field common_fields[] = {
    {.key = "type", .type = WEFT_FIELD_TEXT, .presence = WEFT_REQUIRED},
    {.key = "description", .type = WEFT_FIELD_COMMENT},
    {0},
};

static cJSON *document;

static void read_schema(void) {
    static char text[1 << 18];
    FILE *file = fopen(EXAMPLES "/../schemas/model.schema.json", "rb");
    ck_assert_ptr_nonnull(file);
    document = cJSON_ParseWithLength(text, fread(text, 1, sizeof text, file));
    fclose(file);
    ck_assert_ptr_nonnull(document);
}

static void free_schema(void) {
    cJSON_Delete(document);
}

static const cJSON *get(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static const cJSON *definition(const char *name) {
    const cJSON *found = get(get(document, "$defs"), name);
    ck_assert_msg(found, "the schema lacks $defs/%s", name);
    return found;
}

static const cJSON *resolved(const cJSON *schema) {
    const char *reference = cJSON_GetStringValue(get(schema, "$ref"));
    return reference ? definition(reference + strlen("#/$defs/")) : schema;
}

static void unquote(char *text) {
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
}

// The schema may say more than `shape`, such as a description.
static void assert_says(const cJSON *schema, const char *shape, const char *where) {
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "%s", shape);
    unquote(text);
    cJSON *wanted = cJSON_Parse(text);
    ck_assert_ptr_nonnull(wanted);
    ck_assert_msg(schema, "the schema lacks %s", where);
    for (const cJSON *member = wanted->child; member; member = member->next)
        ck_assert_msg(cJSON_Compare(member, get(schema, member->string), true),
                      "%s should be %s in the schema", where, text);
    cJSON_Delete(wanted);
}

static bool lists(const cJSON *list, const char *word) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list) {
        if (strcmp(item->valuestring, word) == 0)
            return true;
    }
    return false;
}

static void assert_words(const cJSON *list, weft_names words, const char *where) {
    int count = 0;
    for (; words[count]; count++)
        ck_assert_msg(lists(list, words[count]), "%s lacks \"%s\"", where, words[count]);
    ck_assert_msg(cJSON_GetArraySize(list) == count, "%s has a word too many", where);
}

static bool is_alternative(const cJSON *object, const char *key) {
    const cJSON *option = NULL;
    cJSON_ArrayForEach (option, get(object, "anyOf")) {
        if (lists(get(option, "required"), key))
            return true;
    }
    return false;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the kinds' tables of fields
static void check_object(const cJSON *object, const weft_field *fields, int other_keys,
                         const char *where);

static void check_value(const cJSON *schema, const weft_field *field, const char *where) {
    if (field->type == WEFT_FIELD_CHOICE)
        assert_words(get(schema, "enum"), field->words, where);
    if (field->type == WEFT_FIELD_OBJECT) {
        check_object(resolved(schema), field->fields, 0, where);
        ck_assert_msg(!get(resolved(schema), "minProperties") == !field->if_empty, "%s", where);
    }
    if (field->type != WEFT_FIELD_LIST)
        return;
    ck_assert_msg(!get(schema, "minItems") == !field->if_empty, "%s", where);
    for (size_t k = 0; k < WEFT_LENGTH(shapes); k++)
        if (shapes[k].type == field->fields->type)
            assert_says(get(schema, "items"), shapes[k].shape, where);
    check_value(get(schema, "items"), field->fields, where);
}

// Returns how many keys the field has.
static int check_field(const cJSON *object, const weft_field *field, const char *where) {
    int count = 0;
    for (size_t k = 0; k < WEFT_LENGTH(shapes); k++) {
        if (shapes[k].type != field->type)
            continue;
        const char *key = shapes[k].key ? shapes[k].key : field->key;
        const cJSON *schema = get(get(object, "properties"), key);
        char path[TEXT_SIZE];
        snprintf(path, sizeof path, "%s.%s", where, key);
        assert_says(schema, shapes[k].shape, path);
        check_value(schema, field, path);
        bool required = shapes[k].required || field->presence == WEFT_REQUIRED;
        ck_assert_msg(lists(get(object, "required"), key) == required, "%s is %s", path,
                      required ? "required" : "not required");
        ck_assert_msg(is_alternative(object, key) == (field->presence == WEFT_ALTERNATIVE),
                      "the kind and the schema's anyOf differ on %s", path);
        count++;
    }
    ck_assert_msg(count > 0, "%s has a type of field that this test does not know", where);
    return count;
}

static int check_fields(const cJSON *object, const weft_field *fields, const char *where) {
    int count = 0;
    for (const weft_field *field = fields; field->type != WEFT_FIELD_END; field++)
        count += check_field(object, field, where);
    return count;
}

static void check_object(const cJSON *object, const weft_field *fields, int other_keys,
                         const char *where) {
    assert_says(object, "{'type': 'object', 'additionalProperties': false}", where);
    int count = other_keys + check_fields(object, fields, where);
    ck_assert_msg(cJSON_GetArraySize(get(object, "properties")) == count,
                  "the schema gives %s a key that its kind lacks", where);
}
// NOLINTEND(misc-no-recursion)

static const weft_kind *const *kinds_of(int preferences) {
    return preferences ? weft_preference_kinds() : weft_constraint_kinds();
}

static const char *noun_of(const weft_kind *kind) {
    return kind->is_preference ? "preference" : "constraint";
}

static const cJSON *schema_of(const weft_kind *kind) {
    char name[TEXT_SIZE];
    snprintf(name, sizeof name, "%s_%s", kind->name, noun_of(kind));
    return definition(name);
}

START_TEST(the_schema_lists_the_kinds) {
    const cJSON *constraint = definition(noun_of(*kinds_of(_i)));
    const cJSON *names = get(get(get(constraint, "properties"), "type"), "enum");
    const cJSON *cases = get(constraint, "allOf");
    int count = 0;
    for (const weft_kind *const *kind = kinds_of(_i); *kind; kind++) {
        const char *name = (*kind)->name;
        char wanted[TEXT_SIZE];
        snprintf(wanted, sizeof wanted,
                 "{'if': {'properties': {'type': {'const': '%s'}}, 'required': ['type']},"
                 " 'then': {'$ref': '#/$defs/%s_%s'}}",
                 name, name, noun_of(*kind));
        ck_assert_msg(lists(names, name), "the schema lacks the type \"%s\"", name);
        assert_says(cJSON_GetArrayItem(cases, count++), wanted, "constraint.allOf");
    }
    ck_assert_int_eq(cJSON_GetArraySize(names), count);
    ck_assert_int_eq(cJSON_GetArraySize(cases), count);
}

START_TEST(the_schema_has_the_fields_of_each_kind) {
    for (const weft_kind *const *kind = kinds_of(_i); *kind; kind++) {
        const cJSON *object = schema_of(*kind);
        check_object(object, (*kind)->fields, check_fields(object, common_fields, (*kind)->name),
                     (*kind)->name);
    }
}

static bool reader_knows(const weft_kind *kind, const char *key) {
    char text[TEXT_SIZE];
    snprintf(text, sizeof text,
             "{'tiles': [{'name': 'a'}], 'allow': [], '%ss': [{'type': '%s', '%s': null}]}",
             noun_of(kind), kind->name, key);
    unquote(text);
    weft_error error;
    ck_assert_ptr_null(weft_design_parse(text, strlen(text), NULL, NULL, &error));
    ck_assert_ptr_nonnull(
        strstr(error.message, kind->is_preference ? "preferences[0]" : "constraints[0]"));
    return !strstr(error.message, "unknown key");
}

// The keys of a field that has several are the reader's, and not in the kind's table.
START_TEST(the_reader_knows_each_key_of_the_schema) {
    for (const weft_kind *const *kind = kinds_of(_i); *kind; kind++) {
        const cJSON *key = NULL;
        cJSON_ArrayForEach (key, get(schema_of(*kind), "properties")) {
            ck_assert_msg(reader_knows(*kind, key->string), "%s.%s", (*kind)->name, key->string);
        }
        ck_assert(!reader_knows(*kind, "nonsense"));
    }
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, read_schema, free_schema);
    tcase_add_loop_test(tests, the_schema_lists_the_kinds, 0, 2);
    tcase_add_loop_test(tests, the_schema_has_the_fields_of_each_kind, 0, 2);
    tcase_add_loop_test(tests, the_reader_knows_each_key_of_the_schema, 0, 2);
}
