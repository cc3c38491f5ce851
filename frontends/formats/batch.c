// A classic samples.xml: a list of jobs, each naming a sample or a tileset.
#include "loader.h"
#include "xml/xml.h"

enum { TILED_SIZE = 24, SCREENSHOTS = 2 };

#define JOB_ATTRIBUTES \
    "name", "size", "width", "height", "periodic", "heuristic", "screenshots", "limit"

struct entry {
    weft_job job;
    unsigned long line;
    uint32_t width, height, wrap;
    weft_sample_options options;
    const char *subset;
};

struct weft_batch {
    weft_pool *pool;
    const char *path;
    WEFT_ARRAY(struct entry) entries;
};

static uint32_t read_count(const weft_element *element, const char *name, uint32_t max,
                           uint32_t fallback) {
    return (uint32_t)weft_xml_integer(element, name, 1, max, fallback);
}

static weft_switch read_switch(const weft_element *element, const char *name, bool fallback) {
    return weft_xml_flag(element, name, fallback) ? WEFT_ON : WEFT_OFF;
}

// Before May 2022 it was the number of the ground's pattern, or 0 for none.
static weft_switch read_ground(const weft_element *element) {
    const char *text = weft_xml_text(element, "ground");
    if (!text || !*text || text[strspn(text, "-0123456789 ")])
        return read_switch(element, "ground", false);
    return weft_xml_integer(element, "ground", INT32_MIN, INT32_MAX, 0) ? WEFT_ON : WEFT_OFF;
}

static void read_overlapping(const weft_element *element, struct entry *entry) {
    weft_xml_expect(element, WEFT_NAMES(JOB_ATTRIBUTES, "N", "symmetry", "periodicInput", "ground"),
                    NULL);
    entry->options.pattern = read_count(element, "N", WEFT_MAX_PATTERN_SIZE, 3);
    entry->options.images = (UINT32_C(1) << read_count(element, "symmetry", 8, 8)) - 1;
    entry->options.wrap = read_switch(element, "periodicInput", true);
    entry->options.ground = read_ground(element);
}

static void read_tiled(const weft_element *element, struct entry *entry) {
    weft_xml_expect(element, WEFT_NAMES(JOB_ATTRIBUTES, "subset", "blackBackground", "textOutput"),
                    NULL);
    entry->subset = weft_xml_text(element, "subset");
    entry->job.black_background = weft_xml_flag(element, "blackBackground", false);
    // Only checked: every tiled job can be written as text.
    weft_xml_flag(element, "textOutput", false);
}

static struct entry read_entry(const weft_element *element) {
    static const weft_var_order orders[] = {WEFT_VARS_ENTROPY, WEFT_VARS_FEWEST,
                                            WEFT_VARS_IN_ORDER};
    struct entry entry = {.job.tiled = weft_xml_is(element, "simpletiled"), .line = element->line};
    if (entry.job.tiled)
        read_tiled(element, &entry);
    else
        read_overlapping(element, &entry);
    entry.job.name = weft_xml_need(element, "name");
    entry.job.maps = read_count(element, "screenshots", INT32_MAX, SCREENSHOTS);
    int64_t limit = weft_xml_integer(element, "limit", -1, INT64_MAX, -1);
    entry.job.limit = limit > 0 ? (uint64_t)limit : WEFT_UNLIMITED;
    entry.job.order =
        orders[weft_xml_choice(element, "heuristic", WEFT_NAMES("Entropy", "MRV", "Scanline"))];
    uint32_t size =
        read_count(element, "size", INT32_MAX, entry.job.tiled ? TILED_SIZE : WEFT_DEFAULT_SIZE);
    entry.width = read_count(element, "width", INT32_MAX, size);
    entry.height = read_count(element, "height", INT32_MAX, size);
    entry.wrap = weft_xml_flag(element, "periodic", false) ? WEFT_WRAP_X | WEFT_WRAP_Y : 0;
    return entry;
}

static void read_entries(weft_batch *batch, const weft_element *root) {
    if (!weft_xml_is(root, "samples"))
        weft_xml_fail(root, "a list of jobs starts with <samples>");
    if (!root->children)
        weft_xml_fail(root, "there are no jobs");
    weft_xml_expect(root, NULL, WEFT_NAMES("overlapping", "simpletiled"));
    WEFT_EACH_CHILD (element, root)
        if (!WEFT_PUSH(batch->pool, batch->entries, read_entry(element)))
            return;
}

static weft_batch *read_batch(const weft_file_system *files, weft_pool *pool, const char *path,
                              weft_error *error) {
    weft_text file;
    if (!weft_pool_ok(pool, error) ||
        !weft_read_file(files, path, WEFT_MAX_FILE_BYTES, pool, &file, error))
        return NULL;
    weft_batch batch = {.pool = pool, .path = weft_copy_text(pool, path)};
    const weft_element *root = weft_xml_parse(pool, file);
    if (root)
        read_entries(&batch, root);
    weft_batch *kept = weft_copy(pool, &batch, 1, sizeof batch);
    return weft_pool_ok(pool, error) ? kept : NULL;
}

weft_batch *weft_batch_load_from(const weft_file_system *files, const char *path,
                                 const weft_allocator *allocator, weft_error *error) {
    weft_pool *pool = weft_pool_new(allocator);
    weft_batch *batch = read_batch(files, pool, path, error);
    if (!batch) {
        weft_pool_free(pool);
        weft_error_prefix(error, "%s", path);
    }
    return batch;
}

void weft_batch_free(weft_batch *batch) {
    if (batch)
        weft_pool_free(batch->pool);
}

size_t weft_batch_count(const weft_batch *batch) {
    return batch->entries.count;
}

const weft_job *weft_batch_job(const weft_batch *batch, size_t index) {
    return &batch->entries.items[index].job;
}

static bool read_job(weft_builder *builder, const weft_loader *loader, const char *list,
                     const struct entry *entry) {
    // A classic job never cuts its picture into tiles.
    builder->overrides.tile_size = (weft_point){0};
    builder->sources = &loader->sources;
    builder->width = entry->width;
    builder->height = entry->height;
    builder->wrap = entry->wrap;
    bool tiled = entry->job.tiled;
    const char *path =
        weft_print_text(builder->scratch, "%.*s%s/%s.%s", weft_folder_length(list), list,
                        tiled ? "tilesets" : "samples", entry->job.name, tiled ? "xml" : "png");
    return path && weft_builder_add_input(builder, list) &&
           (tiled ? loader->sources.tileset(builder, path, entry->subset)
                  : loader->sources.sample(builder, path, entry->options)) &&
           weft_builder_compile(builder);
}

weft_design *weft_batch_design_from(const weft_file_system *files, const weft_batch *batch,
                                    size_t index, const weft_overrides *overrides,
                                    weft_error *error) {
    const struct entry *entry = &batch->entries.items[index];
    weft_loader loader = weft_loader_for(files);
    weft_builder builder;
    bool read = weft_builder_open(&builder, overrides, weft_pool_allocator(batch->pool)) &&
                read_job(&builder, &loader, batch->path, entry);
    if (!read)
        weft_error_prefix(&builder.error, "%s: line %lu", batch->path, entry->line);
    return weft_builder_close(&builder, read, error);
}
