// The extension's entry point, which gives Godot the class and its methods.
#include <stdatomic.h>
#include <stdlib.h>

#include "interface.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

enum { USAGE_DEFAULT = 6 }; // of Godot's PropertyUsageFlags

godot_interface godot;

typedef struct instance {
    atomic_bool is_busy;
    max_align_t state[];
} instance;

static GDExtensionObjectPtr create(void *unused, GDExtensionBool notify) {
    (void)unused, (void)notify;
    instance *made = calloc(1, sizeof *made + solver_class.size);
    if (!made)
        return NULL;
    string_name parent = string_name_new("RefCounted"), own = string_name_new(solver_class.name);
    GDExtensionObjectPtr object = godot.classdb_construct_object(&parent);
    godot.object_set_instance(object, &own, made);
    string_name_free(&parent);
    string_name_free(&own);
    return object;
}

static void destroy(void *unused, GDExtensionClassInstancePtr object) {
    (void)unused;
    solver_class.release(((instance *)object)->state);
    free(object);
}

static int32_t parameter_count(const method *of) {
    int32_t count = 0;
    while (count < MOST_PARAMETERS && of->parameters[count].name)
        count++;
    return count;
}

static GDExtensionCallError check_arguments(const method *called, const variant *const *arguments,
                                            GDExtensionInt count) {
    int32_t wanted = parameter_count(called);
    if (count != wanted)
        return (GDExtensionCallError){count < wanted ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                                     : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                                      0, wanted};
    for (int32_t k = 0; k < wanted; k++)
        if (godot.variant_get_type(arguments[k]) != called->parameters[k].type)
            return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, k,
                                          (int32_t)called->parameters[k].type};
    return (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, 0};
}

static void call(void *user, GDExtensionClassInstancePtr object,
                 const GDExtensionConstVariantPtr *given, GDExtensionInt count,
                 GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const method *called = user;
    const variant *const *arguments = (const variant *const *)given;
    instance *self = object;
    *error = check_arguments(called, arguments, count);
    if (error->error != GDEXTENSION_CALL_OK)
        return;
    if (called->is_concurrent) {
        called->body(self->state, arguments, result);
    } else if (!atomic_exchange(&self->is_busy, true)) {
        called->body(self->state, arguments, result);
        atomic_store(&self->is_busy, false);
    } else {
        error->error = GDEXTENSION_CALL_ERROR_INVALID_METHOD;
    }
}

// A method that takes any number of arguments is always called with variants, which spares a second
// way of calling it.
static void register_method(const string_name *owner, const method *added) {
    string_name name = string_name_new(added->name), empty = {0}, names[MOST_PARAMETERS];
    GDExtensionPropertyInfo result = {added->result, &empty, &empty, 0, &empty, USAGE_DEFAULT},
                            parameters[MOST_PARAMETERS];
    GDExtensionClassMethodArgumentMetadata metadata[MOST_PARAMETERS] = {0};
    int32_t count = parameter_count(added);
    for (int32_t k = 0; k < count; k++) {
        names[k] = string_name_new(added->parameters[k].name);
        parameters[k] = result;
        parameters[k].type = added->parameters[k].type;
        parameters[k].name = &names[k];
    }
    GDExtensionClassMethodInfo info = {
        .name = &name,
        .method_userdata = (void *)added,
        .call_func = call,
        .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG,
        .has_return_value = added->result != GDEXTENSION_VARIANT_TYPE_NIL,
        .return_value_info = &result,
        .argument_count = (uint32_t)count,
        .arguments_info = parameters,
        .arguments_metadata = metadata,
    };
    godot.classdb_register_extension_class_method(godot.library, owner, &info);
    for (int32_t k = 0; k < count; k++)
        string_name_free(&names[k]);
    string_name_free(&name);
}

static void initialize(void *unused, GDExtensionInitializationLevel level) {
    (void)unused;
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    string_name parent = string_name_new("RefCounted"), own = string_name_new(solver_class.name);
    GDExtensionClassCreationInfo4 info = {
        .is_exposed = true, .create_instance_func = create, .free_instance_func = destroy};
    godot.classdb_register_extension_class4(godot.library, &own, &parent, &info);
    for (const method *each = solver_class.methods; each->name; each++)
        register_method(&own, each);
    string_name_free(&parent);
    string_name_free(&own);
}

static void deinitialize(void *unused, GDExtensionInitializationLevel level) {
    (void)unused;
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    string_name own = string_name_new(solver_class.name);
    godot.classdb_unregister_extension_class(godot.library, &own);
    string_name_free(&own);
}

EXPORTED GDExtensionBool weft_godot_start(GDExtensionInterfaceGetProcAddress find,
                                          GDExtensionClassLibraryPtr library,
                                          GDExtensionInitialization *hooks);

GDExtensionBool weft_godot_start(GDExtensionInterfaceGetProcAddress find,
                                 GDExtensionClassLibraryPtr library,
                                 GDExtensionInitialization *hooks) {
    bool has_all = true;
    godot.library = library;
#define LOOK_UP(type, name)                                               \
    godot.name = (GDExtensionInterface##type)(void (*)(void))find(#name); \
    has_all &= godot.name != NULL;
    GODOT_FUNCTIONS(LOOK_UP)
    *hooks = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, initialize,
                                         deinitialize};
    return has_all;
}
