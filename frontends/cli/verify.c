// weft verify: whether a map obeys a model.
#include "run.h"

exit_status command_verify(struct run *run) {
    const struct settings *settings = &run->settings;
    weft_error error;
    const char *options = json_print(run->pool, settings->loading, &error);
    if (!options)
        return run_fail(run, &error);
    cJSON *verdict = json_take(
        weft_verify_files(run->context, settings->input, settings->second_input, options, &error),
        &error);
    if (!verdict)
        return run_fail(run, &error);
    puts(json_text(verdict, "message"));
    bool sound = json_flag(verdict, "sound");
    cJSON_Delete(verdict);
    return sound ? STATUS_SOLVED : STATUS_IMPOSSIBLE;
}
