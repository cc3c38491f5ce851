// The functions of Godot's that the extension calls. They are looked up when it is loaded.
#ifndef WEFT_GODOT_INTERFACE_H
#define WEFT_GODOT_INTERFACE_H

#include "engine.h"

#define GODOT_FUNCTIONS(EACH)                                                          \
    EACH(ClassdbConstructObject, classdb_construct_object)                             \
    EACH(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)            \
    EACH(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method) \
    EACH(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)          \
    EACH(GetVariantFromTypeConstructor, get_variant_from_type_constructor)             \
    EACH(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                \
    EACH(ObjectSetInstance, object_set_instance)                                       \
    EACH(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)               \
    EACH(PackedInt32ArrayOperatorIndex, packed_int32_array_operator_index)             \
    EACH(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                  \
    EACH(StringNewWithUtf8Chars, string_new_with_utf8_chars)                           \
    EACH(StringToUtf8Chars, string_to_utf8_chars)                                      \
    EACH(VariantCall, variant_call)                                                    \
    EACH(VariantConstruct, variant_construct)                                          \
    EACH(VariantDestroy, variant_destroy)                                              \
    EACH(VariantGetPtrDestructor, variant_get_ptr_destructor)                          \
    EACH(VariantGetType, variant_get_type)

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member
#define GODOT_MEMBER(type, name) GDExtensionInterface##type name;

typedef struct godot_interface {
    GDExtensionClassLibraryPtr library;
    GODOT_FUNCTIONS(GODOT_MEMBER)
} godot_interface;

extern godot_interface godot;

// Godot's String and StringName are each one pointer, which is NULL if they are empty.
typedef struct string_name {
    void *opaque;
} string_name;

string_name string_name_new(const char *text);
void string_name_free(string_name *name);

#endif
