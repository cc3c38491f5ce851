// What all commands do alike: reaching the library, reporting errors and choosing a seed.
#include "run.h"

#include <errno.h>
#include <inttypes.h>
#include <time.h>
#include <unistd.h>

#include "interrupt.h"

static bool is_interrupted(void *user) {
    (void)user;
    return interrupted();
}

static int print_bytes(void *user, const void *bytes, size_t size) {
    (void)user;
    errno = 0;
    if (fwrite(bytes, 1, size, stdout) == size)
        return 0;
    return errno ? errno : EIO;
}

weft_output *standard_output_new(const weft_context *context, weft_error *error) {
    return weft_output_to_callback(context, print_bytes, NULL, error);
}

bool run_open(struct run *run, weft_error *error) {
    run->context = weft_context_new(NULL, error);
    weft_context_set_interrupt(run->context, is_interrupted, NULL);
    run->standard = run->context ? standard_output_new(run->context, error) : NULL;
    return run->standard;
}

void run_close(struct run *run) {
    stats_close(&run->stats);
    weft_output_free(run->standard);
    weft_context_free(run->context);
    settings_free(&run->settings);
    weft_pool_free(run->pool);
}

bool run_flush(bool written, weft_error *error) {
    errno = 0;
    if (written && (fflush(stdout) != 0 || ferror(stdout)))
        written = weft_error_set(error, WEFT_ERROR_FILE, "cannot write: %s",
                                 strerror(errno ? errno : EIO));
    return written || weft_error_prefix(error, "standard output");
}

weft_generator *run_load(struct run *run, weft_error *error) {
    const char *options = json_print(run->pool, run->settings.loading, error);
    return options ? weft_generator_load(run->context, run->settings.input, options, error) : NULL;
}

weft_puzzle_file *run_load_puzzles(struct run *run, weft_error *error) {
    const char *options = json_print(run->pool, run->settings.reading, error);
    return options ? weft_puzzle_file_load(run->context, run->settings.input, options, error)
                   : NULL;
}

void run_say_details(struct run *run, const cJSON *explanation) {
    const cJSON *details = json_get(explanation, "details");
    for (const cJSON *line = details ? details->child : NULL; line; line = line->next)
        console_say(&run->console, "  %s", cJSON_GetStringValue(line));
}

exit_status status_of(weft_state state) {
    if (state == WEFT_STATE_IMPOSSIBLE)
        return STATUS_IMPOSSIBLE;
    return state == WEFT_STATE_GAVE_UP ? STATUS_GAVE_UP : STATUS_SOLVED;
}

exit_status run_fail(struct run *run, const weft_error *error) {
    // After a signal, reading and writing fail because of it.
    if (!interrupted())
        console_say(&run->console, "%s", error->message);
    return STATUS_BAD_INPUT;
}

uint64_t run_seed(struct run *run) {
    struct settings *settings = &run->settings;
    if (!settings->seeded) {
        struct timespec time;
        timespec_get(&time, TIME_UTC);
        uint64_t nanoseconds = (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
        weft_random random = {nanoseconds ^ (uint64_t)getpid() << 32};
        // Nine digits at most are easy to type again.
        settings->seed = weft_random_below(&random, 1000000000);
        settings->seeded = true;
        console_say(&run->console, "seed %" PRIu64, settings->seed);
    }
    return settings->seed;
}
