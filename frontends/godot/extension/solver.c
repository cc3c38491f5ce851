// WeftSolver: a generator of the high-level API with its wave or its world, for the add-on's
// scripts.
//
// A method that fails gives false or something empty, and error() says why. Options and structured
// results are JSON, as in <weft/weft.h>.
#include <stdatomic.h>
#include <stdlib.h>

#include <weft/weft.h>

#include "engine.h"

typedef struct solver {
    weft_generator *generator;
    weft_wave *wave;
    weft_endless *world;
    weft_error error;
    const variant *reader; // a Callable, while a model is being loaded
    variant file;          // what it last gave
    atomic_bool is_cancelled;
} solver;

static void release(void *self) {
    solver *own = self;
    weft_endless_free(own->world);
    weft_wave_free(own->wave);
    weft_generator_free(own->generator);
    own->world = NULL, own->wave = NULL, own->generator = NULL;
}

static const void *read_file(void *self, const char *path, size_t *size) {
    solver *own = self;
    variant name = {0};
    variant_set_text(&name, path);
    variant_free(&own->file);
    if (own->reader)
        own->file = variant_call(own->reader, "call", &name);
    variant_free(&name);
    return variant_bytes(&own->file, size);
}

static bool is_cancelled(void *self) {
    return atomic_load(&((solver *)self)->is_cancelled);
}

static void give_text(variant *result, char *text) {
    variant_set_text(result, text ? text : "");
    weft_free(text);
}

// The reader is given a path, and returns the file's bytes or null.
static void load(void *self, const variant *const *arguments, variant *result) {
    solver *own = self;
    release(own);
    char *path = variant_text(arguments[0]), *options = variant_text(arguments[1]);
    weft_context *context = weft_context_new(NULL, &own->error);
    weft_context_set_reader(context, read_file, own);
    weft_context_set_interrupt(context, is_cancelled, own);
    own->reader = arguments[2];
    if (context && options)
        own->generator = weft_generator_load(context, path, options, &own->error);
    own->reader = NULL;
    variant_free(&own->file);
    weft_context_free(context);
    free(path);
    free(options);
    variant_set_bool(result, own->generator != NULL);
}

static void describe(void *self, const variant *const *arguments, variant *result) {
    (void)arguments;
    solver *own = self;
    give_text(result, weft_generator_describe(own->generator, &own->error));
}

static void pack(void *self, const variant *const *arguments, variant *result) {
    (void)arguments;
    solver *own = self;
    give_text(result, weft_generator_pack(own->generator, &own->error));
}

static void render_tiles(void *self, const variant *const *arguments, variant *result) {
    solver *own = self;
    size_t size = (size_t)variant_int(arguments[0]);
    uint8_t *pixels = variant_set_bytes(result, size);
    if (!weft_generator_render_tiles(own->generator, pixels, size, &own->error)) {
        variant_free(result);
        variant_set_bytes(result, 0);
    }
}

static void start(void *self, const variant *const *arguments, variant *result) {
    solver *own = self;
    char *options = variant_text(arguments[1]);
    weft_wave_free(own->wave);
    own->wave = options ? weft_wave_new(own->generator, (uint64_t)variant_int(arguments[0]),
                                        options, &own->error)
                        : NULL;
    free(options);
    variant_set_bool(result, own->wave != NULL);
}

static void step(void *self, const variant *const *arguments, variant *result) {
    solver *own = self;
    variant_set_int(result,
                    weft_wave_step(own->wave, (uint64_t)variant_int(arguments[0]), &own->error));
}

static void progress(void *self, const variant *const *arguments, variant *result) {
    (void)arguments;
    variant_set_float(result, weft_wave_progress(((solver *)self)->wave));
}

static void decisions(void *self, const variant *const *arguments, variant *result) {
    (void)arguments;
    variant_set_int(result, (int64_t)weft_wave_count(((solver *)self)->wave, "decisions"));
}

static void empty_ints(variant *result) {
    variant_free(result);
    variant_set_ints(result, 0);
}

