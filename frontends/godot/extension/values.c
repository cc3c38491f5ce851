// Godot's values, to and from C's.
#include <stdlib.h>

#include "interface.h"

string_name string_name_new(const char *text) {
    string_name name;
    godot.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void string_name_free(string_name *name) {
    godot.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME)(name);
}

void variant_free(variant *value) {
    godot.variant_destroy(value);
    *value = (variant){0};
}

void variant_set_bool(variant *value, bool flag) {
    godot.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_BOOL)(
        value, &(GDExtensionBool){flag});
}

void variant_set_int(variant *value, int64_t number) {
    godot.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_INT)(value, &number);
}

void variant_set_float(variant *value, double number) {
    godot.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_FLOAT)(value, &number);
}

void variant_set_text(variant *value, const char *text) {
    void *string = NULL;
    godot.string_new_with_utf8_chars(&string, text);
    godot.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_STRING)(value, &string);
    godot.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING)(&string);
}

static void *content_of(const variant *value) {
    return godot.variant_get_ptr_internal_getter(godot.variant_get_type(value))((variant *)value);
}

int64_t variant_int(const variant *value) {
    return *(const int64_t *)content_of(value);
}

char *variant_text(const variant *value) {
    GDExtensionInt length = godot.string_to_utf8_chars(content_of(value), NULL, 0);
    char *text = calloc((size_t)length + 1, 1);
    if (text)
        godot.string_to_utf8_chars(content_of(value), text, length);
    return text;
}

variant variant_call(const variant *value, const char *name, const variant *argument) {
    string_name key = string_name_new(name);
    variant result = {0};
    GDExtensionCallError error;
    godot.variant_call((variant *)value, &key, &(GDExtensionConstVariantPtr){argument},
                       argument != NULL, &result, &error);
    string_name_free(&key);
    return result;
}

static size_t size_of(const variant *array) {
    variant size = variant_call(array, "size", NULL);
    return (size_t)variant_int(&size);
}

// Returns whether the array has items.
static bool set_array(variant *value, GDExtensionVariantType type, size_t count) {
    variant size = {0};
    GDExtensionCallError error;
    godot.variant_construct(type, value, NULL, 0, &error);
    variant_set_int(&size, (int64_t)count);
    variant_call(value, "resize", &size);
    return size_of(value) > 0;
}

uint8_t *variant_set_bytes(variant *value, size_t count) {
    return set_array(value, GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, count)
               ? godot.packed_byte_array_operator_index(content_of(value), 0)
               : NULL;
}

int32_t *variant_set_ints(variant *value, size_t count) {
    return set_array(value, GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY, count)
               ? godot.packed_int32_array_operator_index(content_of(value), 0)
               : NULL;
}

const void *variant_bytes(variant *value, size_t *count) {
    if (godot.variant_get_type(value) != GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY)
        return NULL;
    *count = size_of(value);
    return *count > 0 ? (void *)godot.packed_byte_array_operator_index(content_of(value), 0) : "";
}
