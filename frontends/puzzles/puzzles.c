// Lists of puzzles: loading and writing them, whatever their kind.
#include "puzzles.h"

#include <weft/design.h>

#include "../formats/io/disk.h"

enum { MOST_FLATZINC_BYTES = 1 << 30 };

static const struct {
    const weft_puzzle_kind *kind;
    const char *extension, *of_several;
} formats[] = {
    [WEFT_PUZZLE_JSON] = {&weft_model_kind, ".json", NULL},
    [WEFT_PUZZLE_SUDOKU] = {&weft_sudoku_kind, ".sdk", NULL},
    [WEFT_PUZZLE_NONOGRAM] = {&weft_nonogram_kind, ".non", ".nonpack"},
    [WEFT_PUZZLE_SLITHERLINK] = {&weft_slitherlink_kind, ".loopy", NULL},
    [WEFT_PUZZLE_FLATZINC] = {&weft_flatzinc_kind, ".fzn", NULL},
};

static weft_puzzle_setup setup_of(const weft_puzzle_options *options) {
    return (weft_puzzle_setup){.options = options ? *options : (weft_puzzle_options){0}};
}

static weft_names copy_names(weft_pool *pool, weft_names names) {
    WEFT_ARRAY(const char *) copy = {0};
    for (; names && *names; names++)
        (void)WEFT_PUSH(pool, copy, weft_copy_text(pool, *names));
    return names && WEFT_PUSH(pool, copy, NULL) ? copy.items : NULL;
}

static weft_puzzles *open_puzzles(const weft_puzzle_setup *setup, const char *path,
                                  weft_error *error) {
    const weft_puzzle_options *options = &setup->options;
    if (!WEFT_CHECK_RESERVED(error, weft_puzzle_options, options))
        return NULL;
    weft_pool *pool = weft_pool_new(options->allocator);
    weft_puzzles *puzzles = pool ? WEFT_NEW(pool, weft_puzzles, 1) : NULL;
    if (!weft_pool_ok(pool, error) || !puzzles) {
        weft_pool_free(pool);
        return NULL;
    }
    *puzzles = (weft_puzzles){.pool = pool, .options = *options, .functions = setup->functions};
    puzzles->functions.names = copy_names(pool, setup->functions.names);
    weft_puzzle_format *format = &puzzles->options.format;
    for (weft_puzzle_format each = WEFT_PUZZLE_JSON; !*format && each <= WEFT_PUZZLE_FLATZINC;
         each++)
        if (weft_has_extension(path, formats[each].extension) ||
            (formats[each].of_several && weft_has_extension(path, formats[each].of_several)))
            *format = each;
    if (*format < WEFT_PUZZLE_JSON || *format > WEFT_PUZZLE_FLATZINC)
        weft_pool_fail(pool, WEFT_ERROR_INPUT,
                       "cannot tell what kind of puzzle this is; name its format, or "
                       "end its name in .json, .sdk, .non, .loopy or .fzn");
    return puzzles;
}

bool weft_puzzles_ok(weft_puzzles *puzzles, weft_error *error) {
    for (size_t k = 0; k < puzzles->models.count; k++) {
        const weft_error *fault = weft_model_error(puzzles->models.items[k].model);
        if (fault)
            weft_pool_fail(puzzles->pool, fault->status, "%s", fault->message);
    }
    return weft_pool_ok(puzzles->pool, error);
}

static weft_puzzles *close_puzzles(weft_puzzles *puzzles, weft_error *error) {
    if (weft_puzzles_ok(puzzles, NULL) && puzzles->list.count == 0)
        weft_pool_fail(puzzles->pool, WEFT_ERROR_INPUT, "there is no puzzle in it");
    if (weft_pool_ok(puzzles->pool, error))
        return puzzles;
    weft_puzzles_free(puzzles);
    return NULL;
}

static void read_text(weft_puzzles *puzzles, weft_text text) {
    weft_error error;
    if (weft_pool_error(puzzles->pool))
        return;
    if (!weft_text_check(&text, &error)) {
        weft_pool_fail(puzzles->pool, error.status, "%s", error.message);
        return;
    }
    if (text.size <= WEFT_MAX_FILE_BYTES)
        puzzles->source = text;
    formats[puzzles->options.format].kind->read(puzzles, text);
}

static void read_data(weft_puzzles *puzzles, const weft_file_system *files,
                      const weft_puzzle_setup *setup) {
    weft_pool *pool = puzzles->pool;
    weft_error error;
    if ((!setup->data && !setup->data_path) || weft_pool_error(pool))
        return;
    if (puzzles->options.format != WEFT_PUZZLE_JSON)
        weft_pool_fail(pool, WEFT_ERROR_INPUT, "only a JSON model takes data");
    puzzles->data_name =
        weft_copy_text(pool, setup->data ? "data" : weft_name_input(setup->data_path));
    if (setup->data)
        puzzles->data = (weft_text){weft_copy_text(pool, setup->data), strlen(setup->data)};
    else if (!weft_read_file(files, setup->data_path, WEFT_MAX_FILE_BYTES, pool, &puzzles->data,
                             &error))
        weft_pool_fail(pool, error.status, "%s: %s", setup->data_path, error.message);
}