static void cells(void *self, const variant *const *arguments, variant *result) {
    (void)arguments;
    solver *own = self;
    size_t count = weft_generator_cell_count(own->generator);
    if (!weft_wave_cells(own->wave, (uint32_t *)variant_set_ints(result, count), count,
                         &own->error))
        empty_ints(result);
}

static void walks(void *self, const variant *const *arguments, variant *result) {
    (void)arguments;
    variant_set_int(result, (int64_t)weft_generator_path_count(((solver *)self)->generator));
}

static void walk(void *self, const variant *const *arguments, variant *result) {
    solver *own = self;
    give_text(result, weft_wave_walk(own->wave, (size_t)variant_int(arguments[0]), &own->error));
}

static void explain(void *self, const variant *const *arguments, variant *result) {
    (void)arguments;
    solver *own = self;
    give_text(result, weft_wave_explain(own->wave, &own->error));
}

static void write_json(void *self, const variant *const *arguments, variant *result) {
    (void)arguments;
    solver *own = self;
    weft_output *memory = weft_output_to_memory(NULL, &own->error);
    bool written = memory && weft_wave_write(own->wave, memory, "map.json", NULL, &own->error);
    variant_set_text(result, written ? weft_output_bytes(memory, 0, NULL) : "");
    weft_output_free(memory);
}

static void open_world(void *self, const variant *const *arguments, variant *result) {
    solver *own = self;
    weft_endless_free(own->world);
    own->world = weft_endless_new(own->generator, (uint64_t)variant_int(arguments[0]), NULL, NULL,
                                  &own->error);
    variant_set_bool(result, own->world != NULL);
}

static void world_cells(void *self, const variant *const *arguments, variant *result) {
    solver *own = self;
    uint32_t side = (uint16_t)variant_int(arguments[2]);
    size_t count = (size_t)side * side * weft_generator_depth(own->generator);
    if (!weft_endless_cells(own->world, variant_int(arguments[0]), variant_int(arguments[1]), side,
                            side, (uint32_t *)variant_set_ints(result, count), count, &own->error))
        empty_ints(result);
}

// Makes the present call, and all later ones that take long, return soon.
static void cancel(void *self, const variant *const *arguments, variant *result) {
    (void)arguments, (void)result;
    atomic_store(&((solver *)self)->is_cancelled, true);
}

static void error(void *self, const variant *const *arguments, variant *result) {
    (void)arguments;
    const weft_error *latest = &((solver *)self)->error;
    variant_set_text(result, latest->status ? latest->message : "out of memory");
}

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

static const method methods[] = {
    {"load_model", load, TYPE(BOOL),
     .parameters = {{"path", TYPE(STRING)}, {"options", TYPE(STRING)}, {"reader", TYPE(CALLABLE)}}},
    {"describe", describe, .result = TYPE(STRING)},
    {"pack", pack, .result = TYPE(STRING)},
    {"render_tiles", render_tiles, TYPE(PACKED_BYTE_ARRAY), .parameters = {{"size", TYPE(INT)}}},
    {"start", start, TYPE(BOOL), .parameters = {{"seed", TYPE(INT)}, {"options", TYPE(STRING)}}},
    {"step", step, TYPE(INT), .parameters = {{"work", TYPE(INT)}}},
    {"progress", progress, .result = TYPE(FLOAT)},
    {"decisions", decisions, .result = TYPE(INT)},
    {"cells", cells, .result = TYPE(PACKED_INT32_ARRAY)},
    {"walk_count", walks, .result = TYPE(INT)},
    {"walk", walk, TYPE(STRING), .parameters = {{"index", TYPE(INT)}}},
    {"explain", explain, .result = TYPE(STRING)},
    {"write_json", write_json, .result = TYPE(STRING)},
    {"open_world", open_world, TYPE(BOOL), .parameters = {{"seed", TYPE(INT)}}},
    {"world_cells", world_cells, TYPE(PACKED_INT32_ARRAY),
     .parameters = {{"x", TYPE(INT)}, {"y", TYPE(INT)}, {"side", TYPE(INT)}}},
    {"cancel", cancel, .is_concurrent = true},
    {"error", error, .result = TYPE(STRING)},
    {0},
};

const extension_class solver_class = {"WeftSolver", sizeof(solver), release, methods};
