// What the extension needs of Godot's interface: some types of value, and a class with methods.
#ifndef WEFT_GODOT_ENGINE_H
#define WEFT_GODOT_ENGINE_H

#include <gdextension_interface.h>
#include <weft/base.h>

// Room for Godot's Variant, in a build of either precision. All zeros is null.
typedef struct variant {
    uint64_t opaque[5];
} variant;

void variant_free(variant *value);

// These are for a variant that is null.
void variant_set_bool(variant *value, bool flag);
void variant_set_int(variant *value, int64_t number);
void variant_set_float(variant *value, double number);
void variant_set_text(variant *value, const char *text);

// Makes it a packed array, and returns the items. NULL if there are none, or memory runs out.
uint8_t *variant_set_bytes(variant *value, size_t count);
int32_t *variant_set_ints(variant *value, size_t count);

int64_t variant_int(const variant *value);

// UTF-8 for free(), or NULL if memory runs out.
char *variant_text(const variant *value);

// The items of a PackedByteArray, which last as long as it does. NULL for any other type.
const void *variant_bytes(variant *value, size_t *count);

// Calls a method of the value, with one argument or, for NULL, none.
variant variant_call(const variant *value, const char *name, const variant *argument);

enum { MOST_PARAMETERS = 4 };

typedef struct parameter {
    const char *name;
    GDExtensionVariantType type;
} parameter;

typedef struct method method;

// It is called only with arguments of the types that the method lists.
typedef void method_body(void *self, const variant *const *arguments, variant *result);

struct method {
    const char *name;
    method_body *body;
    GDExtensionVariantType result;
    bool is_concurrent; // it may run beside another; otherwise an object takes one call at a time
    parameter parameters[MOST_PARAMETERS];
};

// A class that extends RefCounted. An object's own state starts as `size` zero bytes.
typedef struct extension_class {
    const char *name;
    size_t size;
    void (*release)(void *self);
    const method *methods; // the last has no name
} extension_class;

// The extension's only class, which solver.c defines.
extern const extension_class solver_class;

#endif
