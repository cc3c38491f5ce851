// weft pack: any input as one JSON model that names no other file.
#include <errno.h>
#include <string.h>

#include "outputs.h"
#include "run.h"

static bool check_name(const struct settings *settings, const weft_design *design,
                       weft_error *error) {
    struct output model = {.name = settings->outputs.items[0]};
    struct outputs outputs = {.list = {&model, 1, 1}, .input = settings->input};
    if (settings->outputs.count > 1)
        return weft_error_set(error, WEFT_ERROR_INPUT, "pack writes one file; give -o once");
    if (!weft_format_of_path(model.name, &model.format, NULL) || model.format != WEFT_FORMAT_JSON ||
        strstr(model.name, SEED_MARK))
        return weft_error_set(error, WEFT_ERROR_INPUT,
                              "%s: a packed model is a .json file, and has no seed", model.name);
    return outputs_check_seed(&outputs, design, 0, error);
}

static bool put_text(FILE *stream, const char *name, const char *text, weft_error *error) {
    return (fputs(text, stream) >= 0 && fflush(stream) == 0) ||
           weft_error_set(error, WEFT_ERROR_FILE, "%s: cannot write it: %s", name, strerror(errno));
}

static bool write_model(const struct settings *settings, const weft_design *design,
                        const char *text, weft_error *error) {
    if (settings->outputs.count == 0)
        return put_text(stdout, "standard output", text, error);
    const char *path = settings->outputs.items[0];
    weft_files *files = check_name(settings, design, error) ? weft_files_new(NULL, error) : NULL;
    FILE *stream = files ? weft_files_open(files, path, error) : NULL;
    bool written = stream && put_text(stream, path, text, error) && weft_files_commit(files, error);
    weft_files_free(files);
    return written;
}

exit_status command_pack(struct run *run) {
    const struct settings *settings = &run->settings;
    weft_error error;
    const char *text = NULL;
    weft_design *design =
        weft_design_pack(settings->input, &settings->overrides, NULL, &text, &error);
    bool written = design && write_model(settings, design, text, &error);
    weft_design_free(design);
    return written ? STATUS_SOLVED : run_fail(run, &error);
}
