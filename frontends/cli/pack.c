// weft pack: any input as one JSON model that names no other file.
#include <string.h>

#include "outputs.h"

static bool check_name(struct run *run, const weft_generator *generator, const char *name,
                       weft_error *error) {
    if (run->settings.outputs.count > 1)
        return weft_error_set(error, WEFT_ERROR_INPUT, "pack writes one file; give -o once");
    if (!has_format(name, "json") || strstr(name, SEED_MARK))
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "%s: a packed model is a .json file, and has no seed", name);
    return output_spares_inputs(run, generator, name, error);
}

static bool write_model(struct run *run, const weft_generator *generator, const char *text,
                        weft_error *error) {
    if (run->settings.outputs.count == 0)
        return run_flush(weft_output_append(run->standard, NULL, text, strlen(text), error), error);
    const char *path = run->settings.outputs.items[0];
    weft_output *disk =
        check_name(run, generator, path, error) ? weft_output_to_disk(run->context, error) : NULL;
    bool written = disk && weft_output_append(disk, path, text, strlen(text), error) &&
                   weft_output_commit(disk, error);
    weft_output_free(disk);
    return written;
}

exit_status command_pack(struct run *run) {
    weft_error error;
    weft_generator *generator = run_load(run, &error);
    char *text = generator ? weft_generator_pack(generator, &error) : NULL;
    if (generator && !text)
        weft_error_prefix(&error, "%s", run->settings.input);
    bool written = text && write_model(run, generator, text, &error);
    weft_free(text);
    weft_generator_free(generator);
    return written ? STATUS_SOLVED : run_fail(run, &error);
}