static void read_file(weft_puzzles *puzzles, const weft_file_system *files, const char *path) {
    size_t limit =
        puzzles->options.format == WEFT_PUZZLE_FLATZINC ? MOST_FLATZINC_BYTES : WEFT_MAX_FILE_BYTES;
    weft_text text;
    weft_error error;
    if (weft_pool_error(puzzles->pool))
        return;
    if (weft_read_file(files, path, limit, puzzles->pool, &text, &error))
        read_text(puzzles, text);
    else
        weft_pool_fail(puzzles->pool, error.status, "%s", error.message);
}

weft_puzzles *weft_puzzles_load_from(const weft_file_system *files, const char *path,
                                     const weft_puzzle_setup *setup, weft_error *error) {
    weft_puzzles *puzzles = open_puzzles(setup, path, error);
    if (puzzles) {
        read_data(puzzles, files, setup);
        read_file(puzzles, files, path);
        puzzles = close_puzzles(puzzles, error);
    }
    if (!puzzles)
        weft_error_prefix(error, "%s", weft_name_input(path));
    return puzzles;
}

weft_puzzles *weft_puzzles_load(const char *path, const weft_puzzle_options *options,
                                weft_error *error) {
    weft_puzzle_setup setup = setup_of(options);
    return weft_puzzles_load_from(&weft_disk, path, &setup, error);
}

weft_puzzles *weft_puzzles_parse_with(const weft_file_system *files, weft_text text,
                                      const weft_puzzle_setup *setup, weft_error *error) {
    weft_puzzles *puzzles = open_puzzles(setup, "", error);
    if (!puzzles)
        return NULL;
    read_data(puzzles, files, setup);
    char *copy = WEFT_NEW(puzzles->pool, char, text.size + 1);
    if (copy)
        read_text(puzzles, (weft_text){memcpy(copy, text.bytes, text.size), text.size});
    return close_puzzles(puzzles, error);
}

weft_puzzles *weft_puzzles_parse(const char *text, size_t size, const weft_puzzle_options *options,
                                 weft_error *error) {
    weft_puzzle_setup setup = setup_of(options);
    return weft_puzzles_parse_with(&weft_disk, (weft_text){text, size}, &setup, error);
}

weft_puzzles *weft_puzzles_new(const weft_puzzle_options *options, weft_error *error) {
    weft_puzzle_setup setup = setup_of(options);
    return open_puzzles(&setup, "", error);
}

weft_puzzles *weft_puzzles_twin(const weft_puzzles *puzzles, weft_error *error) {
    weft_puzzles *twin = weft_puzzles_new(&puzzles->options, error);
    if (twin) {
        twin->functions = puzzles->functions;
        twin->source = puzzles->source;
        twin->data = puzzles->data;
        twin->data_name = puzzles->data_name;
    }
    return twin;
}

void weft_puzzles_read_again(weft_puzzles *twin) {
    if (twin->source.bytes)
        formats[twin->options.format].kind->read(twin, twin->source);
    else
        weft_pool_fail(twin->pool, WEFT_ERROR_LIMIT,
                       "only a model of up to %d MiB can be explained", WEFT_MAX_FILE_BYTES >> 20);
}

const weft_puzzle_kind *weft_kind_of(weft_puzzle_format format) {
    return formats[format].kind;
}

void weft_puzzles_free(weft_puzzles *puzzles) {
    if (!puzzles)
        return;
    for (size_t k = 0; k < puzzles->models.count; k++)
        weft_model_free(puzzles->models.items[k].model);
    weft_pool_free(puzzles->pool);
}

size_t weft_puzzles_count(const weft_puzzles *puzzles) {
    return puzzles->list.count;
}

const weft_puzzle *weft_puzzles_get(const weft_puzzles *puzzles, size_t index) {
    return &puzzles->list.items[index];
}

bool weft_puzzle_check_style(const weft_puzzle *puzzle, weft_puzzle_style style,
                             weft_error *error) {
    return (style <= WEFT_STYLE_PNG && formats[puzzle->format].kind->write[style]) ||
           weft_error_set(error, WEFT_ERROR_INPUT,
                          "only a Sudoku, a nonogram or a Slitherlink can be drawn as a picture");
}

bool weft_puzzle_write_to(weft_sink *sink, const weft_puzzle *puzzle, const int64_t *values,
                          weft_puzzle_style style, weft_error *error) {
    if (!weft_puzzle_check_style(puzzle, style, error))
        return false;
    if (!values && !formats[puzzle->format].kind->invent && puzzle->format != WEFT_PUZZLE_JSON)
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "this kind of puzzle is written only with a solution");
    sheet out = {sink, puzzle, values,
                 weft_pool_new(weft_pool_allocator(weft_model_pool((weft_model *)puzzle->model)))};
    if (out.pool)
        formats[puzzle->format].kind->write[style](&out);
    bool written = weft_pool_ok(out.pool, error);
    weft_pool_free(out.pool);
    return written;
}

bool weft_puzzle_write(FILE *stream, const weft_puzzle *puzzle, const int64_t *values,
                       weft_puzzle_style style, weft_error *error) {
    weft_sink sink = weft_stream_sink(stream);
    sink.allocator = weft_pool_allocator(weft_model_pool((weft_model *)puzzle->model));
    // The stream keeps its own errors for the caller. Any other failure is a lack of memory.
    return weft_puzzle_write_to(&sink, puzzle, values, style, error) &&
           (!sink.failed || ferror(stream) ||
            weft_error_set(error, WEFT_ERROR_MEMORY, "out of memory"));
}
